// One leaderboard as a table: more and more of it from the top, and the rows around the player's own.
import { get, getPages } from "../api/http.js";
import { fill, h, userText } from "../dom.js";
import { linkTo } from "../links.js";
import { isNamed, me } from "../player/account.js";
import { counted, duration, percent } from "../words.js";
import { attempts } from "./dialog.js";
import { nothing, table } from "./lists.js";

export const LONGEST_PAGE = 200;
export const NOBODY = "Nobody is on this board yet.";
const STEP = 20;
const AROUND = 5;
const MOST_NAMED = 5;

const COLUMNS = {
  best_game: {
    Score: (row) => (row.won ? "Won" : row.score),
    Moves: (row) => row.moves,
    Time: (row) => duration(row.duration_ms),
  },
  wins: { Wins: (row) => row.wins },
  win_rate: {
    Won: (row) => `${row.wins}/${row.played}`,
    Rate: (row) => percent(row.win_rate),
    "At least": (row) => percent(row.lower_bound),
  },
  tournament: {
    Won: (row) => `${row.wins}/${row.played}`,
    Score: (row) => row.score,
    Moves: (row) => (row.wins ? row.moves : null),
    Time: (row) => (row.wins ? duration(row.duration_ms) : null),
  },
};

const isMine = (row) => row.player.id === me()?.id;

/** `kind` names its columns. With `replays`, a row that rests on one game links to that game's replay. */
export function boardTable(kind, rows, { replays = false } = {}) {
  const nameOf = ({ player, game_id: id }) =>
    id && replays
      ? h("a", { href: linkTo({ replay: id }), title: "Replay this game" }, userText(player.name))
      : userText(player.name);
  const cellsOf = (row) => [row.rank, nameOf(row), ...Object.values(COLUMNS[kind]).map((of) => of(row))];
  const cells = rows.map((row) => ({ mine: isMine(row), cells: cellsOf(row) }));
  return table(["#", "Player", ...Object.keys(COLUMNS[kind])], cells, 1);
}

export async function board(kind, path, query = {}, options = {}) {
  const { line, action } = attempts();
  const [top, count] = [h("div"), h("p", { class: "muted" })];
  const more = action("Show more", showMore);
  let shown = new Map(); // by player, as one who drops down the board may come on two pages

  // It starts from the top each time, or whoever had climbed past the last row shown would be missed.
  async function showMore() {
    const page = await getPages(path, { ...query, limit: LONGEST_PAGE }, shown.size + STEP);
    shown = new Map(page.items.map((row) => [row.player.id, row]));
    fill(top, boardTable(kind, [...shown.values()], options));
    fill(count, counted(page.total, "player"));
    more.hidden = !page.next_cursor;
    return page.total;
  }

  if (!(await showMore())) return nothing(NOBODY);
  const isBelow = isNamed() && !more.hidden && !shown.has(me().id);
  const around = isBelow ? (await get(path, { ...query, around: me().id, limit: AROUND })).items : [];
  return [
    around.length > 0 && [
      h("div", {}, h("h3", {}, "Around you"), boardTable(kind, around, options)),
      h("h3", {}, "From the top"),
    ],
    top,
    line,
    more,
    count,
  ];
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
