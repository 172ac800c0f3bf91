// Choosing the next game.
import { catalogue, optionName, optionOf, rulesFrom } from "../api/catalogue.js";
import { fill, h } from "../dom.js";
import { complain } from "../notices.js";
import { me, savePreferences } from "../player/account.js";
import { adoptPreferences, preferences } from "../player/preferences.js";
import { openDialog } from "./dialog.js";
import { choices, field, form, submit, textInput, toggle } from "./fields.js";

const DEALS = [
  { id: "winnable", name: "Winnable", description: "A secret shuffle, proved to have a win." },
  { id: "random", name: "Random", description: "Any shuffle at all. Many cannot be won." },
  {
    id: "numbered",
    name: "Numbered",
    description: "The same cards for everyone, as in PySolFC. Never ranked.",
  },
];

export function openNewGame(app) {
  const { body, close } = openDialog("New game");
  const last = preferences.new_game;
  const rules = rulesFrom(last);
  let kind = DEALS.some(({ id }) => id === last.kind) ? last.kind : "winnable";
  let ranked = last.ranked !== false;

  const number = textInput({ inputmode: "numeric", placeholder: "1" });
  const numberField = field("Deal number", number);
  const rankedField = toggle(
    "Ranked",
    "Counts as played as soon as it is dealt.",
    ranked,
    (on) => (ranked = on),
  );
  const deal = submit("Deal");

  function chooseKind(chosen) {
    kind = chosen;
    numberField.hidden = kind !== "numbered";
    rankedField.hidden = kind === "numbered" || !me();
  }

  async function start() {
    const cards = kind === "numbered" ? { kind, number: number.value || number.placeholder } : { kind };
    const dealt = await app.start({ ...rules, deal: cards, ranked });
    close();
    if (!dealt) return;
    adoptPreferences({ new_game: { ...rules, kind, ranked } });
    savePreferences().catch(complain);
  }

  const options = Object.entries(catalogue.options).map(([option, values]) =>
    choices(optionName(option), values, rules[option], (id) => (rules[option] = id)),
  );
  const unusual = Object.keys(catalogue.options).some((option) => !optionOf(option, rules[option]).default);
  const fields = [
    choices("Variant", catalogue.variants, rules.variant, (id) => (rules.variant = id), { tiles: true }),
    choices("Cards", DEALS, kind, chooseKind),
    numberField,
    h("details", { open: unusual }, h("summary", {}, "House rules"), h("div", { class: "stack" }, options)),
    rankedField,
  ];
  chooseKind(kind);
  fill(body, form(start, fields, deal));
  deal.focus();
}
