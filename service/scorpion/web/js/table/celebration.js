// The win: the whole deck leaves the table and wheels round in a ring.
import { h } from "../dom.js";
import { artUrl } from "../links.js";
import { RANK_ORDER, SUITS } from "../words.js";
import { cardPicture } from "./cards.js";

const DECK = Object.keys(SUITS).flatMap((suit) => [...RANK_ORDER].map((rank) => rank + suit));
export const CELEBRATION_MS = 2400;

/** Returns the function that ends it. */
export function celebrate(table) {
  const shorter = Math.min(innerWidth, innerHeight);
  const [width, radius] = [shorter * 0.115, shorter * 0.36];
  const ring = h("div", { class: "ring" });
  const stage = h("div", { id: "celebration" }, ring, h("img", { src: artUrl("scorpion.svg"), alt: "" }));
  stage.style.setProperty("--card", `${width}px`);
  document.body.append(stage);

  DECK.forEach((card, place) => {
    const element = ring.appendChild(cardPicture(card));
    const origin = table.spots.get(card)?.element ?? table.furniture.medals[Math.floor(place / 13)];
    const box = origin.getBoundingClientRect();
    const [x, y] = [box.x + (box.width - innerWidth) / 2, box.y + (box.height - innerHeight) / 2];
    const from = `translate(${x}px, ${y}px) rotate(0turn) translateY(0) scale(${box.width / width})`;
    const to = `translate(0, 0) rotate(${1 + place / DECK.length}turn) translateY(${-radius}px) scale(1)`;
    const timing = { duration: 1300, delay: (DECK.length - place) * 16, easing: "ease-in-out", fill: "both" };
    element.animate({ transform: [from, to] }, timing);
  });
  return () => stage.remove();
}
