// One game's actions that the server has not confirmed, kept in storage so that a reload loses none.
// Tabs share that list: each writes its own entries and leaves the others', and a new one takes on all.
import type { TimedAction } from "./prediction.ts";
import type { Store } from "./types.ts";

/** These are stored, so a later release must still read them. */
export interface Entry extends TimedAction {
  /** The Idempotency-Key of a batch that begins with this action. */
  key: string;
  /** The version that it was chosen on. */
  version: number;
  /** The key of the action that led to that version, if that was pending too. */
  after?: string;
  /** How many actions have been sent under its key. A repeat must send the same. */
  batch?: number;
}

const byVersion = (entries: Entry[]) => entries.sort((one, other) => one.version - other.version);
const nameFor = (gameId: string) => `scorpion.pending.${gameId}`;

export function without(entries: Entry[], others: Entry[]): Entry[] {
  const keys = new Set(others.map(({ key }) => key));
  return entries.filter(({ key }) => !keys.has(key));
}

/** The entry and those that were chosen after it, each on the table that the one before led to. */
export function lineFrom(entries: Entry[], first: Entry | undefined): Entry[] {
  const next = new Map(entries.map((entry) => [entry.after, entry]));
  const line = new Set<Entry>();
  for (let entry = first; entry && !line.has(entry); entry = next.get(entry.key)) line.add(entry);
  return [...line];
}

/** The entry and all that rest on it, in order. It stops at those that fail the `test`. */
export function restingOn(entries: Entry[], first: Entry, test = (_: Entry) => true): Entry[] {
  const found = new Map<string | undefined, Entry>();
  for (const entry of [first, ...byVersion([...entries])])
    if ((entry === first || found.has(entry.after)) && !found.has(entry.key) && test(entry))
      found.set(entry.key, entry);
  return [...found.values()];
}

/** Every tab's. */
export function readEntries(store: Store | null, gameId: string): Entry[] {
  try {
    const entries: Entry[] = JSON.parse(store?.getItem(nameFor(gameId)) ?? "[]");
    return byVersion(entries.filter((it) => it?.action?.type && it.key && it.at && it.version >= 0));
  } catch {
    return [];
  }
}

/** Writes a tab's entries, and removes the `settled`. Says whether storage now holds all of the first. */
export function writeEntries(store: Store | null, gameId: string, own: Entry[], settled: Entry[]): boolean {
  const all = [...without(readEntries(store, gameId), [...own, ...settled]), ...own];
  try {
    if (all.length > 0) store?.setItem(nameFor(gameId), JSON.stringify(all));
    else store?.removeItem(nameFor(gameId));
    return store !== null || own.length === 0;
  } catch {
    return own.length === 0; // it is full or forbidden; they are sent from memory all the same
  }
}
