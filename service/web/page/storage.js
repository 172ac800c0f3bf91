// What this browser remembers of the page, for all its tabs.
import * as memory from "../table/memory.ts";
import { ROOT } from "./links.js";

// Services under different prefixes of one host must not see each other's tokens.
export const PREFIX = `scorpion${new URL(ROOT).pathname.slice(0, -1)}.`;

export const recall = (name) => memory.recall(PREFIX + name);
export const remember = (name, value) => memory.remember(PREFIX + name, value);

/** Calls `listener` with the earlier value whenever another tab changes this one. */
export function onChangeElsewhere(name, listener) {
  addEventListener("storage", ({ key, oldValue }) => key === PREFIX + name && listener(JSON.parse(oldValue)));
}
