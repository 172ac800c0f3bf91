// The keys. The table has most of them; here they work wherever the focus is.
import { topDialog } from "./dialogs/dialog.js";
import { view } from "./table.js";

export const SHORTCUTS = [
  { keys: ["Arrows"], does: "Choose a card" },
  { keys: ["Enter", "Space"], does: "Move it to where it fits" },
  { keys: ["1–9", "0"], does: "Move it to that column; 0 is the tenth" },
  { keys: ["M"], does: "Choose the next card that can move" },
  { keys: ["D"], does: "Deal the reserve" },
  { keys: ["H"], does: "Hint; then Enter plays it" },
  { keys: ["U"], does: "Undo, as does Ctrl+Z" },
  { keys: ["Y"], does: "Redo, as does Ctrl+Y" },
  { keys: ["F"], does: "Finish a game that is plainly won" },
  { keys: ["R"], does: "Restart" },
  { keys: ["G"], does: "Give up" },
  { keys: ["N"], does: "New game" },
  { keys: ["Left", "Right"], does: "In a replay, step back and forward" },
  { keys: ["?"], does: "This help" },
];

/** Whether a key is left for the page: no dialog, field or earlier listener has a use for it. */
export const isForThePage = (event) =>
  !(event.altKey || event.defaultPrevented || topDialog() || event.target.matches("input"));

export function listenToKeys({ play }, open) {
  Object.assign(view.keys.letters, { R: play.restart, G: play.resign, N: open.newGame, "?": open.help });
  addEventListener("keydown", (event) => isForThePage(event) && view.keys.press(event));
}
