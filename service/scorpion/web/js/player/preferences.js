// How the player likes the game to look, and the game that they last chose.
import { recall, remember } from "./storage.js";

const DEFAULTS = {
  back: "crimson",
  table: "green",
  four_colour: false,
  large_cards: false,
  reduced_motion: false,
  show_moves: false,
  shortcuts: true,
  new_game: {},
};
const systemWantsCalm = matchMedia("(prefers-reduced-motion: reduce)");
const listeners = [];

export const preferences = { ...DEFAULTS };
export const motionIsReduced = () => preferences.reduced_motion || systemWantsCalm.matches;
export const onPreferences = (listener) => listeners.push(listener);

export function adoptPreferences(changed) {
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (typeof changed?.[name] === typeof usual) preferences[name] = changed[name] ?? usual;
  }
  remember("preferences", preferences);
  Object.assign(document.documentElement.dataset, {
    back: preferences.back,
    table: preferences.table,
    fourColour: preferences.four_colour,
    showMoves: preferences.show_moves,
    motion: motionIsReduced() ? "reduced" : "full",
  });
  for (const listener of listeners) listener();
}

systemWantsCalm.addEventListener("change", () => adoptPreferences({}));
adoptPreferences(recall("preferences"));
