// All that a Play knows, and how each thing that can happen changes it. Nothing here has an effect.
import { type Entry, lineFrom, without } from "./pending.ts";
import { confirmed, type Position, positionOf, predict, predictAll, replayed } from "./prediction.ts";
import { awaitsCard, type Deck, learn } from "./rules.ts";
import type { Action, Game, HistoryItem, Problem } from "./types.ts";

const MAX_BATCH = 500;

export interface State {
  /** The cards that it has been told of, by their places in the deal. */
  readonly deck: Deck;
  /** The server's latest word. */
  readonly confirmed: Position;
  readonly pending: Entry[];
  /** Those that were pending when the game was opened, and so may be another caller's. */
  readonly inherited: Entry[];
  /** The pending actions that go on from the confirmed game, and the positions after those that show. */
  readonly line: Entry[];
  readonly predicted: Position[];
  /** A version from the stream, which waits until nothing is pending, since it may be one of ours. */
  readonly streamed: Game | null;
  /** The latest version at which a hint was given. */
  readonly hinted: number | null;
  /** Whether storage holds all that is pending. */
  readonly stored: boolean;
  /** The latest failure of each request that is being tried again. */
  readonly problems: Problem[];
  /** Whether news of a game that is followed may have been missed. */
  readonly lagging: boolean;
}

export function opened(game: Game, pending: Entry[]): State {
  const known = { deck: learned([], game), confirmed: positionOf(game), pending, inherited: pending };
  return settled({
    ...known,
    line: [],
    predicted: [],
    streamed: null,
    hinted: null,
    stored: true,
    problems: [],
    lagging: false,
  });
}

export const shown = (state: State): Position => state.predicted.at(-1) ?? state.confirmed;

/** Whether an action is pending whose effect only the server can tell. */
export const isBehind = (state: State): boolean => state.predicted.length < state.line.length;

export const isOver = (state: State): boolean =>
  Boolean(state.confirmed.game.end_reason) && state.pending.length === 0;

export const looksTheSame = (one: State, other: State): boolean =>
  shown(one).game === shown(other).game &&
  one.pending.length === other.pending.length &&
  one.problems[0]?.status === other.problems[0]?.status &&
  one.lagging === other.lagging &&
  one.stored === other.stored;

/** Throws what the server would refuse the action with. */
export function withAction(state: State, action: Action, at: number, key: string): State {
  const { line, pending, predicted } = state;
  const next = isBehind(state) ? null : predict(shown(state), { action, at }, state.deck);
  const first = next?.game.changes[0];
  // With its column named, the move cannot go elsewhere because of a card that turns up meanwhile.
  const exact =
    action.type === "move" && first?.type === "moved" ? { ...action, to: Number(first.to) } : action;
  const version = state.confirmed.game.version + line.length;
  const entry = { action: exact, at, key, version, after: line.at(-1)?.key };
  return {
    ...state,
    pending: [...pending, entry],
    line: [...line, entry],
    predicted: next ? [...predicted, next] : predicted,
  };
}

export function nextBatch({ pending, line, predicted }: State): Entry[] {
  const [first] = pending;
  // A game that counts refuses a batch that goes on past a new card.
  const certain = predicted.findIndex(({ game }) => awaitsCard(game));
  const most = first.key === line[0]?.key ? (certain < 0 ? predicted.length : certain) + 1 : 1;
  return lineFrom(pending, first).slice(0, first.batch ?? Math.min(most, MAX_BATCH));
}

/** The first pending action's key stands for this many from now on. */
export function withBatchSize(state: State, batch: number): State {
  const [first, ...rest] = state.pending;
  return { ...state, pending: [{ ...first, batch }, ...rest] };
}

/** `made` have led to `game`: all in one step if they are its `batch`. */
export function withReply(state: State, made: Entry[], game: Game, batch = made): State {
  // The reply to a repeat can be older than the game that was opened.
  const next = game.version > state.confirmed.game.version ? adopted(state, game, batch) : state;
  return settled({ ...next, pending: without(state.pending, made) });
}

export const withRefusal = (state: State, unmade: Entry[], game: Game): State =>
  settled({ ...adopted(state, game), pending: without(state.pending, unmade) });

/** For a game that came otherwise than as the reply to an action. */
export function withNews(state: State, game: Game): State {
  const next = game.version >= (state.streamed?.version ?? 0) ? { ...state, streamed: game } : state;
  return state.pending.length === 0 ? settled(next) : next;
}

/** For more of the deck than was known. */
export function withDeck(state: State, more: Deck, history: HistoryItem[]): State {
  const deck = Object.assign(state.deck.slice(), more);
  return settled({
    ...state,
    deck,
    confirmed: replayed(state.confirmed.game, history, deck) ?? state.confirmed,
  });
}

function learned(deck: Deck, game: Game): Deck {
  const more = deck.slice();
  learn(more, game);
  return more;
}

/** `actions` led to it from the confirmed game, if they are known. */
function adopted(state: State, game: Game, actions: Entry[] = []): State {
  const { game: before } = state.confirmed;
  // Polling gives the same game again and again.
  if (game.version === before.version && JSON.stringify(game) === JSON.stringify(before)) return state;
  const [deck, known] = [learned(state.deck, game), actions[0]?.version === before.version ? actions : []];
  return { ...state, deck, confirmed: confirmed(state.confirmed, known, deck, game) };
}

/** With what follows from the rest worked out again. */
function settled(state: State): State {
  const { streamed, pending } = state;
  if (streamed && pending.length === 0) {
    const next = streamed.version >= state.confirmed.game.version ? adopted(state, streamed) : state;
    return settled({ ...next, streamed: null });
  }
  const first = pending.find(({ version }) => version === state.confirmed.game.version);
  const line = lineFrom(pending, first);
  return { ...state, line, predicted: predictAll(state.confirmed, line, state.deck) };
}
