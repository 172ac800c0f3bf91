// The API's values in a player's words.
import { variantOf } from "./api/catalogue.js";

export const SUITS = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const ENDINGS = { won: "Won", stuck: "Stuck", resigned: "Resigned", expired: "Expired" };

export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const variantName = (game) => variantOf(game.rules.variant).name;
export const outcome = (game) => (game.end_reason ? (ENDINGS[game.end_reason] ?? "Over") : "In play");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function dateName(date, parts = { day: "numeric", month: "short" }) {
  // A bare date is a UTC day, which must not slip into the day before.
  const zone = date.length === 10 ? { timeZone: "UTC" } : {};
  return new Date(date).toLocaleDateString("en-GB", { ...parts, ...zone });
}

export function dealName({ deal }) {
  if (deal.kind === "numbered") return `Deal ${deal.number}`;
  if (deal.kind === "daily") return `Daily, ${dateName(deal.date)}`;
  return `${deal.kind[0].toUpperCase()}${deal.kind.slice(1)} deal`;
}

export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function hintTold({ action, reason }) {
  if (!action) return "No useful move remains.";
  if (action.type === "deal") return `The best play ${reason}.`;
  return `${cardName(action.card)} to column ${action.to}: this ${reason}.`;
}

const CHANGES = {
  moved: ({ cards, to }) => `${cardName(cards[0])} to ${to === null ? "the reserve" : `column ${to}`}.`,
  flipped: ({ card, column }) => `${cardName(card)} turned up in column ${column}.`,
  unflipped: ({ card }) => `${cardName(card)} turned down.`,
  dealt: ({ cards, columns }) =>
    `Dealt ${cards.map((card, place) => `${cardName(card)} to column ${columns[place]}`).join(", ")}.`,
  undealt: () => "The reserve is back.",
  cleared: ({ cards }) => `The run of ${SUITS[cards[0][1]]} left the table.`,
  uncleared: ({ cards }) => `The run of ${SUITS[cards[0][1]]} is back.`,
};

export const changesTold = (changes) =>
  changes.map((change) => CHANGES[change.type]?.(change) ?? "The table was laid out again.").join(" ");
