// How the player likes the game to look, and the game that they last chose.
import { onChangeElsewhere, recall, remember } from "../storage.js";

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

/** Those that were changed in this browser, and that the server does not have yet. */
export const unsavedPreferences = () => recall("unsaved_preferences") ?? {};

export function changePreferences(changes) {
  remember("unsaved_preferences", { ...unsavedPreferences(), ...changes });
  adoptPreferences(changes);
}

/** One that has changed again since it was `saved` stays unsaved. */
export function markSaved(saved) {
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]);
  remember("unsaved_preferences", Object.fromEntries(Object.entries(unsavedPreferences()).filter(differs)));
}

/** Applies these on top of what the browser has stored, which another tab may have changed. */
export function adoptPreferences(changes = {}) {
  const wanted = { ...recall("preferences"), ...changes };
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (typeof wanted[name] === typeof usual) preferences[name] = wanted[name] ?? usual;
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

systemWantsCalm.addEventListener("change", () => adoptPreferences());
onChangeElsewhere("preferences", () => adoptPreferences());
adoptPreferences();
