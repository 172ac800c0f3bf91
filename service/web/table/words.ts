// All that the table says, which a host can replace. The names of the words and of their values are public.
// Where the server has a code for a sentence, that is its name. The server's English stands in for the rest.
import { parentOf } from "../client/cards.ts";

type Values = Record<string, unknown>;
export type Words = Record<string, string | ((values: Record<string, string | number>) => string)>;
/** Gives `otherwise` for a name that has no words. */
export type Say = (name: string, values?: Values, otherwise?: string) => string;

export const ENGLISH: Readonly<Record<string, string>> = {
  card: "{rank} of {suit}",
  "rank.A": "Ace",
  "rank.T": "10",
  "rank.J": "Jack",
  "rank.Q": "Queen",
  "rank.K": "King",
  "suit.C": "clubs",
  "suit.D": "diamonds",
  "suit.H": "hearts",
  "suit.S": "spades",

  new: "New",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  finish: "Finish",
  deal: "Deal",
  restart: "Restart",
  resign: "Give up",
  start: "Start",
  keep_playing: "Keep playing",
  go_back: "Back to it",
  try_again: "Try again",
  old_browser:
    "This browser is too old for this game. It needs Safari 16.4, Chrome 111, Firefox 121 or later.",
  score: "Score",
  moves: "Moves",
  time: "Time",
  time_left: "Left",
  "duration.hours": "{hours}h {minutes}m",
  "duration.days": "{days} days",

  "start.ranked": "This game is ranked, and counts from the moment it is dealt.",
  "start.daily": "Today's deal. Starting it uses up your one try.",
  "start.daily.unranked": "Today's deal, unranked. Starting it uses up your one try at the board.",
  "start.tournament": "You have one try at each round, and its clock starts at once.",
  "ask.resign": "Give up this game? It ends with the score that it has now.",
  "state.round": "Round {round}.",
  "state.unranked": "This game is not ranked.",
  "state.kept": "Your other game is kept.",
  "state.only_deal": "No useful move remains. Deal the reserve.",
  "state.stuck": "Stuck: no useful move remains.",
  "state.can_finish": "Every card is face up, and the rest is plain.",
  "state.won": "You won this game.",
  "end.won": "The game is won!",
  "end.stuck": "The game is lost: no useful move remains.",
  "end.resigned": "The game was given up.",
  "end.resigned.stuck": "The game was given up. It was stuck: no useful move remained.",
  "end.expired": "The game's time is up.",
  "end.expired.daily": "The game's time is up: a daily ends at midnight UTC.",
  "end.expired.tournament": "The game's time is up: the round's deadline has passed.",
  "end.expired.idle": "The game's time is up: it was left for too long.",
  "end.other": "The game is over.",

  "link.waiting": "Waiting for the server…",
  "link.offline": "No connection. Trying again…",
  "link.busy": "The server is busy. Trying again…",
  "link.stored": "Your moves are kept.",
  "link.not_stored": "Keep this page open, or your last moves will be lost.",
  unreachable: "The server cannot be reached. Check your connection and try again.",
  unavailable: "The server cannot answer just now. Try again in a moment.",
  rate_limited: "There have been too many requests. Wait a little, and try again.",
  unauthorized: "You are not signed in, or no longer. Sign in to go on.",
  no_token: "You could not be signed in.",
  "game_is_secret.daily": "Until midnight UTC, this game opens only to its player.",
  "game_is_secret.tournament":
    "Until a minute after its tournament ends, this game opens only to its player.",
  game_gone: "That game has expired or been deleted.",
  stale_version: "This game has moved on in another window.",
  no_such_column: "This game's columns are numbered 1 to {max}.",
  no_move: "No card can move.",
  not_made: "Not made: {actions}.",
  "not_made.more": "Not made: {actions}, and {count} more.",

  "hint.move": "{card} to column {column}: this {reason}.",
  "hint.deal": "Deal the reserve: this {reason}.",
  "hint.hopeless": "The hints see no chance of a win from here.",
  no_useful_move: "No useful move remains.",
  wins_game: "wins the game",
  completes_run: "completes the run of {suit}",
  turns_up_card: "turns up a card in column {column}",
  empties_column: "empties column {column}",
  uncovers_card: "uncovers the {card}",
  uncovers_card_for: "uncovers the {onto} for the {card}",
  joins_cards: "joins it to the {onto}",
  gives_king_column: "gives it a column of its own",
  plays_from_reserve: "brings it out of the reserve",
  prepares_deal: "changes which cards the reserve will land on",
  deals_early: "is best done now, before other moves",
  deals_when_stuck: "is all that is left, as no useful move remains",

  // Only a screen reader, or a replay's caption, gives the rest.
  "label.table": "Card table",
  "label.keys": "Arrow keys choose a card, and Enter moves it.",
  "label.controls": "Game controls",
  "label.reserve": "Reserve",
  "label.deal": "Deal the reserve, {count} cards",
  "label.deal.not_now": "Deal the reserve, {count} cards, not now",
  "label.column": "Column {column}, {hidden} face down, {count} face up",
  "label.column.empty": "Column {column}, empty",
  "label.movable": "{card}, moves to column {columns}",
  "label.or": " or ",
  "label.run": "Run of {suit}: unfinished",
  "label.run.finished": "Run of {suit}: finished",
  "change.moved": "{card} to column {column}.",
  "change.moved.reserve": "{card} to the reserve.",
  "change.flipped": "{card} turned up in column {column}.",
  "change.unflipped": "{card} turned down.",
  "change.dealt": "Dealt {card} to column {column}.",
  "change.undealt": "The reserve is back.",
  "change.cleared": "The run of {suit} left the table.",
  "change.uncleared": "The run of {suit} is back.",
  "change.reset": "The table was laid out again.",
  "change.score": "Score {score}.",
  "change.can_deal": "The reserve can be dealt.",
};

/** In the values, cards and suits are given their names, and columns are counted from 1. */
export function speaker(newest: () => Words): Say {
  function named(values: Values): Record<string, string | number> {
    const { card, onto, suit, column } = values;
    const above = typeof card === "string" && parentOf(card);
    return {
      ...(values as Record<string, string | number>),
      ...(typeof card === "string" && { card: cardName(say, card) }),
      ...(typeof onto === "string" && { onto: cardName(say, onto) }),
      ...(above && { above: cardName(say, above) }),
      ...(typeof suit === "string" && { suit: say(`suit.${suit}`) }),
      ...(typeof column === "number" && { column: column + 1 }),
    };
  }

  const say: Say = (name, values = {}, otherwise = name) => {
    const wordingIn = (words: Words) =>
      (values.case !== undefined && words[`${name}.${values.case}`]) || words[name];
    const wording = wordingIn(newest()) ?? wordingIn(ENGLISH);
    if (wording === undefined) return otherwise;
    const given = named(values);
    if (typeof wording === "function") return wording(given);
    return String(wording).replace(/\{(\w+)\}/g, (_, value) => String(given[value] ?? "?"));
  };
  return say;
}

/** Equal for two sets of words if the labels that are made only once read the same. */
export const labelsIn = (say: Say): string =>
  String(Object.keys(ENGLISH).map((name) => !ENGLISH[name].includes("{") && say(name)));

export const cardName = (say: Say, card: string): string =>
  say("card", { rank: say(`rank.${card[0]}`, {}, card[0]), suit: card[1] });

export function duration(say: Say, ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return say("duration.days", { days: Math.floor(hours / 24) });
  return hours
    ? say("duration.hours", { hours, minutes })
    : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
