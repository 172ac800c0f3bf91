// Choosing the next game.
import { catalogue, optionName, optionOf, rulesFrom } from "../api/catalogue.js";
import { h } from "../dom.js";
import { dealGame } from "../modes/own-game.js";
import { choosePreferences } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { LEVEL_CHOICES, LEVELS } from "../words.js";
import { openDialog } from "./dialog.js";
import { choices, field, formIn, textInput, toggle } from "./fields.js";

const DEALS = [
  { id: "winnable", name: "Winnable", description: "A secret shuffle, proved to have a win." },
  { id: "random", name: "Random", description: "Any shuffle at all. Many cannot be won." },
  {
    id: "numbered",
    name: "Numbered",
    description: "The same cards for everyone, as in PySolFC. Never ranked.",
  },
];

const NO_SUCH_DEAL = "A deal's number is a whole number from 1, of at most 20 digits, such as 5.";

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
  const levelField = choices("Level", LEVEL_CHOICES, level, (id) => (level = id));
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

  // The number is all that is typed here, so nothing else can be invalid.
  function reword(problem) {
    throw problem.status === 422 && kind === "numbered" ? new Error(NO_SUCH_DEAL) : problem;
  }

  async function start() {
    const dealt = await app.start(() => dealGame({ ...rules, deal: cards(), ranked }).catch(reword));
    dialog.close();
    const choice = { ...rules, kind: kind === "numbered" ? usualKind : kind, level, ranked };
    if (dealt) choosePreferences({ new_game: choice });
  }

  const options = Object.entries(catalogue.options).map(([option, values]) =>
    choices(optionName(option), values, rules[option], (id) => (rules[option] = id)),
  );
  const unusual = Object.keys(catalogue.options).some((option) => !optionOf(option, rules[option]).default);
  const fields = [
    h(
      "div",
      { class: "stack halves" },
      choices("Variant", catalogue.variants, rules.variant, (id) => (rules.variant = id), { tiles: true }),
      h("div", { class: "stack" }, choices("Cards", DEALS, kind, chooseKind), levelField, numberField),
    ),
    h("details", { open: unusual }, h("summary", {}, "House rules"), h("div", { class: "stack" }, options)),
  ];
  chooseKind(kind);
  const deal = formIn(dialog, "Deal", start, fields);
  deal.before(rankedField); // where it is always in sight
  deal.focus();
}
