// The API's values in a player's words.
import * as table from "../table/words.ts";

export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };
export const LEVEL_CHOICES = [
  { id: "any", name: "Any", description: "Any deal that can be won, whatever its level." },
  { id: "easy", name: LEVELS.easy, description: "Many ways of playing win it, so it forgives mistakes." },
  { id: "medium", name: LEVELS.medium, description: "Fewer ways win it, so it pays to look ahead." },
  { id: "hard", name: LEVELS.hard, description: "It can be won, but few ways of playing do." },
];
const ENDINGS = { won: "Won", stuck: "Stuck", resigned: "Resigned", expired: "Expired" };

// The server's English for these would number columns from 0, or speak to a programmer.
const WORDS = {
  won: "The deal could be won, and you won it.",
  unwinnable: "This deal could not be won, however it was played.",
  verdict_unknown: "The solver could not tell whether this deal could be won.",
  lost_by_move: "The deal could be won. Move {move}, the {card} to column {column}, threw the win away.",
  lost_by_deal: "The deal could be won. Move {move}, dealing the reserve, threw the win away.",
  still_winnable: "The game could still be won when it ended.",
  mistake_unknown: "The deal could be won, but the solver could not tell where the win was lost.",
  other_kind: "This tournament is only for {kind}s.",
  difficulties_are_off: "The site that signed you in offers no levels. Choose Any.",
};

export const say = table.speaker(() => WORDS);

export const duration = (ms) => table.duration(say, ms);
export const outcome = (game) => (game.end_reason ? (ENDINGS[game.end_reason] ?? "Over") : "In play");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A move or the deal, as in a list. */
export const actionName = ({ type, card, to }) =>
  type === "move" ? `${table.cardName(say, card)} to column ${to + 1}` : "Deal the reserve";

export function dateName(date, parts = { day: "numeric", month: "short" }) {
  // A bare date is a UTC day, which must not slip into the day before.
  const zone = date.length === 10 ? { timeZone: "UTC" } : {};
  return new Date(date).toLocaleDateString("en-GB", { ...parts, ...zone });
}

export const momentName = (time) =>
  dateName(time, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export function dealName({ deal }) {
  if (deal.kind === "numbered") return `Deal ${deal.number}`;
  if (deal.kind === "daily") return `Daily, ${dateName(deal.date)}`;
  if (deal.kind === "tournament") return `Tournament, round ${deal.round}`;
  if (deal.difficulty in LEVELS) return `${LEVELS[deal.difficulty]} deal`;
  return `${deal.kind[0].toUpperCase()}${deal.kind.slice(1)} deal`;
}

/** Null for a round, which counts in its tournament and is not ranked. */
export function standingOf({ deal, ranked }) {
  if (deal.kind === "tournament") return null;
  return ranked ? "Ranked" : "Practice";
}
