// A finished game: why it ended, its figures, what it earned, its graph, the solver's review, and a link to it.
import { isCompetitive } from "../../client/rules.ts";
import { now } from "../../client/time.ts";
import { Identity } from "../../table/identity.ts";
import { orderOf } from "../../table/order.ts";
import { resultPanel } from "../../table/panels.ts";
import { stageOf } from "../../table/stage.ts";
import { readStanding } from "../../table/standing.ts";
import { create, credentials, gamePath, getAll } from "../api/http.js";
import { hasReview, isSecret, reviewOf } from "../api/reviews.js";
import { button, fill, h } from "../dom.js";
import { linkTo, ROOT } from "../links.js";
import { dealGame, gameLike } from "../modes/own-game.js";
import { complain, toast } from "../notices.js";
import { chooseName, ME, mayChooseName, me } from "../player/account.js";
import { say } from "../words.js";
import { attempts, openDialog, panel } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { graphOf } from "./graph.js";
import { achievementRow, rows } from "./lists.js";
import { openNewGame } from "./new-game.js";
import { openTournament } from "./tournament.js";

export function openResult(app, game) {
  const won = game.status === "won";
  const dialog = openDialog(won ? "You won!" : "Game over");
  const [summary, review, earned, graph] = [h("div"), panel(), panel(), panel()];
  const showing = new AbortController();
  const replay = (place) => app.go({ replay: game.id, ...place });

  /** What the game itself says shows at once, and stays if the rank cannot be had. */
  async function summarise() {
    const draw = (said) => {
      const result = { ...stageOf(said, now()), offersName: mayChooseName() };
      if (result.state === "result") fill(summary, resultPanel(say, result, { name }));
    };
    draw({ game });
    if (!isCompetitive(game)) return;
    const who = new Identity({ server: ROOT, token: credentials.token }, showing.signal);
    await readStanding(who, orderOf(game), { game }).then(draw, () => {});
  }

  async function name(text) {
    await chooseName(text);
    await summarise();
  }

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
    summary,
    earned,
    review,
    graph,
    linkToCopy("Link to this game's replay", linkTo({ replay: game.id })),
    isSecret(game) && h("p", {}, `The review, and this link for others, open ${whenPublic(game)}.`),
  );
  fill(
    dialog.buttons,
    button("Replay", () => replay()),
    game.deal.kind !== "tournament" && button("New game", chooseNext),
    nextGameButton(app, game, dialog),
  ).lastChild.focus();
  summarise();
  dialog.closed.then(() => showing.abort());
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

const whenPublic = ({ deal }) =>
  deal.kind === "daily" ? "when its day is over everywhere" : "a minute after the tournament ends";

async function tryFrom(app, game, version) {
  if (!(await app.start(() => create(`${gamePath(game.id)}/copy`, { version })))) return;
  toast("This is a copy, for practice.", "plain", { buttons: [button("Go back", () => history.back())] });
}
