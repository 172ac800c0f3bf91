// Playing by mouse, pen or finger: a tap moves a card, and a drag says where to.
import type { Commands } from "./commands.ts";
import { lineageOf } from "./dom.ts";
import { type Point, put } from "./motion.ts";
import type { Spot, Table } from "./table.ts";

const SLOP = 7; // a press that goes further lifts the card, or scrolls
// A tap ends this near its start. One that strayed further on the way is a drag that was called off.
const TAP = { ends: 16, strays: 40 };
const HOLD_MS = 350; // a finger that rests so long drags in any direction
const DOUBLE_MS = 400;
const HELD = 200;

type Press = { card: string; pointer: number; start: Point; at: number; strayed: number };

export function listenToPointer(table: Table, commands: Commands, signal: AbortSignal): void {
  const { root } = table;
  let press: Press | null = null;
  /** What the latest press was on, and what it became. */
  let pressed: string | undefined;
  let gesture: "drag" | "swipe" | "double" | null = null;
  let lastTap: Press | undefined;
  const cardAt = ({ target }: Event) => (target as HTMLElement).dataset.card;

  // These listen before the host's own, which may stop an event.
  const whilePressed = (
    type: "pointermove" | "pointerup" | "pointercancel",
    listener: (press: Press, by: Point, event: PointerEvent) => void,
  ) =>
    addEventListener(
      type,
      (event) => {
        if (event.pointerId !== press?.pointer) return;
        const { x, y } = pointOf(event);
        listener(press, { x: x - press.start.x, y: y - press.start.y }, event);
      },
      { signal, capture: true },
    );

  root.addEventListener("pointerdown", (event) => {
    if (press && event.pointerId !== press.pointer) return;
    [pressed, gesture] = [cardAt(event), null];
    if (pressed && event.button === 0 && commands.accepting)
      press = {
        card: pressed,
        pointer: event.pointerId,
        start: pointOf(event),
        at: event.timeStamp,
        strayed: 0,
      };
  });

  whilePressed("pointermove", (press, by, { pointerType, timeStamp }) => {
    press.strayed = Math.max(press.strayed, Math.hypot(by.x, by.y));
    if (!gesture && press.strayed >= SLOP) {
      const isSwipe =
        pointerType !== "mouse" && Math.abs(by.y) > Math.abs(by.x) && timeStamp - press.at < HOLD_MS;
      gesture = isSwipe && canScroll(table) ? "swipe" : "drag";
      if (gesture === "drag") lift(press.card);
    }
    for (const { element, x, y, depth } of table.held) {
      element.classList.add("held");
      element.style.zIndex = String(HELD + depth);
      put(element, { x: x + by.x, y: y + by.y });
    }
  });

  // The cards' `touch-action` lets the browser scroll, unless this stops it.
  root.addEventListener("touchmove", (event) => table.held.length > 0 && event.preventDefault(), {
    passive: false,
  });

  whilePressed("pointerup", (press, by) => {
    const [first] = table.held;
    const isTap = Math.hypot(by.x, by.y) <= TAP.ends && press.strayed <= TAP.strays;
    const to = first && !isTap ? columnUnder(press.card, first, by) : null;
    release();
    const isSecondHalf = isTap && lastTap && isUnsteadyDouble(lastTap, press);
    lastTap = isTap ? press : undefined;
    if (isSecondHalf) gesture = "double";
    else if (!gesture)
      return; // its click follows
    else if (isTap || to !== null) commands.move(press.card, to ?? undefined);
    table.redraw();
  });

  whilePressed("pointercancel", () => {
    release();
    table.redraw();
  });

  // Enter and screen readers click too, with a `detail` of 0.
  root.addEventListener("click", (event) => {
    // A press that slips over a card's edge clicks on what is around both cards.
    const card = cardAt(event) ?? (event.detail ? pressed : undefined);
    // The second half of a double click would move whichever card the first half uncovered.
    if (event.detail > 1 || (gesture && event.detail)) return;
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
    table.held = table.pileFrom(card);
    for (const { element } of table.held) for (const animation of element.getAnimations()) animation.cancel();
    for (const column of targetsOf(card)) table.landing(column).element.classList.add("target");
  }

  function release(): void {
    if (gesture === "drag")
      for (const element of root.querySelectorAll(".target")) element.classList.remove("target");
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

/** A browser counts only steady presses as a double click. */
const isUnsteadyDouble = (first: Press, second: Press): boolean =>
  second.at - first.at < DOUBLE_MS &&
  Math.hypot(second.start.x - first.start.x, second.start.y - first.start.y) <= TAP.ends &&
  Math.max(first.strayed, second.strayed) >= SLOP;

/** Whether anything around the cards scrolls up and down. Of the page around a frame, that cannot be known. */
function canScroll({ root, felt, room }: Table): boolean {
  const overflowOf = (element: Element) => getComputedStyle(element).overflowY;
  const isLocked = [document.documentElement, document.body].some((it) => /hidden|clip/.test(overflowOf(it)));
  // The felt is measured without a long message, which must not change what a finger does.
  const scrolls = (around: Element) =>
    around.scrollHeight > (around === felt ? room : around).clientHeight + 1 &&
    (around === document.scrollingElement ? !isLocked : /auto|scroll/.test(overflowOf(around)));
  return window !== top || lineageOf(root).some(scrolls);
}
