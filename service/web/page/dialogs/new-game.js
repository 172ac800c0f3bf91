// Choosing the next game.
import { catalogue, optionName, optionOf, rulesFrom } from "../api/catalogue.js";
import { h } from "../dom.js";
import { dealGame } from "../modes/own-game.js";
import { choosePreferences } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { LEVELS } from "../words.js";
import { openDialog } from "./dialog.js";
import { choices, field, formIn, named, textInput, toggle } from "./fields.js";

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
  const dialog = openDialog("New game");
  const last = preferences.new_game;
  const rules = rulesFrom(last);
  // A number is asked for once: the next game is a fresh shuffle again.
  const usualKind = last.kind === "random" ? "random" : "winnable";
  let kind = usualKind;
  let level = last.level in LEVELS ? last.level : "any";
  let ranked = last.ranked !== false;

  const number = textInput({ inputmode: "numeric", required: true });
  const numberField = field("Deal number", number);
  const levelField = choices("Level", named({ any: "Any", ...LEVELS }), level, (id) => (level = id));
  const rankedField = toggle(
    "Ranked",
    "Counts as played as soon as it is dealt.",
    ranked,
    (on) => (ranked = on),
  );

  function chooseKind(chosen) {
    kind = chosen;
    numberField.hidden = number.disabled = kind !== "numbered";
    levelField.hidden = kind !== "winnable";
    rankedField.hidden = kind === "numbered";
  }

  function cards() {
    if (kind === "numbered") return { kind, number: number.value };
    return kind === "winnable" && level in LEVELS ? { kind, difficulty: level } : { kind };
  }

  async function start() {
    const dealt = await app.start(() => dealGame({ ...rules, deal: cards(), ranked }));
    dialog.close();
    const choice = { ...rules, kind: kind === "numbered" ? usualKind : kind, level, ranked };
    if (dealt) choosePreferences({ new_game: choice });
  }

  const options = Object.entries(catalogue.options).map(([option, values]) =>
    choices(optionName(option), values, rules[option], (id) => (rules[option] = id)),
  );
  const unusual = Object.keys(catalogue.options).some((option) => !optionOf(option, rules[option]).default);
  const fields = [
    choices("Variant", catalogue.variants, rules.variant, (id) => (rules.variant = id), { tiles: true }),
    choices("Cards", DEALS, kind, chooseKind),
    levelField,
    numberField,
    h("details", { open: unusual }, h("summary", {}, "House rules"), h("div", { class: "stack" }, options)),
    rankedField,
  ];
  chooseKind(kind);
  formIn(dialog, "Deal", start, fields).focus();
}
