// Playing by mouse, pen or finger: a tap moves a card, and a drag says where to.
import type { Commands } from "./commands.ts";
import { type Point, put } from "./motion.ts";
import type { Spot, Table } from "./table.ts";

const SLOP = 7; // how far a press may wander and still be a tap
const HELD = 200;

export function listenToPointer(table: Table, commands: Commands, signal: AbortSignal): void {
  const { root } = table;
  let press: { card: string; pointer: number; start: Point } | null = null;
  let dragged = false;
  const cardAt = ({ target }: Event) => (target as HTMLElement).dataset.card;

  // These listen before the host's own, which may stop an event.
  const whilePressed = (
    type: "pointermove" | "pointerup" | "pointercancel",
    listener: (card: string, by: Point) => void,
  ) =>
    addEventListener(
      type,
      (event) => {
        if (event.pointerId !== press?.pointer) return;
        const { x, y } = pointOf(event);
        listener(press.card, { x: x - press.start.x, y: y - press.start.y });
      },
      { signal, capture: true },
    );

  root.addEventListener("pointerdown", (event) => {
    const card = cardAt(event);
    if (press && event.pointerId !== press.pointer) return;
    dragged = false;
    if (card && event.button === 0 && commands.accepting)
      press = { card, pointer: event.pointerId, start: pointOf(event) };
  });

  whilePressed("pointermove", (card, by) => {
    if (!dragged && Math.hypot(by.x, by.y) < SLOP) return;
    if (!dragged) lift(card);
    for (const { element, x, y, depth } of table.held) {
      element.classList.add("held");
      element.style.zIndex = String(HELD + depth);
      put(element, { x: x + by.x, y: y + by.y });
    }
  });

  whilePressed("pointerup", (card, by) => {
    const [first] = table.held;
    const to = first ? columnUnder(card, first, by) : null;
    release();
    if (to !== null) commands.move(card, to);
    if (dragged) table.redraw();
  });

  whilePressed("pointercancel", () => {
    release();
    table.redraw();
  });

  // Enter and screen readers click too, with a `detail` of 0.
  root.addEventListener("click", (event) => {
    const card = cardAt(event);
    // The second half of a double click would move whichever card the first half uncovered.
    if (event.detail > 1 || (dragged && event.detail)) return;
    if (card) commands.move(card);
    else if ((event.target as Element).closest("#deal")) commands.deal();
  });

  const targetsOf = (card: string) =>
    table.game?.legal_moves.filter((move) => move.card === card).map(({ to }) => to) ?? [];

  /** On the table, which may have scrolled, and which the host may have scaled. */
  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y, width } = root.getBoundingClientRect();
    const scale = width / root.offsetWidth || 1;
    return { x: (clientX - x) / scale, y: (clientY - y) / scale };
  }

  function lift(card: string): void {
    dragged = true;
    table.held = table.pileFrom(card);
    for (const { element } of table.held) for (const animation of element.getAnimations()) animation.cancel();
    for (const column of targetsOf(card)) table.landing(column).element.classList.add("target");
  }

  function release(): void {
    if (dragged) for (const element of root.querySelectorAll(".target")) element.classList.remove("target");
    table.held = [];
    press = null;
  }

  /** Null to put it back. A column that takes the card wins over a nearer one that does not. */
  function columnUnder(card: string, spot: Spot, by: Point): number | null {
    const { columns, pitch, top, card: width } = table.layout;
    if (spot.column === null && spot.y + by.y + width < top) return null;
    // A folded column is several cards wide.
    const distance = (column: number) => {
      const past = spot.x + by.x - columns[column].x;
      return Math.max(0, -past, past - (columns[column].width - width));
    };
    const near = [...columns.keys()].filter((column) => distance(column) < pitch * 0.8);
    near.sort((one, other) => distance(one) - distance(other));
    if (near[0] === spot.column) return null;
    return near.find((column) => targetsOf(card).includes(column)) ?? near[0] ?? null;
  }
}
