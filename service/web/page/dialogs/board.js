// The page's boards, which are <scorpion-board>s.
import { ScorpionBoard } from "../../table/board.ts";
import { credentials } from "../api/http.js";
import { userText } from "../dom.js";
import { linkTo, ROOT } from "../links.js";

const MOST_NAMED = 5;

/** With `replays`, a row that rests on one game links to that game's replay. */
export function board(attributes, { replays = false } = {}) {
  const element = Object.assign(new ScorpionBoard(), { token: () => credentials.token() });
  if (replays) element.linkOf = ({ game_id: id }) => id && linkTo({ replay: id });
  for (const [name, value] of Object.entries({ server: ROOT, limit: 20, ...attributes }))
    if (value) element.setAttribute(name.replace("_", "-"), value);
  return element;
}

/** Who heads these rows of a board that has closed. */
export function winnersTold(rows, isFinal) {
  const first = rows.filter(({ rank }) => rank === rows[0].rank);
  if (first.length === 0) return "Nobody played.";
  const names = first
    .slice(0, MOST_NAMED)
    .map(({ player }, place) => [place > 0 && ", ", userText(player.name)]);
  const title =
    first.length > 1 ? `Joint ${isFinal ? "winners" : "leaders"}: ` : isFinal ? "Winner: " : "Leader: ";
  return [title, names, first.length > MOST_NAMED && " and others", "."];
}
