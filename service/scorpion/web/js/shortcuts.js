// The keys, in one table that both the listener and the help page read.
import { topDialog } from "./dialogs/dialog.js";
import { toast } from "./notices.js";
import { preferences } from "./player/preferences.js";
import { Cursor } from "./table/cursor.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const SHORTCUTS = [
  { keys: ["Arrows"], does: "Choose a card" },
  { keys: ["Enter", "Space"], does: "Move it to where it fits" },
  { keys: ["1–9", "0"], does: "Move it to that column; 0 is the tenth" },
  { keys: ["M"], does: "Choose the next card that can move", run: nextMovable },
  { keys: ["D"], does: "Deal the reserve", run: ({ play }) => play.deal() },
  { keys: ["H"], does: "Hint; then Enter plays it", run: hint },
  { keys: ["U"], does: "Undo, as does Ctrl+Z", run: ({ play }) => play.undo() },
  { keys: ["Y"], does: "Redo, as does Ctrl+Y", run: ({ play }) => play.redo() },
  { keys: ["R"], does: "Restart", run: ({ play }) => play.restart() },
  { keys: ["G"], does: "Give up", run: ({ play }) => play.resign() },
  { keys: ["N"], does: "New game", run: ({ open }) => open.newGame() },
  { keys: ["Left", "Right"], does: "In a replay, step back and forward" },
  { keys: ["?"], does: "This help", run: ({ open }) => open.help() },
];

/** Whether a key is left for the page: no dialog, field or earlier listener has a use for it. */
export const isForThePage = (event) =>
  !(event.altKey || event.defaultPrevented || topDialog() || event.target.matches("input"));

export function listenToKeys({ table, play }, open) {
  const context = { table, play, open, cursor: new Cursor(table) };
  addEventListener("keydown", (event) => {
    if (!table.game || !isForThePage(event)) return;
    const command = commandFor(event, context);
    if (!command) return;
    event.preventDefault();
    command(context);
  });
}

function commandFor({ key, ctrlKey, metaKey, shiftKey }, { play, cursor }) {
  const letter = key.toUpperCase();
  if (ctrlKey || metaKey) return { Z: shiftKey ? play.redo : play.undo, Y: play.redo }[letter];
  if (key in ARROWS) return () => cursor.step(...ARROWS[key]);
  if (/^\d$/.test(key)) return cursor.card && (() => play.move(cursor.card, (Number(key) + 9) % 10));
  return preferences.shortcuts && SHORTCUTS.find(({ keys }) => keys.includes(letter))?.run;
}

function nextMovable({ cursor }) {
  if (!cursor.nextMovable()) toast("No card can move.");
}

async function hint({ play, cursor, table }) {
  const action = await play.hint();
  if (action?.type === "deal") table.furniture.deal.focus();
  else if (action) cursor.goTo(action.card);
}
