// What stays on the table under the cards: slots, column numbers, the deal button and a medal for each suit.
import { byId, fill, h } from "../dom.js";
import { columnNumber, counted, SUITS } from "../words.js";
import { suitMark } from "./cards.js";
import { put } from "./motion.js";

export class Furniture {
  constructor(root, columnCount) {
    this.deal = h("button", { id: "deal", type: "button", "aria-keyshortcuts": "D" }, h("span", {}, "Deal"));
    this.reserveSlot = h("div", { class: "slot" });
    this.reserve = h("div", { role: "group", "aria-label": "Reserve" }, this.reserveSlot, this.deal);
    this.columns = Array.from({ length: columnCount }, (_, number) => {
      const label = h("div", { class: "column-number", "aria-hidden": "true" }, columnNumber(number));
      const slot = h("div", { class: "slot" });
      return { label, slot, group: h("div", { role: "group", "data-column": number }, label, slot) };
    });
    this.medals = Object.keys(SUITS).map((suit) =>
      h("div", { class: "medal", role: "img", "data-suit": suit }, suitMark(suit)),
    );
    fill(
      root,
      this.reserve,
      this.columns.map(({ group }) => group),
      this.medals,
    );
  }

  arrange(picture, layout) {
    this.columns.forEach(({ label, slot, group }, number) => {
      const { hidden, cards } = picture.columns[number];
      const holds = hidden + cards.length ? `${hidden} face down, ${cards.length} face up` : "empty";
      const { x, width } = layout.columns[number];
      group.setAttribute("aria-label", `Column ${columnNumber(number)}, ${holds}`);
      label.style.width = `${width}px`;
      label.classList.toggle("folded", width > layout.card);
      put(label, { x, y: layout.top - 19 });
      put(slot, { x, y: layout.top });
    });
    this.#arrangeReserve(picture.reserve, layout.tray);
    this.#arrangeTray(picture.completed, layout.tray);
  }

  #arrangeReserve({ count, cards, can_deal: ready }, tray) {
    const [first, last] = [tray.reserve(0), tray.reserve(count - 1)];
    this.reserve.style.setProperty("--card", `${tray.card}px`);
    put(this.reserveSlot, first);
    put(this.deal, first);
    this.deal.hidden = count === cards.length;
    this.deal.style.width = `${last.x - first.x + tray.card}px`;
    this.deal.classList.toggle("ready", ready);
    this.deal.setAttribute(
      "aria-label",
      `Deal the reserve, ${counted(count, "card")}${ready ? "" : ", not now"}`,
    );
  }

  #arrangeTray(completed, tray) {
    this.medals.forEach((medal, place) => {
      const whole = completed.includes(medal.dataset.suit);
      medal.classList.toggle("whole", whole);
      medal.setAttribute(
        "aria-label",
        `Run of ${SUITS[medal.dataset.suit]}: ${whole ? "finished" : "unfinished"}`,
      );
      medal.style.setProperty("--medal", `${tray.medal}px`);
      put(medal, tray.medals(place));
    });
    byId("felt").dataset.tray = tray.place;
    byId("figures").style.width = `${tray.figures.width}px`;
    put(byId("figures"), tray.figures);
  }
}
