// The win: the whole deck leaves the table and wheels round in a ring, about one card's back.
import { RANKS, SUITS } from "../client/cards.ts";
import { cardPicture } from "./cards.ts";
import { h } from "./dom.ts";
import type { Table } from "./table.ts";

const DECK = Object.keys(SUITS).flatMap((suit) => [...RANKS].reverse().map((rank) => rank + suit));

/** It goes on until the element that it returns is removed. */
export function celebrate(table: Table): HTMLElement {
  const area = table.felt.getBoundingClientRect();
  const shorter = Math.min(area.width, area.height);
  const [width, radius] = [shorter * 0.115, shorter * 0.36];
  const ring = h("div", { class: "ring" });
  const stage = h("div", { id: "celebration", part: "celebration" }, ring, cardPicture());
  stage.style.setProperty("--card", `${width}px`);
  table.felt.after(stage);

  DECK.forEach((card, place) => {
    const element = ring.appendChild(cardPicture(card));
    const origin = table.spots.get(card)?.element ?? table.furniture.medals[Math.floor(place / 13)];
    const box = origin.getBoundingClientRect();
    const [x, y] = [
      box.x - area.x + (box.width - area.width) / 2,
      box.y - area.y + (box.height - area.height) / 2,
    ];
    const from = `translate(${x}px, ${y}px) rotate(0turn) translateY(0) scale(${box.width / width})`;
    const to = `translate(0, 0) rotate(${1 + place / DECK.length}turn) translateY(${-radius}px) scale(1)`;
    const delay = (DECK.length - place) * 16;
    element.animate(
      { transform: [from, to] },
      { duration: 1300, delay, easing: "ease-in-out", fill: "both" },
    );
  });
  return stage;
}
