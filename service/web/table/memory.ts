// What this browser remembers, for all its tabs. Where storage is blocked or full, it lasts until the page closes.
import { isFinal, type ScorpionError } from "../client/errors.ts";
import { randomKey } from "../client/http.ts";
import { readEntries } from "../client/pending.ts";
import type { Store } from "../client/types.ts";

const unsaved = new Map<string, string | null>();

function write(name: string, value: string | null): void {
  unsaved.set(name, value);
  if (value === null) localStorage.removeItem(name);
  else localStorage.setItem(name, value);
  unsaved.delete(name);
}

/** It throws as localStorage does, and keeps the value all the same. */
export const storage: Store = {
  getItem: (name) => (unsaved.has(name) ? (unsaved.get(name) ?? null) : localStorage.getItem(name)),
  setItem: write,
  removeItem: (name) => write(name, null),
};

export function recall<Value>(name: string): Value | null {
  try {
    return JSON.parse(storage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    write(name, value === null ? null : JSON.stringify(value));
  } catch {
    // It is kept until the page closes.
  }
}

/** For a game that cannot be opened just now: the name of the words for what becomes of its unsent moves. */
export function fateOfUnsent(gameId: string | null | undefined, timed: boolean): string | undefined {
  if (gameId && readEntries(storage, gameId).length > 0) return timed ? "link.timed" : "link.stored";
}

/** Reads, or writes, what only this tab remembers over a reload. */
export function inThisTab(name: string, value?: string): string | null {
  try {
    if (value) sessionStorage.setItem(name, value);
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * Has `make` send its request under a key. If no answer comes, the key is kept under `name`, so that asking for
 * the same thing again, even after a reload, gets the one that may already have been made.
 */
export async function makeOnce<Made>(
  name: string,
  request: string,
  make: (key: string) => Promise<Made>,
): Promise<Made> {
  const unanswered = recall<{ request: string; key: string }>(name);
  const key = unanswered?.request === request ? unanswered.key : randomKey();
  remember(name, { request, key });
  try {
    const made = await make(key);
    remember(name, null);
    return made;
  } catch (error) {
    if (isFinal(error as ScorpionError)) remember(name, null);
    throw error;
  }
}
