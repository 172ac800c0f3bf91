// How the player likes the game to look, and the game that they last chose.
import { onChangeElsewhere, recall, remember } from "../storage.js";
import { element, view } from "../table.js";

const DEFAULTS = {
  back: "crimson",
  table: "green",
  four_colour: false,
  large_cards: false,
  reduced_motion: false,
  show_moves: false,
  sounds: false,
  shortcuts: true,
  new_game: {},
};
const ATTRIBUTES = {
  four_colour: "four-colours",
  large_cards: "large-cards",
  reduced_motion: "reduced-motion",
  show_moves: "highlight-moves",
  sounds: "sounds",
};

export const preferences = { ...DEFAULTS };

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
    motion: preferences.reduced_motion ? "reduced" : "full",
  });
  for (const [name, attribute] of Object.entries(ATTRIBUTES))
    element.toggleAttribute(attribute, preferences[name]);
  view.keys.lettersAreOn = preferences.shortcuts;
}

onChangeElsewhere("preferences", () => adoptPreferences());
adoptPreferences();
