// Steps, hints and problems, told in the table's words.
import type { ScorpionError } from "../client/errors.ts";
import { areKnown, isStuck } from "../client/rules.ts";
import type { Action, Change, Game, Hint, Problem } from "../client/types.ts";
import { attributeAt } from "./order.ts";
import { cardName, type Say } from "./words.ts";

const MOST_NAMED = 3;

export const joined = (...sentences: (string | false | null | undefined)[]): string =>
  sentences.filter(Boolean).join(" ");

export function endingTold(say: Say, game: Game): string {
  const { end_reason: why, deal, rules } = game;
  const limit = deal.kind === "daily" || deal.kind === "tournament" ? deal.kind : "idle";
  const wasStuck = why === "resigned" && areKnown(rules) && isStuck(rules, game);
  return say(`end.${why}`, { case: wasStuck ? "stuck" : limit }, say("end.other"));
}

function changeTold(say: Say, change: Change): string {
  if (change.type === "moved")
    return say(change.to === null ? "change.moved.reserve" : "change.moved", {
      card: change.cards[0],
      column: change.to,
    });
  if (change.type === "dealt")
    return joined(
      ...change.cards.map((card, place) => say("change.dealt", { card, column: change.columns[place] })),
    );
  return say(
    `change.${change.type}`,
    { ...change, suit: "cards" in change && change.cards[0][1] },
    say("change.reset"),
  );
}

/** `type` is that of the action that led to this version. */
export function stepTold(say: Say, game: Game, type?: string): string {
  const named = type && ["undo", "redo", "restart"].includes(type) && `${say(type)}:`;
  return joined(named, ...game.changes.map((change) => changeTold(say, change)));
}

/** What has happened since `before`, with what it did to the score and to the moves that remain. */
export function progressTold(say: Say, before: Game, game: Game, action?: string): string {
  // A Game does not name the action that led to it, but it counts these two.
  const { undos, restarts } = before.assists;
  const type = game.assists.restarts > restarts ? "restart" : game.assists.undos > undos ? "undo" : action;
  const turnedUp = game.columns.flatMap(({ hidden, cards: [card] }, column) =>
    hidden < before.columns[column].hidden ? [say("change.flipped", { card, column })] : [],
  );
  return joined(
    game.version === before.version ? joined(...turnedUp) : stepTold(say, game, type),
    game.score !== before.score && say("change.score", { score: game.score }),
    game.reserve.can_deal && say("change.can_deal"),
  );
}

export function hintTold(say: Say, { action, reason, reason_code: code, reason_args: values }: Hint): string {
  if (!action) return say("no_useful_move");
  const move = action.type === "move" && { card: action.card, column: action.to };
  return say(`hint.${action.type}`, { ...move, reason: say(code, values, reason) });
}

export function problemTold(say: Say, problem: Problem): string {
  const { status, code, reason, args, detail, detail_code: detailCode, errors } = problem;
  const fields = errors?.map((error) => {
    const values = error.code === "no_such_column" ? { max: Number(error.args.max) + 1 } : error.args;
    return say(error.code, values, error.detail);
  });
  // The server's own words for a fault are meant for a programmer.
  if (status >= 500 && code !== "unreachable") return say("unavailable");
  const told = say(reason ?? code, args, detail);
  return fields?.join(" ") || (detailCode ? say(detailCode, args, told) : told);
}

/** Any error, as the host is told of it. */
export function problemIn(error: unknown): Problem {
  const { problem, message = String(error) } = (error ?? {}) as Partial<ScorpionError>;
  return (
    problem ?? { type: "about:blank", title: "The table failed", status: 0, code: "error", detail: message }
  );
}

/** Why an element has nothing to show, with the attribute that is at fault. */
export const failureTold = (say: Say, problem: Problem): string =>
  joined(problem.errors && `${attributeAt(problem.errors[0])}:`, problemTold(say, problem));

/** Why these actions were taken back, and which. `game` is the server's. */
export function rejectionTold(say: Say, problem: Problem, actions: Action[], game: Game): string {
  const overtaken = ["stale_version", "game_over"].includes(problem.code) && game.end_reason;
  const cause = overtaken
    ? endingTold(say, game)
    : problem.status === 404
      ? say("game_gone")
      : problemTold(say, problem);
  const names = actions.map((action) =>
    action.type === "move" ? cardName(say, action.card) : say(action.type),
  );
  const values = { actions: names.slice(0, MOST_NAMED).join(", "), count: names.length - MOST_NAMED };
  return joined(cause, names.length > 0 && say(values.count > 0 ? "not_made.more" : "not_made", values));
}
