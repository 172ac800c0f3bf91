// The player's statistics, achievements and games.

import { catalogue, variantName } from "../api/catalogue.js";
import { get, getAll } from "../api/http.js";
import { button, h } from "../dom.js";
import { linkTo } from "../links.js";
import { anonymousGames } from "../modes/own-game.js";
import { ME } from "../player/account.js";
import { counted, dealName, duration, momentName, outcome, percent, standingOf } from "../words.js";
import { attempts } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { achievementRow, nothing, pager, row, rows, table, totals } from "./lists.js";
import { openResult } from "./result.js";

export async function statisticsPage() {
  const stats = await get(`${ME}/stats`);
  const byVariant = catalogue.variants.map(({ id, name }) => {
    const { played, wins, win_rate: rate, best_score: best } = stats.variants[id];
    return { cells: [name, played, wins, played ? percent(rate) : null, best] };
  });
  return [
    totals({
      Played: stats.played,
      Won: stats.wins,
      "Win rate": stats.played ? percent(stats.win_rate) : null,
      Streak: stats.current_streak,
      "Best streak": stats.best_streak,
      "Best score": stats.best_score,
    }),
    stats.wins > 0 &&
      h(
        "p",
        {},
        `Fastest win: ${duration(stats.fastest_win_ms)}. Shortest win: ${counted(stats.fewest_moves, "move")}.`,
      ),
    table(["Variant", "Played", "Won", "Rate", "Best"], byVariant),
    h("p", { class: "muted" }, "Only ranked games count, each from the moment it is dealt."),
  ];
}

export async function achievementsPage() {
  const [all, earned] = await Promise.all([getAll("/achievements"), getAll(`${ME}/achievements`)]);
  const has = ({ id }) => earned.some((one) => one.id === id);
  const ordered = [...all.filter(has), ...all.filter((one) => !has(one))];
  return [
    h("p", { class: "muted" }, `${earned.length} of ${all.length} achievements, earned in ranked games.`),
    rows(ordered.map((achievement) => achievementRow(achievement, has(achievement)))),
  ];
}

export async function gamesPage({ app, close }) {
  const { line, action } = attempts();

  function gameRow(game) {
    const resume = async () => (await app.resume(game)) && close();
    const facts = [
      dealName(game),
      standingOf(game)?.toLowerCase(),
      counted(game.moves, "move"),
      counted(game.score, "point"),
      `${game.version > 0 ? "played" : "dealt"} ${momentName(game.acted_at)}`,
    ];
    return row(
      `${variantName(game)}: ${game.id === app.play.game?.id && !game.end_reason ? "On the table" : outcome(game)}`,
      facts.filter(Boolean).join(" · "),
      game.end_reason ? button("Review", () => openResult(app, game)) : action("Resume", resume),
    );
  }

  const list = rows((await anonymousGames()).map(gameRow));
  const more = await pager(`${ME}/games`, {}, ({ items }) => list.append(...items.map(gameRow)));
  // An anonymous game has no such link, as its id is the right to play it. A daily and a round are secret.
  const { game, accepting } = app.play;
  const watchable = accepting && game.player_id && !["daily", "tournament"].includes(game.deal.kind);
  return [
    watchable && linkToCopy("Link to watch this game live", linkTo({ watch: game.id })),
    line,
    list.hasChildNodes() ? list : nothing("The games that you start will be here."),
    more,
  ];
}
