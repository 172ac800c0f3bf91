// A finished game: why it ended, its figures, what it earned, its graph, the solver's review, and a link to it.
import { timePlayed } from "../../table/figures.ts";
import { endingTold } from "../../table/sentences.ts";
import { create, gamePath, getAll } from "../api/http.js";
import { hasReview, isSecret, reviewOf } from "../api/reviews.js";
import { button, fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { dealGame, gameLike } from "../modes/own-game.js";
import { complain, toast } from "../notices.js";
import { ME, mayChooseName, me } from "../player/account.js";
import { duration, say } from "../words.js";
import { attempts, openDialog, panel } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { graphOf } from "./graph.js";
import { achievementRow, rows, totals } from "./lists.js";
import { openNewGame } from "./new-game.js";
import { openTournament } from "./tournament.js";

export function openResult(app, game) {
  const won = game.status === "won";
  const dialog = openDialog(won ? "You won!" : "Game over");
  const [review, earned, graph] = [panel(), panel(), panel()];
  const replay = (place) => app.go({ replay: game.id, ...place });

  async function reviewed() {
    const found = await reviewOf(game);
    const { mistake, winning_line: win } = found;
    const ways = [
      mistake &&
        dialog.action("See that move", () => replay({ at: mistake.version - 1, mark: mistake.version })),
      win && dialog.action("Watch the win", () => replay({ line: "solver" })),
      win && dialog.action("Try from there", () => tryFrom(app, game, win.version)),
    ];
    return [
      h("p", {}, say(found.summary_code, found.summary_args, found.summary)),
      (mistake || win) && h("div", { class: "buttons centred" }, ways),
      win && h("p", { class: "muted" }, "That win is the solver's line, found with every card known."),
    ];
  }

  async function achievements() {
    const all = await getAll(`${ME}/achievements`);
    const fresh = all.filter((achievement) => achievement.game_id === game.id);
    return fresh.length > 0 && rows(fresh.map((achievement) => achievementRow(achievement, true)));
  }

  function chooseNext() {
    dialog.close();
    openNewGame(app);
  }

  fill(
    dialog.body,
    !won && h("p", {}, endingTold(say, game)),
    totals({ Score: game.score, Moves: game.moves, Time: duration(timePlayed(game)) }),
    earned,
    review,
    graph,
    linkToCopy("Link to this game's replay", linkTo({ replay: game.id })),
    isSecret(game) && h("p", {}, `The review, and this link for others, open ${whenPublic(game)}.`),
    mayChooseName() && h("p", { class: "muted" }, whatANameGives(game)),
  );
  fill(
    dialog.buttons,
    button("Replay", () => replay()),
    game.deal.kind !== "tournament" && button("New game", chooseNext),
    nextGameButton(app, game, dialog),
  ).lastChild.focus();
  if (hasReview(game)) review.load(reviewed);
  graph.load(() => graphOf(game, ({ version }) => replay({ at: version - 1, hint: version })));
  if (game.ranked && me()) earned.load(achievements);
  return dialog;
}

/** What comes after a finished game, in one press: its tournament, or a game like it. It may be in a `dialog`. */
export function nextGameButton(app, game, dialog) {
  if (game.deal.kind === "tournament") {
    const goBack = () => {
      dialog?.close();
      openTournament(app, game.deal.id);
    };
    return button("Back to the tournament", goBack, "primary");
  }
  const deal = () => app.start(() => dealGame(gameLike(game)));
  return dialog
    ? dialog.action("Next game", deal, "primary")
    : attempts().action("Next game", () => deal().catch(complain), "primary");
}

const whatANameGives = ({ deal }) =>
  deal.kind === "daily"
    ? "A guest's daily never reaches its board. Choose a name under Profile before you start the next one."
    : "Choose a name under Profile to join the leaderboards.";

const whenPublic = ({ deal }) =>
  deal.kind === "daily" ? "at midnight UTC" : "a minute after the tournament ends";

async function tryFrom(app, game, version) {
  if (!(await app.start(() => create(`${gamePath(game.id)}/copy`, { version })))) return;
  toast("This is a copy, for practice.", "plain", { buttons: [button("Go back", () => history.back())] });
}
