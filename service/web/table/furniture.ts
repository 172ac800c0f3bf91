// What stays on the table under the cards: slots, column numbers, the deal button and a medal for each suit.
import { SUITS } from "../client/cards.ts";
import type { Table as Picture } from "../client/changes.ts";
import { suitMark } from "./cards.ts";
import { fill, h } from "./dom.ts";
import type { Layout } from "./layout.ts";
import { put } from "./motion.ts";
import type { Say } from "./words.ts";

const newSlot = () => h("div", { class: "slot", part: "slot" });

export class Furniture {
  readonly deal: HTMLButtonElement;
  readonly reserve: HTMLElement;
  readonly columns: { label: HTMLElement; slot: HTMLElement; group: HTMLElement }[];
  readonly medals: HTMLElement[];
  readonly #reserveSlot = newSlot();
  readonly #say: Say;

  constructor(root: HTMLElement, columnCount: number, say: Say) {
    this.#say = say;
    this.deal = h(
      "button",
      { id: "deal", type: "button", "aria-keyshortcuts": "D" },
      h("span", {}, say("deal")),
    );
    this.reserve = h(
      "div",
      { role: "group", "aria-label": say("label.reserve") },
      this.#reserveSlot,
      this.deal,
    );
    this.columns = Array.from({ length: columnCount }, (_, number) => {
      const label = h(
        "div",
        { class: "column-number", part: "column-number", "aria-hidden": "true" },
        number + 1,
      );
      const slot = newSlot();
      return { label, slot, group: h("div", { role: "group", "data-column": number }, label, slot) };
    });
    this.medals = Object.keys(SUITS).map((suit) =>
      h("div", { class: "medal", part: "run", role: "img", "data-suit": suit }, suitMark(suit)),
    );
    fill(
      root,
      this.reserve,
      this.columns.map(({ group }) => group),
      this.medals,
    );
  }

  arrange(picture: Picture, completed: string[], layout: Layout): void {
    this.columns.forEach(({ label, slot, group }, column) => {
      const { hidden, cards } = picture.columns[column];
      const { x, width } = layout.columns[column];
      const name = hidden + cards.length ? "label.column" : "label.column.empty";
      group.ariaLabel = this.#say(name, { column, hidden, count: cards.length });
      label.style.width = `${width}px`;
      label.classList.toggle("folded", width > layout.card);
      put(label, { x, y: layout.top - 19 });
      put(slot, { x, y: layout.top });
    });
    this.#arrangeReserve(picture.reserve, layout.tray);
    this.#arrangeMedals(completed, layout.tray);
  }

  #arrangeReserve({ count, cards, can_deal: ready }: Picture["reserve"], tray: Layout["tray"]): void {
    const [first, last] = [tray.reserve(0), tray.reserve(count - 1)];
    this.reserve.style.setProperty("--card", `${tray.card}px`);
    put(this.#reserveSlot, first);
    put(this.deal, first);
    this.deal.hidden = count === cards.length;
    this.deal.style.width = `${last.x - first.x + tray.card}px`;
    this.deal.classList.toggle("ready", ready);
    this.deal.ariaLabel = this.#say(ready ? "label.deal" : "label.deal.not_now", { count });
  }

  #arrangeMedals(completed: string[], tray: Layout["tray"]): void {
    Object.keys(SUITS).forEach((suit, place) => {
      const [medal, whole] = [this.medals[place], completed.includes(suit)];
      medal.classList.toggle("whole", whole);
      medal.ariaLabel = this.#say(whole ? "label.run.finished" : "label.run", { suit });
      medal.style.setProperty("--medal", `${tray.medal}px`);
      put(medal, tray.medals(place));
    });
  }
}
