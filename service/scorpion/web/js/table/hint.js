// A hint, or a move in a replay: the card and its landing place glow, with an arrow between them.
import { svg } from "../dom.js";
import { ASPECT } from "./fitting.js";

export class HintMarks {
  action = null;
  #table;
  #erase = () => {};

  constructor(table) {
    this.#table = table;
    table.addEventListener("draw", () => this.#draw());
  }

  /** Null takes the marks away. */
  show(action) {
    this.action = action;
    this.#draw();
    if (action) this.#table.root.querySelector(".hinted, .target")?.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    this.#erase();
    this.#erase = () => {};
    const [table, action] = [this.#table, this.action];
    const from = action?.type === "move" && table.spots.get(action.card);
    if (!from && action?.type !== "deal") return;

    const to = from ? table.landing(action.to) : { element: table.furniture.deal };
    const arrow = from && from.column !== action.to ? arrowBetween(from, to, table.layout.card) : null;
    from?.element?.classList.add("hinted");
    to.element.classList.add("target");
    if (arrow) table.root.append(arrow);
    this.#erase = () => {
      from?.element?.classList.remove("hinted");
      to.element.classList.remove("target");
      arrow?.remove();
    };
  }
}

function arrowBetween(from, to, width) {
  const rightwards = to.x > from.x;
  const start = { x: from.x + width * (rightwards ? 0.96 : 0.02), y: from.y + width * 0.15 };
  const end = { x: to.x + width / 2, y: to.y + width * ASPECT * 0.55 };
  const bend = {
    x: start.x + (end.x - start.x) * 0.75,
    y: Math.max(8, Math.min(start.y, end.y) - width * 0.3),
  };
  const heading = Math.atan2(end.y - bend.y, end.x - bend.x);
  const barb = (turn) => `${end.x - 15 * Math.cos(heading + turn)} ${end.y - 15 * Math.sin(heading + turn)}`;
  const tip = `${end.x} ${end.y}`;
  const d = `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${tip}M${barb(0.5)}L${tip}L${barb(-0.5)}`;
  return svg("svg", { id: "arrow", "aria-hidden": "true" }, svg("path", { d }));
}
