// How to play, with this game's particulars as the server describes them.
import { catalogue, optionName, optionOf, rulesFrom, variantOf } from "../api/catalogue.js";
import { fill, h } from "../dom.js";
import { ROOT } from "../links.js";
import { SHORTCUTS } from "../shortcuts.js";
import { openDialog } from "./dialog.js";
import { row, rows } from "./lists.js";

const termsUnder = ({ reserve }) => ({
  "Face-down cards": "One turns up as soon as the cards on it have moved away. Until then it cannot move.",
  "The reserve": `The cards left over from the deal, set aside beside the columns. ${reserve === "open" ? "Move them one by one." : "Tap it to deal one onto each of the first columns, once in a game."}`,
  "A useful move":
    "Any move but one that only shifts cards to an empty column: a whole column, or a card that already lies on the next higher one of its suit. With no useful move and no reserve to deal, the game is stuck.",
  "The score":
    "Each stretch of face-up cards that goes down in one suit scores by its length: nothing up to four cards, 2 for five, one more for each card up to ten, then 9, 11 and 13. A win is 52.",
  "The clock": "It runs from the deal to the end of the game, even while this page is closed.",
  "A long column": "Where it does not fit, it goes on beside itself. An arrow marks the card at the fold.",
});

export function openHelp(app) {
  const rules = rulesFrom(app.table.game?.rules);
  const variant = variantOf(rules.variant);
  const options = Object.keys(catalogue.options).map((option) =>
    row(optionName(option), optionOf(option, rules[option]).description),
  );
  const keys = SHORTCUTS.map(({ keys, does }) => [
    h(
      "dt",
      {},
      keys.map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, does),
  ]);
  fill(
    openDialog("How to play").body,
    h(
      "p",
      {},
      "Build each suit down from King to Ace. Any face-up card can move onto the next higher card of its suit, if that ends a column, and takes every card on it along.",
    ),
    h("p", {}, "Tap a card to move it, or drag it to a column."),
    rows([row(variant.name, variant.description), options]),
    h(
      "div",
      {},
      h("h3", {}, "Good to know"),
      rows(Object.entries(termsUnder(rules)).map((term) => row(...term))),
    ),
    h("div", {}, h("h3", {}, "Keyboard"), h("dl", { class: "keys" }, keys)),
    h(
      "p",
      { class: "muted" },
      "Build your own front end or bot on ",
      h("a", { href: `${ROOT}docs` }, "the API"),
      ".",
    ),
  );
}
