// A finished game: its figures, what it earned, the solver's review, and a link to it.
import { timePlayed } from "../../table/figures.ts";
import { act, create, gamePath, get, getAll } from "../api/http.js";
import { button, fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { toast } from "../notices.js";
import { isNamed, ME, me } from "../player/account.js";
import { duration, say } from "../words.js";
import { openDialog, panel } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { achievementRow, rows, totals } from "./lists.js";
import { openNewGame } from "./new-game.js";
import { openTournament } from "./tournament.js";

export function openResult(app, game) {
  const dialog = openDialog(game.status === "won" ? "You won!" : "Game over", "narrow");
  const [review, earned] = [panel(), panel()];
  // A daily or a round keeps its deck back for as long as others can still play it.
  const secret = game.deal.commitment && !game.deal.deck;

  async function reviewed() {
    const found = await get(`${gamePath(game.id)}/review`);
    const { mistake, winning_line: win } = found;
    const showMistake = () => app.go({ replay: game.id, at: mistake.version - 1, mark: mistake.version });
    const ways = [
      mistake && dialog.action("See that move", showMistake),
      win && dialog.action("Watch the win", () => watchWin(app, game, win)),
      win && dialog.action("Try from there", () => tryFrom(app, game, win.version)),
    ];
    return [
      h("p", {}, say(found.summary_code, found.summary_args, found.summary)),
      (mistake || win) && h("div", { class: "buttons centred" }, ways),
    ];
  }

  async function achievements() {
    const all = await getAll(`${ME}/achievements`);
    const fresh = all.filter((achievement) => achievement.game_id === game.id);
    return fresh.length > 0 && rows(fresh.map((achievement) => achievementRow(achievement, true)));
  }

  fill(
    dialog.body,
    totals({ Score: game.score, Moves: game.moves, Time: duration(timePlayed(game)) }),
    earned,
    review,
    linkToCopy("Link to this game's replay", linkTo({ replay: game.id })),
    secret && h("p", {}, `The review, and this link for others, open ${whenPublic(game)}.`),
    !isNamed() && h("p", { class: "muted" }, "Choose a name under Profile to join the leaderboards."),
  );
  const replay = button("Replay", () => app.go({ replay: game.id }));
  fill(dialog.buttons, replay, nextGameButton(app, game, dialog.close)).lastChild.focus();
  if (game.status !== "won" && !secret) review.load(reviewed);
  if (game.ranked && me()) earned.load(achievements);
  return dialog;
}

/** What comes after a finished game. `first` runs before that opens. */
export function nextGameButton(app, { deal }, first = () => {}) {
  const inTournament = deal.kind === "tournament";
  const onclick = () => {
    first();
    if (inTournament) openTournament(app, deal.id);
    else openNewGame(app);
  };
  return button(inTournament ? "Back to the tournament" : "New game", onclick, "primary");
}

const whenPublic = ({ deal }) => (deal.kind === "daily" ? "at midnight UTC" : "when the tournament is over");

async function watchWin(app, game, { version, actions }) {
  // Anonymous, so that the solver's win stays out of the player's list of games.
  const copy = await act(`${gamePath(game.id)}/copy`, { version }, { token: null });
  await act(`${gamePath(copy.id)}/actions`, { actions });
  await app.go({ replay: copy.id, at: copy.version, playing: 1 });
}

async function tryFrom(app, game, version) {
  if (!(await app.start(() => create(`${gamePath(game.id)}/copy`, { version })))) return;
  toast("This is a copy, for practice.", "plain", { buttons: [button("Go back", () => history.back())] });
}
