// Drawing a card from the parts in art/deck.svg, on a face of 100 by 140.
import { fill, h, svg } from "../dom.js";
import { artUrl } from "../links.js";

const [LEFT, MIDDLE, RIGHT] = [28, 50, 72];
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);
const PIPS = {
  2: singles(43, 97),
  3: singles(41, 70, 99),
  4: pairs(43, 97),
  5: [...pairs(43, 97), ...singles(70)],
  6: pairs(41, 70, 99),
  7: [...pairs(41, 70, 99), ...singles(55.5)],
  8: [...pairs(41, 70, 99), ...singles(55.5, 84.5)],
  9: [...pairs(39, 59.7, 80.3, 101), ...singles(70)],
  T: [...pairs(39, 59.7, 80.3, 101), ...singles(49.3, 90.7)],
};

const part = (name, transform, kind) =>
  svg("use", { href: artUrl(`deck.svg#${name}`), transform, class: kind });
const pip = (suit, x, y, scale, turn = 0) =>
  part(`suit-${suit}`, `translate(${x} ${y}) scale(${scale}) rotate(${turn})`);
const isCourt = (rank) => "JQK".includes(rank);

export const suitMark = (suit) =>
  svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(suit, 0, 0, 1));

/** A card that is only to be looked at. Without a name it lies face down. */
export const cardPicture = (card) => paint(h("div", { class: "card", "aria-hidden": "true" }), card);

export function paint(element, card) {
  element.classList.toggle("down", !card);
  if (!card) return element;
  element.dataset.suit = card[1];
  return fill(
    element,
    svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, classic(card), bold(card)),
  );
}

// Rank and suit stand side by side, so that the top edge alone names the card.
function classic([rank, suit]) {
  const index = (transform) =>
    svg(
      "g",
      { transform },
      part(`rank-${rank}`, "translate(8 5.5) scale(.86)", "rank"),
      pip(suit, rank === "T" ? 35 : 31, 13.3, 0.84),
    );
  if (isCourt(rank)) return svg("g", { class: "classic" }, index(), court(rank, suit, "translate(7 29)"));
  const size = "9T".includes(rank) ? 0.94 : 1.1;
  const pips = PIPS[rank]?.map(([x, y]) => pip(suit, x, y, size, y > 70 ? 180 : 0)) ?? pip(suit, 50, 70, 2.6);
  return svg("g", { class: "classic" }, index(), index("rotate(180 50 70)"), pips);
}

function bold([rank, suit]) {
  const index = [
    svg("g", { class: "index-rank" }, part(`rank-${rank}`, "translate(11 6.5) scale(1.6 1.4)", "rank")),
    svg("g", { class: "index-suit" }, pip(suit, 75, 19, 1.5)),
  ];
  const picture = isCourt(rank) ? court(rank, suit, "translate(11.3 41) scale(.9)") : pip(suit, 50, 90, 3.2);
  return svg("g", { class: "bold" }, index, svg("g", { class: "picture" }, picture));
}

const court = (rank, suit, transform) =>
  svg("g", { transform }, part(`court-${rank}`, null, "court"), pip(suit, 43, 90, 0.66));
