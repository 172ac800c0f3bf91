// A hint, or a move in a replay: the card and its landing place glow, with an arrow between them.
import type { Hint } from "../client/types.ts";
import { svg } from "./dom.ts";
import { ASPECT } from "./fitting.ts";
import type { Point } from "./motion.ts";
import type { Table } from "./table.ts";

export class HintMarks {
  action: Hint["action"] = null;
  readonly #table: Table;
  #erase = () => {};

  constructor(table: Table) {
    this.#table = table;
    table.addEventListener("draw", () => this.#draw());
  }

  /** Null takes the marks away. */
  show(action: Hint["action"]): void {
    this.action = action;
    this.#draw();
    if (action) this.#table.root.querySelector(".hinted, .target")?.scrollIntoView({ block: "nearest" });
  }

  #draw(): void {
    this.#erase();
    this.#erase = () => {};
    const [table, action] = [this.#table, this.action];
    const move = action?.type === "move" ? action : null;
    const from = table.spots.get(move?.card ?? "");
    if (!from && action?.type !== "deal") return;

    const to = move ? table.landing(move.to) : { element: table.furniture.deal, x: 0, y: 0 };
    const arrow = from && from.column !== move?.to ? arrowBetween(from, to, table.layout.card) : null;
    from?.element.classList.add("hinted");
    to.element.classList.add("target");
    if (arrow) table.root.append(arrow);
    this.#erase = () => {
      from?.element.classList.remove("hinted");
      to.element.classList.remove("target");
      arrow?.remove();
    };
  }
}

function arrowBetween(from: Point, to: Point, width: number): SVGElement {
  const rightwards = to.x > from.x;
  const start = { x: from.x + width * (rightwards ? 0.96 : 0.02), y: from.y + width * 0.15 };
  const end = { x: to.x + width / 2, y: to.y + width * ASPECT * 0.55 };
  const bend = {
    x: start.x + (end.x - start.x) * 0.75,
    y: Math.max(8, Math.min(start.y, end.y) - width * 0.3),
  };
  const heading = Math.atan2(end.y - bend.y, end.x - bend.x);
  const barb = (turn: number) =>
    `${end.x - 15 * Math.cos(heading + turn)} ${end.y - 15 * Math.sin(heading + turn)}`;
  const tip = `${end.x} ${end.y}`;
  const d = `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${tip}M${barb(0.5)}L${tip}L${barb(-0.5)}`;
  return svg("svg", { id: "arrow", "aria-hidden": "true" }, svg("path", { d }));
}
