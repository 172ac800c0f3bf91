// The rules, for a table of which only the face-up cards are known. They mirror service/scorpion/rules.
// A column with `hidden` cards and no `cards` is waiting for the server to turn its top card up.
import { isKing, parentOf, RANKS } from "./cards.ts";
import { applyChange, type Table } from "./changes.ts";
import { conflict, illegalMove, invalid } from "./errors.ts";
import type { Change, Game, HistoryItem, Schemas } from "./types.ts";

type Rules = Game["rules"];
type Column = Schemas["Column"];
type LegalMove = Schemas["LegalMove"];
type Suit = Game["completed"][number];

/** In dealing order, with gaps for the cards that the server has not given. */
export type Deck = (string | undefined)[];

const VARIANTS: Record<string, { faceDown: number[]; kingsOnly: boolean }> = {
  scorpion: { faceDown: [3, 3, 3, 3, 0, 0, 0], kingsOnly: true },
  scorpion_ii: { faceDown: [3, 3, 3, 0, 0, 0, 0], kingsOnly: true },
  wasp: { faceDown: [3, 3, 3, 3, 0, 0, 0], kingsOnly: false },
  three_blind_mice: { faceDown: [0, 0, 0, 0, 0, 0, 0, 3, 3, 3], kingsOnly: true },
};
const POINTS = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 9, 11, 13];
const KINGS = ["KC", "KD", "KH", "KS"];
const RUN = RANKS.length;

export const areKnown = ({ variant, reserve, completed_runs: runs, ...others }: Rules): boolean =>
  variant in VARIANTS &&
  ["when_stuck", "anytime", "open"].includes(reserve) &&
  ["stay", "clear"].includes(runs) &&
  Object.keys(others).length === 0;

/** Ranked, or in a tournament. */
export const isCompetitive = ({ ranked, deal }: Game): boolean => ranked || deal.kind === "tournament";
export const reserveSize = ({ columns }: Table): number => 52 % columns.length;
export const awaitsCard = ({ columns }: Table): boolean => columns.some(isCovered);

const isCovered = ({ hidden, cards }: Column) => hidden > 0 && cards.length === 0;
const isEmpty = ({ hidden, cards }: Column) => hidden + cards.length === 0;
const placeOf = ({ columns }: Table, column: number, depth: number) => depth * columns.length + column;

/** Adds to the deck what this version shows of it. */
export function learn(deck: Deck, game: Game): void {
  const note = (cards: string[], first: number, step = 1) => {
    for (const [index, card] of cards.entries()) deck[first + index * step] = card;
  };
  if (game.moves === 0) {
    note(game.reserve.cards, 52 - reserveSize(game));
    for (const [column, { hidden, cards }] of game.columns.entries())
      note(cards, placeOf(game, column, hidden), game.columns.length);
  }
  for (const change of game.changes) {
    if (change.type === "dealt" || change.type === "undealt") note(change.cards, 52 - change.cards.length);
    if (change.type === "flipped" || change.type === "unflipped") {
      const depth = game.columns[change.column].hidden - Number(change.type === "unflipped");
      note([change.card], placeOf(game, change.column, depth));
    }
  }
}

/** As much of the deck as a game has shown, from its version 0 on. */
export function seenIn(opening: Game, history: HistoryItem[]): Deck {
  const [deck, hidden]: [Deck, number[]] = [[], opening.columns.map((column) => column.hidden)];
  learn(deck, opening);
  for (const change of history.flatMap(({ changes }) => changes)) {
    if (change.type === "dealt") learn(deck, { ...opening, changes: [change] });
    if (change.type === "flipped" && !deck.includes(change.card))
      deck[placeOf(opening, change.column, --hidden[change.column])] = change.card;
  }
  return deck;
}

/** The opening layout, or null if one of its face-up cards is not known. */
export function layOut({ variant, reserve }: Rules, deck: Deck): Table | null {
  const { faceDown } = VARIANTS[variant];
  const [width, count] = [faceDown.length, 52 % faceDown.length];
  const cardsAt = (first: number, length: number, step: number) =>
    Array.from({ length }, (_, index) => deck[first + index * step] ?? "");
  const columns = faceDown.map((hidden, column) => ({
    hidden,
    cards: cardsAt(hidden * width + column, (52 - count) / width - hidden, width),
  }));
  const cards = cardsAt(52 - count, reserve === "open" ? count : 0, 1);
  const known = [...cards, ...columns.flatMap((column) => column.cards)].every(Boolean);
  return known ? { columns, reserve: { count, cards, can_deal: false } } : null;
}

/** Those that are legal whatever an awaited card is, in the server's order. */
export function legalMoves(rules: Rules, table: Table): LegalMove[] {
  const { columns } = table;
  const sources = sourcesOf(table);
  const move = (card: string, to: number, idle: boolean): LegalMove[] => {
    const from = sources.get(card);
    return from === undefined || from === to ? [] : [{ type: "move", card, from, to, idle }];
  };
  const faceUp = [...sources.keys()];
  const joins = columns.flatMap(({ cards }, to) =>
    faceUp.flatMap((card) => (parentOf(card) === cards.at(-1) ? move(card, to, false) : [])),
  );
  const idles = (card: string) => {
    const column = columns[sources.get(card) ?? -1];
    const depth = column?.cards.indexOf(card);
    return Boolean(column) && (depth + column.hidden === 0 || column.cards[depth - 1] === parentOf(card));
  };
  const toEmpty = (VARIANTS[rules.variant].kingsOnly ? KINGS : faceUp).flatMap((card) =>
    columns.flatMap((column, to) => (isEmpty(column) ? move(card, to, idles(card)) : [])),
  );
  return [...joins, ...toEmpty.filter(({ idle }) => !idle), ...toEmpty.filter(({ idle }) => idle)];
}

const movesRemain = (table: Table, moves: LegalMove[]): boolean =>
  awaitsCard(table) || moves.some(({ idle }) => !idle);

export const canDeal = ({ reserve: rule }: Rules, table: Table, moves: LegalMove[]): boolean =>
  table.reserve.count > 0 && rule !== "open" && (rule === "anytime" || !movesRemain(table, moves));

export const isStuck = (rules: Rules, table: Table, moves = legalMoves(rules, table)): boolean =>
  !canDeal(rules, table, moves) && !movesRemain(table, moves);

export const isWon = ({ completed_runs: runs }: Rules, { columns, reserve }: Table): boolean =>
  reserve.count === 0 &&
  columns.every(
    (column) =>
      isEmpty(column) ||
      (runs === "stay" && column.hidden + column.cards.length === RUN && endsInRun(column)),
  );

/** `order` has the suits of the runs that have left the table, in the order that they left, and maybe others. */
export function scoreOf({ columns }: Table, order: Suit[]): Pick<Game, "score" | "completed"> {
  const stretches = columns.flatMap(({ cards }) => stretchesOf(cards));
  const cleared = order.filter((suit) => !stretches.flat().includes(`K${suit}`));
  const whole = stretches.filter((cards) => cards.length === RUN).map(([card]) => card[1] as Suit);
  const score = stretches.reduce((sum, cards) => sum + POINTS[cards.length], RUN * cleared.length);
  return { score, completed: [...cleared, ...whole.sort()] };
}

/** Makes the move on the table, and returns its changes. Throws what the server would answer. */
export function move(rules: Rules, table: Table, deck: Deck, card: string, wanted?: number): Change[] {
  const { columns } = table;
  const max = columns.length - 1;
  if (wanted !== undefined && wanted > max)
    throw invalid("/to", "no_such_column", `This game's columns are numbered 0 to ${max}.`, { max });
  const from = sourcesOf(table).get(card);
  if (from === undefined) throw illegalMove("card_not_visible", card);
  const mayBeAlone = isKing(card) || !VARIANTS[rules.variant].kingsOnly;
  const home = columns.findIndex(({ cards }, column) => cards.at(-1) === parentOf(card) && column !== from);
  const to = wanted ?? (home < 0 && mayBeAlone ? columns.findIndex(isEmpty) : home);
  if (to < 0) throw illegalMove("no_destination", card);
  if (to === from) throw illegalMove("same_column", card);
  if (isEmpty(columns[to]) && !mayBeAlone) throw illegalMove("king_required", card);
  if (!isEmpty(columns[to]) && to !== home)
    throw illegalMove("does_not_fit", card, columns[to].cards.at(-1) ?? null);

  const cards = from === null ? [card] : columns[from].cards.slice(columns[from].cards.indexOf(card));
  return settle(rules, table, deck, { type: "moved", cards, from, to }, from === null ? [to] : [from, to]);
}

export const alreadyDealt = () =>
  conflict("reserve_unavailable", "The reserve has already been dealt.", { case: "dealt" });

/** As `move`. Null if the cards that it deals, or those that they land on, are not known. */
export function deal(rules: Rules, table: Table, deck: Deck): Change[] | null {
  const { count } = table.reserve;
  if (rules.reserve === "open")
    throw conflict("reserve_unavailable", "An open reserve is never dealt: move its cards one by one.", {
      case: "open",
    });
  if (count === 0) throw alreadyDealt();
  if (!canDeal(rules, table, legalMoves(rules, table)))
    throw conflict("moves_remain", "The reserve is dealt only when no useful move remains.");
  const cards = deck.slice(52 - count).filter((card) => card !== undefined);
  if (cards.length < count || awaitsCard(table)) return null;
  const columns = [...cards.keys()];
  return settle(rules, table, deck, { type: "dealt", cards, columns }, columns);
}

/** Makes the first change, then clears whole runs and turns up the uncovered cards that are known. */
function settle(rules: Rules, table: Table, deck: Deck, first: Change, touched: number[]): Change[] {
  applyChange(table, first);
  const cleared: Schemas["Cleared"][] = [];
  for (const column of touched) {
    while (rules.completed_runs === "clear" && endsInRun(table.columns[column])) {
      cleared.push({ type: "cleared", cards: table.columns[column].cards.slice(-RUN), column });
      applyChange(table, cleared[cleared.length - 1]);
    }
  }
  const flipped = table.columns.flatMap((pile, column): Schemas["Flipped"][] => {
    const card = touched.includes(column) && isCovered(pile) && deck[placeOf(table, column, pile.hidden - 1)];
    return card ? [{ type: "flipped", card, column }] : [];
  });
  for (const change of flipped) applyChange(table, change);
  const late = flipped.filter((flip) => cleared.some(({ column }) => column === flip.column));
  return [first, ...flipped.filter((flip) => !late.includes(flip)), ...cleared, ...late];
}

/** Each face-up card's column. Null is the open reserve. */
function sourcesOf({ columns, reserve }: Table): Map<string, number | null> {
  const inColumns = columns.flatMap(({ cards }, column) => cards.map((card) => [card, column] as const));
  return new Map<string, number | null>([
    ...inColumns,
    ...reserve.cards.map((card) => [card, null] as const),
  ]);
}

const endsInRun = ({ cards }: Column) => stretchesOf(cards).at(-1)?.length === RUN;

/** The cards, cut wherever one does not fit on the one before. */
function stretchesOf(cards: string[]): string[][] {
  const stretches: string[][] = [];
  for (const [depth, card] of cards.entries()) {
    if (parentOf(card) === cards[depth - 1]) stretches[stretches.length - 1].push(card);
    else stretches.push([card]);
  }
  return stretches;
}
