// Drawing a card from the parts in deck.svg, on a face of 100 by 140.
import deck from "./deck.svg";
import { fill, h, svg } from "./dom.ts";
import scorpion from "./scorpion.svg";

const [LEFT, MIDDLE, RIGHT] = [28, 50, 72];
const pairs = (...rows: number[]) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...rows: number[]) => rows.map((y) => [MIDDLE, y]);
const PIPS: Record<string, number[][]> = {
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

const drawn = ([tag, attributes, ...children]: Drawing): SVGElement =>
  svg(tag, attributes, children.map(drawn));

/** The parts, for the document or shadow root that shows cards. In it, they need no request and no permission. */
export const art = (): SVGElement =>
  svg(
    "svg",
    { class: "art", "aria-hidden": "true" },
    svg("defs", {}, drawn(deck), svg("g", { id: "emblem" }, drawn(scorpion).children[0])),
  );

const part = (name: string, transform?: string, kind?: string) =>
  svg("use", { href: `#${name}`, transform, class: kind });
const pip = (suit: string, x: number, y: number, scale: number, turn = 0) =>
  part(`suit-${suit}`, `translate(${x} ${y}) scale(${scale}) rotate(${turn})`);
const isCourt = (rank: string) => "JQK".includes(rank);

const emblem = (): SVGElement =>
  svg("svg", { class: "emblem", viewBox: "-14 -14 128 128", "aria-hidden": "true" }, part("emblem"));

export const suitMark = (suit: string): SVGElement =>
  svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(suit, 0, 0, 1));

/** A card that is only to be looked at. Without a name it lies face down. */
export const cardPicture = (card?: string): HTMLElement =>
  paint(h("div", { class: "card", "aria-hidden": "true" }), card);

export function paint(element: HTMLElement, card?: string): HTMLElement {
  element.classList.toggle("down", !card);
  element.setAttribute("part", card ? "card" : "back");
  delete element.dataset.picture;
  if (!card) return fill(element, emblem());
  Object.assign(element.dataset, { suit: card[1], picture: card });
  return fill(
    element,
    svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, classic(card), bold(card)),
  );
}

// Rank and suit stand side by side, so that the top edge alone names the card.
function classic([rank, suit]: string) {
  const index = (transform?: string) =>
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

function bold([rank, suit]: string) {
  const index = [
    svg("g", { class: "index-rank" }, part(`rank-${rank}`, "translate(11 6.5) scale(1.6 1.4)", "rank")),
    svg("g", { class: "index-suit" }, pip(suit, 75, 19, 1.5)),
  ];
  const picture = isCourt(rank) ? court(rank, suit, "translate(11.3 41) scale(.9)") : pip(suit, 50, 90, 3.2);
  return svg("g", { class: "bold" }, index, svg("g", { class: "picture" }, picture));
}

const court = (rank: string, suit: string, transform: string) =>
  svg("g", { transform }, part(`court-${rank}`, undefined, "court"), pip(suit, 43, 90, 0.66));
