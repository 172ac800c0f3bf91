// Playing by mouse, pen or finger: a tap moves a card, and a drag says where to.
import { put } from "./motion.js";

const SLOP = 7; // how far a press may wander and still be a tap
const HELD = 200;

export function listenToPointer(table, play) {
  const { root } = table;
  let press = null;
  let dragged = false;

  root.addEventListener("pointerdown", (event) => {
    const card = event.target.dataset.card;
    dragged = false;
    if (press || !card || event.button !== 0 || !play.accepting) return;
    press = { card, pointer: event.pointerId, start: pointOf(event), pile: null };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointer) return;
    const { dx, dy } = travel(event);
    if (!press.pile && Math.hypot(dx, dy) < SLOP) return;
    press.pile ??= lift(press.card);
    for (const { element, x, y, depth } of press.pile) {
      element.classList.add("held");
      element.style.zIndex = HELD + depth;
      put(element, { x: x + dx, y: y + dy });
    }
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointer) return;
    const { card, pile } = press;
    const to = pile?.length ? columnUnder(card, pile[0], travel(event)) : null;
    release();
    if (!pile) return;
    dragged = true;
    if (to === null) table.redraw();
    else play.move(card, to);
  });

  addEventListener("pointercancel", (event) => {
    if (event.pointerId !== press?.pointer) return;
    release();
    table.redraw();
  });

  // Enter and screen readers click too, with a `detail` of 0.
  root.addEventListener("click", (event) => {
    // The second half of a double click would move whichever card the first half uncovered.
    if (event.detail > 1 || (dragged && event.detail) || !play.accepting) return;
    if (event.target.closest("#deal")) play.deal();
    else if (event.target.dataset.card) play.move(event.target.dataset.card);
  });

  const targetsOf = (card) =>
    table.game.legal_moves.filter((move) => move.card === card).map((move) => move.to);

  function pointOf({ clientX, clientY }) {
    return { x: clientX, y: clientY + root.parentElement.scrollTop };
  }

  function travel(event) {
    const { x, y } = pointOf(event);
    return { dx: x - press.start.x, dy: y - press.start.y };
  }

  function lift(card) {
    const pile = table.pileFrom(card);
    for (const { element } of pile) for (const animation of element.getAnimations()) animation.finish();
    for (const column of targetsOf(card)) table.landing(column).element.classList.add("target");
    return pile;
  }

  function release() {
    if (press.pile)
      for (const element of root.querySelectorAll(".target")) element.classList.remove("target");
    press = null;
  }

  /** Null to put it back. A column that takes the card wins over a nearer one that does not. */
  function columnUnder(card, spot, { dx, dy }) {
    const { columns, pitch, top, card: width } = table.layout;
    if (spot.column === null && spot.y + dy + width < top) return null;
    // A folded column is several cards wide.
    const distance = (column) => {
      const past = spot.x + dx - columns[column].x;
      return Math.max(0, -past, past - (columns[column].width - width));
    };
    const near = [...columns.keys()].filter((column) => distance(column) < pitch * 0.8);
    near.sort((one, other) => distance(one) - distance(other));
    if (near[0] === spot.column) return null;
    return near.find((column) => targetsOf(card).includes(column)) ?? near[0] ?? null;
  }
}
