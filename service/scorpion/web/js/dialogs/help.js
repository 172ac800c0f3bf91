// How to play, with this game's particulars as the server describes them.
import { catalogue, optionName, optionOf, rulesFrom, variantOf } from "../api/catalogue.js";
import { fill, h } from "../dom.js";
import { SHORTCUTS } from "../shortcuts.js";
import { openDialog } from "./dialog.js";
import { row, rows } from "./lists.js";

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
    h("div", {}, h("h3", {}, "Keyboard"), h("dl", { class: "keys" }, keys)),
    h(
      "p",
      { class: "muted" },
      "Build your own front end or bot on ",
      h("a", { href: "/docs" }, "the API"),
      ".",
    ),
  );
}
