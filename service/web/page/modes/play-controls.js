// The buttons for a game in play, and what follows when it ends.
import { pause } from "../../client/time.ts";
import { credentials } from "../api/http.js";
import { dialogsOpened, topDialog } from "../dialogs/dialog.js";
import { openNewGame } from "../dialogs/new-game.js";
import { nextGameButton, openResult } from "../dialogs/result.js";
import { button, byId, fill, tool } from "../dom.js";
import { toast } from "../notices.js";
import { view } from "../table.js";
import { say } from "../words.js";

const CELEBRATION_MS = 2400;

export function addPlayControls(app) {
  const [{ play }, { commands }] = [app, view];
  const tools = {
    new: tool("new", "New", () => openNewGame(app), "N"),
    restart: tool("restart", "Restart", play.restart, "R"),
    resign: tool("resign", "Give up", play.resign, "G"),
    undo: tool("undo", "Undo", commands.undo, "U"),
    redo: tool("redo", "Redo", commands.redo, "Y"),
    hint: tool("hint", "Hint", commands.hint, "H"),
  };
  const offers = {
    over: (game) => [button("Review", () => openResult(app, game)), nextGameButton(app, game)],
    stuck: (game) => [
      game.can_undo && button("Take a move back", commands.undo, "primary"),
      commands.mayAssist && game.moves > 0 && button("Restart", play.restart),
      button("End and review", play.resign),
    ],
    can_finish: () => [button("Finish", commands.finish, "primary")],
    hopeless: (game) =>
      game.can_undo ? [button("Undo", commands.undo), button("Restart", play.restart)] : [],
  };
  view.offer = (situation, game) => (view.play.watching ? [] : (offers[situation]?.(game) ?? []));

  play.addEventListener("change", () => {
    const { game } = play;
    if (!tools.new.isConnected) fill(byId("tools"), Object.values(tools));
    tools.restart.disabled = !commands.mayAssist || !game.moves;
    tools.undo.disabled = !game.can_undo;
    tools.redo.disabled = !game.can_redo;
    tools.hint.disabled = !commands.mayAssist;
    tools.resign.disabled = !commands.accepting;
  });

  play.addEventListener("end", async () => {
    const { current, game } = play;
    const opened = dialogsOpened();
    await view.atRest;
    const { celebration } = view;
    if (celebration) await pause(CELEBRATION_MS);
    if (play.current !== current) return;
    // The player may have gone on by themselves, to the result too.
    if (topDialog() || dialogsOpened() !== opened) return celebration?.remove();
    document.body.classList.toggle("celebrating", Boolean(celebration));
    await openResult(app, game).closed;
    document.body.classList.remove("celebrating");
    celebration?.remove();
  });

  play.addEventListener("rejected", async ({ detail: { problem } }) => {
    if (problem.status === 401 && play.token && play.token === credentials.token())
      return credentials.onRejected();
    if (problem.status === 401) return app.goHome();
    if (problem.status !== 404) return;
    play.close();
    await app.goHome();
    toast(say("game_gone"), "refusal", { lasting: true });
  });

  addEventListener("beforeunload", (event) => play.current?.stored === false && event.preventDefault());
}
