// The server's codes as sentences, with columns numbered as the page shows them.
// The codes are an open set: for one that is not here, the server's own English is shown.
import { cardName, columnNumber, RANK_ORDER, SUITS } from "./words.js";

const the = (card) => `the ${cardName(card)}`;
const above = ([rank, suit]) => the(RANK_ORDER[RANK_ORDER.indexOf(rank) - 1] + suit);
const isKing = (card) => card[0] === "K";

// Each reads on from "This ...".
const HINT_REASONS = {
  wins_game: () => "wins the game",
  completes_run: ({ suit }) => `completes the run of ${SUITS[suit]}`,
  turns_up_card: ({ column }) => `turns up a card in column ${columnNumber(column)}`,
  empties_column: ({ column }) => `empties column ${columnNumber(column)}`,
  uncovers_card: ({ card }) => `uncovers ${the(card)}`,
  uncovers_card_for: ({ card, onto }) => `uncovers ${the(onto)} for ${the(card)}`,
  joins_cards: ({ onto }) => `joins it to ${the(onto)}`,
  gives_king_column: () => "gives it a column of its own",
  plays_from_reserve: () => "brings it out of the reserve",
  prepares_deal: () => "changes which cards the reserve will land on",
  deals_early: () => "is best done now, before other moves",
  deals_when_stuck: () => "is all that is left, as no useful move remains",
};

const thrownAway = (move, what) => `The deal could be won. Move ${move}, ${what}, threw the win away.`;

const REVIEW_SUMMARIES = {
  won: () => "The deal could be won, and you won it.",
  unwinnable: () => "This deal could not be won, however it was played.",
  verdict_unknown: () => "The solver could not tell whether this deal could be won.",
  lost_by_move: ({ move, card, column }) =>
    thrownAway(move, `${the(card)} to column ${columnNumber(column)}`),
  lost_by_deal: ({ move }) => thrownAway(move, "dealing the reserve"),
  still_winnable: () => "The game could still be won when it ended.",
  mistake_unknown: () => "The deal could be won, but the solver could not tell where the win was lost.",
};

const CONFLICTS = {
  same_column: ({ card }) => `The ${cardName(card)} is already in that column.`,
  does_not_fit: ({ card, onto }) =>
    `The ${cardName(card)} does not fit on ${the(onto)}: it goes ${isKing(card) ? "in an empty column" : `on ${above(card)}`}.`,
  king_required: () => "Only a King can move to an empty column.",
  no_destination: ({ card }) =>
    isKing(card)
      ? `The ${cardName(card)} needs an empty column.`
      : `The ${cardName(card)} has nowhere to go: no other column ends in ${above(card)}.`,
  moves_remain: () => "The reserve is dealt only when no useful move remains.",
  nothing_to_undo: () => "There is nothing to undo.",
  nothing_to_redo: () => "There is nothing to redo.",
};

const FIELD_ERRORS = {
  too_long: ({ max }) => `That is too long: it can have ${max} characters at most.`,
  blank: () => "That needs at least one character that can be seen.",
  not_a_deal_number: () => "Type the deal's number, such as 5.",
  no_such_column: ({ max }) => `This game's columns are numbered 1 to ${columnNumber(max)}.`,
};

const told = (sentences, code, args, english) => sentences[code]?.(args ?? {}) ?? english;

export function hintTold({ action, reason, reason_code: code, reason_args: args }) {
  if (!action) return "No useful move remains.";
  if (action.type === "deal") return `Deal the reserve: this ${told(HINT_REASONS, code, args, reason)}.`;
  const move = `${cardName(action.card)} to column ${columnNumber(action.to)}`;
  return `${move}: this ${told(HINT_REASONS, code, args, reason)}.`;
}

export const reviewTold = ({ summary, summary_code: code, summary_args: args }) =>
  told(REVIEW_SUMMARIES, code, args, summary);

export function problemTold({ code, reason, args, detail, errors }) {
  const fields = errors?.map((error) => told(FIELD_ERRORS, error.code, error.args, error.detail));
  return fields?.join(" ") || told(CONFLICTS, reason ?? code, args, detail);
}
