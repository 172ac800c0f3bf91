// The Game that the server will answer to an action. It mirrors service/scorpion/model/referee.py.
import { applyChange, reversed, type Table, tableOf } from "./changes.ts";
import { conflict } from "./errors.ts";
import {
  areKnown,
  canDeal,
  type Deck,
  deal,
  isStuck,
  isWon,
  layOut,
  legalMoves,
  move,
  scoreOf,
} from "./rules.ts";
import type { Action, Change, Game, HistoryItem } from "./types.ts";

const MAX_ACTIONS = 10_000;

/** A game, and as much of its undo line as has been seen. In both lists the nearest step is the last. */
export interface Position {
  game: Game;
  /** The changes that undo each step. */
  done: Change[][];
  /** The changes that undid each step, and whether the line goes on beyond it. */
  undone: { changes: Change[]; canRedo: boolean }[];
}

export interface TimedAction {
  action: Action;
  at: number;
}

export const positionOf = (game: Game): Position => ({ game, done: [], undone: [] });

export function checkInPlay({ end_reason }: Game): void {
  if (end_reason) throw conflict("game_over", `This game is over (${end_reason}).`, { end_reason });
}

/** Null where only the server can tell. Throws what the server would refuse the action with. */
export function predict(position: Position, { action, at }: TimedAction, deck: Deck): Position | null {
  const { game, done, undone } = position;
  const { rules, assists, moves } = game;
  const table = tableOf(game);
  const next = (changes: Change[], fields: Partial<Game>, on = table) =>
    gameAfter(game, on, changes, fields, at);
  checkInPlay(game);
  if (!areKnown(rules)) return null;
  if (action.type === "resign") return { ...position, game: next([], { end_reason: "resigned" }) };
  if (game.version >= MAX_ACTIONS)
    throw conflict("action_limit", "A game takes at most 10,000 actions. You can still resign.", {
      max: MAX_ACTIONS,
    });

  if (action.type === "move" || action.type === "deal") {
    const changes =
      action.type === "move" ? move(rules, table, deck, action.card, action.to) : deal(rules, table, deck);
    if (!changes) return null;
    const back = reversed(changes, game.reserve.cards);
    return { game: next(changes, { moves: moves + 1, can_redo: false }), done: [...done, back], undone: [] };
  }

  if (!game.assists_allowed)
    throw conflict("assists_forbidden", "This tournament allows no undo, redo, restart or hint.");
  if (action.type === "undo") {
    if (!game.can_undo) throw conflict("nothing_to_undo", "There is nothing to undo.");
    const changes = done.at(-1);
    if (!changes) return null;
    for (const change of changes) applyChange(table, change);
    return {
      game: next(changes, {
        moves: moves - 1,
        can_redo: true,
        assists: { ...assists, undos: assists.undos + 1 },
      }),
      done: done.slice(0, -1),
      undone: [...undone, { changes, canRedo: game.can_redo }],
    };
  }
  if (action.type === "redo") {
    if (!game.can_redo) throw conflict("nothing_to_redo", "There is nothing to redo.");
    const step = undone.at(-1);
    if (!step) return null;
    const changes = reversed(step.changes);
    for (const change of changes) applyChange(table, change);
    return {
      game: next(changes, { moves: moves + 1, can_redo: step.canRedo }),
      done: [...done, step.changes],
      undone: undone.slice(0, -1),
    };
  }
  const opening = layOut(rules, deck);
  const fresh = {
    moves: 0,
    can_redo: false,
    completed: [],
    assists: { ...assists, restarts: assists.restarts + 1 },
  };
  return opening && positionOf(next([{ type: "reset" }], fresh, opening));
}

/** The position after each action, as far as that can be told. It stops at one that would be refused. */
export function predictAll(start: Position, actions: TimedAction[], deck: Deck): Position[] {
  const positions: Position[] = [];
  for (const action of actions) {
    try {
      const next = predict(positions.at(-1) ?? start, action, deck);
      if (!next) break;
      positions.push(next);
    } catch {
      break;
    }
  }
  return positions;
}

/** The server's `game`, with what is known of its line if it came of these actions on `before`. */
export function confirmed(before: Position, actions: TimedAction[], deck: Deck, game: Game): Position {
  const last = predictAll(before, actions, deck).at(-1) ?? before;
  const sameCards = JSON.stringify(last.game.columns) === JSON.stringify(game.columns);
  if (last.game.version === game.version && sameCards) return { ...last, game };
  const unseenUndo = last.game.version + 1 === game.version && actions.at(-1)?.action.type === "undo";
  if (!unseenUndo) return positionOf(game);
  return { game, done: [], undone: [...last.undone, { changes: game.changes, canRedo: last.game.can_redo }] };
}

/** The position at each version from 0 on, as far as the history and the deck tell. Its times are not told. */
export function* retraced(game: Game, history: HistoryItem[], deck: Deck): Generator<Position> {
  const opening = { version: 0, action: { type: "restart" }, changes: [] };
  let last = positionOf({ ...game, end_reason: null, assists_allowed: true, on_stuck: "wait" });
  for (const { version, action, changes } of [opening, ...history.slice(0, game.version)]) {
    const steps = Array("steps" in action ? action.steps : 1).fill({ action, at: 0 });
    const next = predictAll({ ...last, game: { ...last.game, version: 0 } }, steps, deck)[steps.length - 1];
    if (!next) return;
    last = { ...next, game: { ...next.game, version, changes } };
    yield last;
  }
}

/** The game with its whole undo line. Null if the history or the deck falls short. */
export function replayed(game: Game, history: HistoryItem[], deck: Deck): Position | null {
  for (const position of retraced(game, history, deck))
    if (position.game.version === game.version) return { ...position, game };
  return null;
}

/** The moves that win, if no card is face down and the first useful move, again and again, does. */
export function finishingMoves(position: Position, deck: Deck): Action[] | null {
  const { columns, reserve } = position.game;
  if (reserve.count > reserve.cards.length || columns.some(({ hidden }) => hidden > 0)) return null;
  const actions: Action[] = [];
  let now: Position | undefined = position;
  while (now && now.game.status !== "won") {
    const first: Game["legal_moves"][number] | undefined = now.game.legal_moves.find(({ idle }) => !idle);
    if (!first) return null;
    const action: Action = { type: "move", card: first.card, to: first.to };
    actions.push(action);
    [now] = predictAll(now, [{ action, at: 0 }], deck);
  }
  return now && actions.length > 0 ? actions : null;
}

function gameAfter(before: Game, table: Table, changes: Change[], fields: Partial<Game>, at: number): Game {
  const game = { ...before, ...fields };
  const moves = legalMoves(game.rules, table);
  const stuck = isStuck(game.rules, table, moves);
  const natural = isWon(game.rules, table) ? "won" : stuck && game.on_stuck === "end" ? "stuck" : null;
  const end = game.end_reason ?? natural;
  const time = new Date(at).toISOString();
  // A run that is cleared after lying whole on the table is counted from when it leaves.
  const leaving = changes.flatMap((change) => (change.type === "cleared" ? [change.cards[0][1]] : []));
  const order = [
    ...game.completed.filter((suit) => !leaving.includes(suit)),
    ...leaving,
  ] as Game["completed"];
  return {
    ...game,
    ...scoreOf(table, order),
    version: before.version + 1,
    status: end ? (end === "won" ? "won" : "lost") : stuck ? "stuck" : "playing",
    columns: table.columns,
    reserve: { ...table.reserve, can_deal: !end && canDeal(game.rules, table, moves) },
    legal_moves: end ? [] : moves,
    changes,
    can_undo: !end && game.assists_allowed && game.moves > 0,
    can_redo: !end && game.can_redo,
    end_reason: end,
    acted_at: time,
    finished_at: end ? time : null,
  };
}
