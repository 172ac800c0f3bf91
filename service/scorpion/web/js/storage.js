// What this browser remembers, for all its tabs. Where storage is blocked or full, it lasts until the page closes.
import { ROOT } from "./links.js";

// Services under different prefixes of one host must not see each other's tokens.
const PREFIX = `scorpion${new URL(ROOT).pathname.slice(0, -1)}.`;
const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** Calls `listener` with the earlier value whenever another tab changes this one. */
export function onChangeElsewhere(name, listener) {
  addEventListener("storage", ({ key, oldValue }) => key === PREFIX + name && listener(JSON.parse(oldValue)));
}
