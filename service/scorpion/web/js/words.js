// The API's values in a player's words.

export const SUITS = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
export const RANK_ORDER = "KQJT98765432A";
export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const ENDINGS = { won: "Won", stuck: "Stuck", resigned: "Resigned", expired: "Expired" };

/** The API counts columns from 0, and people from 1. */
export const columnNumber = (column) => column + 1;
export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const outcome = (game) => (game.end_reason ? (ENDINGS[game.end_reason] ?? "Over") : "In play");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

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

export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
