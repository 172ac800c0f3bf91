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

export class Pending {
  entries: Entry[];
  /** Whether storage holds them all. */
  stored = true;
  readonly #store: Store | null;
  readonly #name: string;
  readonly #added = new WeakSet<Entry>();

  constructor(store: Store | null, gameId: string) {
    this.#store = store;
    this.#name = `scorpion.pending.${gameId}`;
    this.entries = byVersion(this.#read());
  }

  /** The entry and those that were chosen after it, each on the table that the one before led to. */
  lineFrom(first: Entry | undefined): Entry[] {
    const next = new Map(this.entries.map((entry) => [entry.after, entry]));
    const line: Entry[] = [];
    for (let entry = first; entry && !line.includes(entry); entry = next.get(entry.key)) line.push(entry);
    return line;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
    this.#added.add(entry);
    this.save();
  }

  remove(settled: Entry[]): void {
    this.entries = this.entries.filter((entry) => !settled.some(({ key }) => key === entry.key));
    this.save(settled);
  }

  /** Gives up those that another tab, or an earlier one, added, and leaves them stored. Returns the others. */
  leaveOthers(entries: Entry[]): Entry[] {
    const others = new Set(entries.filter((entry) => !this.#added.has(entry)).map(({ key }) => key));
    this.entries = this.entries.filter(({ key }) => !others.has(key));
    return entries.filter(({ key }) => !others.has(key));
  }

  /** The entry and all that rest on it, in any tab, in order. It stops at those that fail the `test`. */
  restingOn(first: Entry, test = (_: Entry) => true): Entry[] {
    const found = new Map<string | undefined, Entry>();
    for (const entry of [first, ...byVersion([...this.entries, ...this.#read()])])
      if ((entry === first || found.has(entry.after)) && !found.has(entry.key) && test(entry))
        found.set(entry.key, entry);
    return [...found.values()];
  }

  save(settled: Entry[] = []): void {
    const mine = new Set([...this.entries, ...settled].map(({ key }) => key));
    const all = [...this.#read().filter(({ key }) => !mine.has(key)), ...this.entries];
    try {
      if (all.length > 0) this.#store?.setItem(this.#name, JSON.stringify(all));
      else this.#store?.removeItem(this.#name);
      this.stored = this.#store !== null || all.length === 0;
    } catch {
      this.stored = this.entries.length === 0; // it is full or forbidden; they are sent from memory all the same
    }
  }

  #read(): Entry[] {
    try {
      const entries: Entry[] = JSON.parse(this.#store?.getItem(this.#name) ?? "[]");
      return entries.filter((entry) => entry?.action?.type && entry.key && entry.at && entry.version >= 0);
    } catch {
      return [];
    }
  }
}
