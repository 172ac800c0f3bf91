// One leaderboard as a table: a page at a time from the top, and the rows around the player's own.
import { get } from "../api/http.js";
import { fill, h, userText } from "../dom.js";
import { linkTo } from "../links.js";
import { isNamed, me } from "../player/account.js";
import { counted, duration, percent } from "../words.js";
import { nothing, pager, table } from "./lists.js";

const PAGE = 20;
const AROUND = 5;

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
export async function board(kind, path, query = {}, { replays = false } = {}) {
  const [top, own] = [h("div"), h("div")];
  const shown = new Map(); // by player, as one who drops down the board may come on two pages
  let total;

  function tableOf(rows) {
    const nameOf = ({ player, game_id: id }) =>
      id && replays
        ? h("a", { href: linkTo({ replay: id }), title: "Replay this game" }, userText(player.name))
        : userText(player.name);
    const cellsOf = (row) => [row.rank, nameOf(row), ...Object.values(COLUMNS[kind]).map((of) => of(row))];
    const cells = rows.map((row) => ({ mine: isMine(row), cells: cellsOf(row) }));
    return table(["#", "Player", ...Object.keys(COLUMNS[kind])], cells, 1);
  }

  const more = await pager(path, { ...query, limit: PAGE }, (page) => {
    total = page.total;
    for (const row of page.items) shown.set(row.player.id, row);
    fill(top, tableOf([...shown.values()]));
  });
  if (!total) return nothing("Nobody is on this board yet.");

  if (isNamed() && total > shown.size && !shown.has(me().id)) {
    const { items } = await get(path, { ...query, around: me().id, limit: AROUND });
    if (items.length) fill(own, h("h3", {}, "Around you"), tableOf(items));
  }
  return [
    own.hasChildNodes() && [own, h("h3", {}, "From the top")],
    top,
    more,
    h("p", { class: "muted" }, counted(total, "player")),
  ];
}
