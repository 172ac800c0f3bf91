// A Game's `changes`: making them on a table, and turning them round for an undo.
import type { Change, Game } from "./types.ts";

export interface Table {
  columns: Game["columns"];
  reserve: Game["reserve"];
}

export const tableOf = ({ columns, reserve }: Table): Table => structuredClone({ columns, reserve });

/** Alters the table. Returns false for a change that does not say how, such as `reset`. */
export function applyChange({ columns, reserve }: Table, change: Change): boolean {
  switch (change.type) {
    case "moved": {
      const { cards, from, to, position = 0 } = change;
      if (from === null) reserve.cards.splice(reserve.cards.indexOf(cards[0]), 1);
      else columns[from].cards.splice(-cards.length);
      if (to === null) reserve.cards.splice(position, 0, ...cards);
      else columns[to].cards.push(...cards);
      if (from === null || to === null) reserve.count = reserve.cards.length;
      return true;
    }
    case "flipped":
      columns[change.column].cards.unshift(change.card);
      columns[change.column].hidden--;
      return true;
    case "unflipped":
      columns[change.column].cards.shift();
      columns[change.column].hidden++;
      return true;
    case "dealt":
      reserve.count -= change.cards.length;
      for (const [place, column] of change.columns.entries()) columns[column].cards.push(change.cards[place]);
      return true;
    case "undealt":
      reserve.count += change.cards.length;
      for (const column of change.columns) columns[column].cards.pop();
      return true;
    case "cleared":
      columns[change.column].cards.splice(-change.cards.length);
      return true;
    case "uncleared":
      columns[change.column].cards.push(...change.cards);
      return true;
    default:
      return false;
  }
}

/** The changes that take these back. `reserve` is the open reserve before them, where a card goes back. */
export function reversed(changes: Change[], reserve: string[] = []): Change[] {
  const opposite = (change: Change): Change => {
    if (change.type !== "moved") {
      const type = change.type.startsWith("un") ? change.type.slice(2) : `un${change.type}`;
      return { ...change, type } as Change;
    }
    const { type, cards, from, to } = change;
    return { type, cards, from: to, to: from, ...(from === null && { position: reserve.indexOf(cards[0]) }) };
  };
  return changes.map(opposite).reverse();
}
