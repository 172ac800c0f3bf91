// One leaderboard as a table: its top rows, and the player's own if that is further down.
import { get } from "../api/http.js";
import { h } from "../dom.js";
import { me } from "../player/account.js";
import { counted, duration, percent } from "../words.js";
import { nothing, table } from "./lists.js";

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
};

/** Given `onReplay`, a row that rests on one game leads to its replay. */
export async function board(path, query, onReplay) {
  const { items, total, metric } = await get(path, query);
  if (!total) return nothing("Nobody is on this board yet.");
  const isMine = (row) => row.player.id === me()?.id;
  if (me() && total > items.length && !items.some(isMine)) {
    items.push(...(await get(path, { ...query, around: me().id, limit: 1 })).items);
  }

  const nameOf = ({ player, game_id: id }) => {
    const onclick = (event) => {
      event.preventDefault();
      onReplay(id);
    };
    const name = h("bdi", {}, player.name);
    return id && onReplay
      ? h("a", { href: `/#replay=${id}`, title: "Replay this game", onclick }, name)
      : name;
  };
  const figures = Object.values(COLUMNS[metric]);
  const rows = items.map((row) => ({
    mine: isMine(row),
    cells: [row.rank, nameOf(row), ...figures.map((of) => of(row))],
  }));
  return [
    table(["#", "Player", ...Object.keys(COLUMNS[metric])], rows, 1),
    h("p", { class: "muted" }, counted(total, "player")),
  ];
}
