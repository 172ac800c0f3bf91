// A step in a game, told in words: for screen readers, and under a replay.
import { cardName, columnNumber, SUITS } from "./words.js";

const toColumn = (card, column) => `${cardName(card)} to column ${columnNumber(column)}`;

const CHANGES = {
  moved: ({ cards: [card], to }) =>
    to === null ? `${cardName(card)} to the reserve.` : `${toColumn(card, to)}.`,
  flipped: ({ card, column }) => `${cardName(card)} turned up in column ${columnNumber(column)}.`,
  unflipped: ({ card }) => `${cardName(card)} turned down.`,
  dealt: ({ cards, columns }) =>
    `Dealt ${cards.map((card, place) => toColumn(card, columns[place])).join(", ")}.`,
  undealt: () => "The reserve is back.",
  cleared: ({ cards }) => `The run of ${SUITS[cards[0][1]]} left the table.`,
  uncleared: ({ cards }) => `The run of ${SUITS[cards[0][1]]} is back.`,
};
const ACTIONS = { undo: "Undo:", redo: "Redo:", restart: "Restart:" };
const ENDINGS = {
  won: "The game is won!",
  stuck: "The game is lost: no useful move remains.",
  resigned: "The game was given up.",
  expired: "The game's time is up.",
};

/** `type` is that of the action that led to this version. */
export function stepTold(game, type) {
  const changes = game.changes.map(
    (change) => CHANGES[change.type]?.(change) ?? "The table was laid out again.",
  );
  const ending = game.end_reason && (ENDINGS[game.end_reason] ?? "The game is over.");
  return [ACTIONS[type], ...changes, ending].filter(Boolean).join(" ");
}

/** The step from `before`, with what it did to the score and to the moves that remain. */
export function progressTold(before, game, type = typeOfStep(before, game)) {
  return [
    stepTold(game, type),
    (game.score !== before.score || game.end_reason) && `Score ${game.score}.`,
    game.status === "stuck" && "No useful move remains.",
    game.reserve.can_deal && "The reserve can be dealt.",
  ]
    .filter(Boolean)
    .join(" ");
}

// A Game does not name the action that led to it, but it counts these two.
function typeOfStep(before, { assists }) {
  if (assists.restarts > before.assists.restarts) return "restart";
  return assists.undos > before.assists.undos ? "undo" : null;
}
