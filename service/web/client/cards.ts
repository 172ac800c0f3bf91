// A card is its rank and its suit, as in "TH".

export const RANKS = "A23456789TJQK";
export const SUITS: Record<string, string> = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
const RANK_NAMES: Record<string, string> = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

export const isKing = (card: string): boolean => card[0] === "K";
export const cardName = (card: string): string => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;

/** The card that this one fits on. A King has none. */
export const parentOf = (card: string): string | null =>
  isKing(card) ? null : RANKS[RANKS.indexOf(card[0]) + 1] + card[1];
