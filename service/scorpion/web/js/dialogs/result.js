// A finished game: its figures, what it earned, and the solver's review.
import { act, gamePath, get, getAll } from "../api/http.js";
import { button, fill, h } from "../dom.js";
import { ME, me } from "../player/account.js";
import { timePlayed } from "../time.js";
import { duration } from "../words.js";
import { attempts, openDialog, panel } from "./dialog.js";
import { achievementRow, rows, totals } from "./lists.js";
import { openNewGame } from "./new-game.js";

export function openResult(app, game) {
  const dialog = openDialog(game.status === "won" ? "You won!" : "Game over", "narrow");
  const [review, earned] = [panel(), panel()];
  const { line, attempt } = attempts();
  const leaveTo = (next) => () =>
    attempt(async () => {
      await next();
      dialog.close();
    });

  async function reviewed() {
    const { summary, mistake, winning_line: win } = await get(`${gamePath(game.id)}/review`);
    const showMistake = () => app.go({ replay: game.id, at: mistake.version - 1 });
    // Anonymous, so that practice stays out of the player's list of games.
    const newCopy = () => act(`${gamePath(game.id)}/copy`, { version: win.version }, { token: null });
    const showWin = async () => {
      const copy = await newCopy();
      await act(`${gamePath(copy.id)}/actions`, { actions: win.actions });
      await app.go({ replay: copy.id, at: copy.version, playing: 1 });
    };
    const playOn = async () => {
      const copy = await newCopy();
      if (!app.play.accepting || !app.play.game.ranked) return app.resume(copy);
      throw new Error("Finish your ranked game first.");
    };
    const ways = [
      mistake && button("See that move", leaveTo(showMistake)),
      win && [button("Watch the win", leaveTo(showWin)), button("Try from there", leaveTo(playOn))],
    ];
    return [h("p", {}, summary), (mistake || win) && h("div", { class: "buttons centred" }, ways)];
  }

  async function achievements() {
    const all = await getAll(`${ME}/achievements`);
    const fresh = all.filter((achievement) => achievement.game_id === game.id);
    return fresh.length > 0 && rows(fresh.map((achievement) => achievementRow(achievement, true)));
  }

  const newGame = () => {
    dialog.close();
    openNewGame(app);
  };
  const next = button("New game", newGame, "primary");
  fill(
    dialog.body,
    totals({ Score: game.score, Moves: game.moves, Time: duration(timePlayed(game)) }),
    earned,
    review,
    !me() &&
      h("p", { class: "muted" }, "Choose a name under Profile to keep statistics and join the leaderboards."),
    line,
    h(
      "div",
      { class: "buttons" },
      button(
        "Replay",
        leaveTo(() => app.go({ replay: game.id })),
      ),
      next,
    ),
  );
  next.focus();
  // Today's daily has no review yet, which is no fault.
  const waiting = (problem) =>
    problem.code === "deal_is_secret" ? h("p", {}, problem.message) : Promise.reject(problem);
  if (game.status !== "won") review.load(() => reviewed().catch(waiting));
  if (game.ranked && me()) earned.load(achievements);
  return dialog;
}
