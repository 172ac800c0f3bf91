// A move as a caller may type it, read and refused as the server would.
import { RANKS, SUITS } from "./cards.ts";
import { invalid, type ScorpionError } from "./errors.ts";
import type { Action } from "./types.ts";

export function readMove(typedCard: unknown, to: unknown): Action {
  const card = readCard(typedCard);
  if (!card)
    throw misread("/card", "not_a_card", "a card: a rank of A23456789TJQK and a suit of CDHS;", typedCard);
  if (to === undefined || to === null) return { type: "move", card };
  if (!/^\s*-?\d+\s*$/.test(String(to))) throw misread("/to", "not_a_whole_number", "a whole number,", to);
  if (Number(to) < 0) throw invalid("/to", "too_small", "Must be 0 or more.", { min: 0 });
  return { type: "move", card, to: Number(to) };
}

/** "10h" and "10♥" are both "TH". Null if it is no card. */
function readCard(typed: unknown): string | null {
  const card = String(typed)
    .replace(/\s|\uFE0E|\uFE0F/g, "")
    .replace(/[♠-♧]/, (sign) => "SHDCSHDC"[sign.charCodeAt(0) - "♠".charCodeAt(0)])
    .replace(/^1?0/, "T")
    .toUpperCase();
  return card.length === 2 && RANKS.includes(card[0]) && card[1] in SUITS ? card : null;
}

function misread(pointer: string, code: string, expected: string, given: unknown): ScorpionError {
  const value = typeof given === "string" ? `'${given}'` : String(given);
  return invalid(pointer, code, `Expected ${expected} not ${value}.`, { value });
}
