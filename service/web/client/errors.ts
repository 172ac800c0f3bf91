// Errors, and the refusals that the client makes in the server's place, in the server's words.
import { cardName, isKing, parentOf } from "./cards.ts";
import type { Problem } from "./types.ts";

type Reason = Exclude<Problem["reason"], "wrong_source" | undefined>;

export class ScorpionError extends Error {
  override name = "ScorpionError";
  readonly problem: Problem;
  readonly code: string;
  /** 0 where no reply came. */
  readonly status: number;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
    this.code = problem.code;
    this.status = problem.status;
  }
}

export function failure(
  status: number,
  code: string,
  detail: string,
  more?: Partial<Problem>,
): ScorpionError {
  const title = code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
  return new ScorpionError({ type: `urn:scorpion:problem:${code}`, title, status, detail, code, ...more });
}

/** Whether asking again would get the same answer. */
export const isFinal = ({ status }: { status: number }): boolean =>
  status >= 400 && status < 500 && status !== 429;

/** Whether the server, or the way to it, is down. */
export const isOutage = ({ status, code }: { status: number; code: string }): boolean =>
  code === "unreachable" || status >= 500;

export const conflict = (code: string, detail: string, args = {}): ScorpionError =>
  failure(409, code, detail, { args });

export const invalid = (pointer: string, code: string, detail: string, args: Problem["args"] = {}) =>
  failure(422, "invalid_request", detail, { errors: [{ pointer, detail, code, args }] });

/** `onto` is null for a column whose top card has yet to turn up. */
export function illegalMove(reason: Reason, card: string, onto?: string | null) {
  const [name, parent] = [cardName(card), parentOf(card)];
  const home = parent ? `on the ${cardName(parent)}` : "in an empty column";
  const detail = {
    card_not_visible: `The ${name} is not face up on the table.`,
    same_column: `The ${name} is already in that column.`,
    does_not_fit: `The ${name} does not fit on ${onto ? `the ${cardName(onto)}` : "a face-down card"}: it goes ${home}.`,
    king_required: "Only a King can move to an empty column.",
    no_destination: parent
      ? `The ${name} has nowhere to go: no other column ends in the ${cardName(parent)}.`
      : `The ${name} needs an empty column.`,
  }[reason];
  const kingsCase = isKing(card) && (reason === "does_not_fit" || reason === "no_destination");
  const args = { card, ...(onto !== undefined && { onto }), ...(kingsCase && { case: "king" }) };
  return failure(409, "illegal_move", detail, { reason, args });
}
