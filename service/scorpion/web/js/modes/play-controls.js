// The buttons for a game in play, and the banner that says when it is stuck or over.
import { connection } from "../api/connection.js";
import { openNewGame } from "../dialogs/new-game.js";
import { nextGameButton, openResult } from "../dialogs/result.js";
import { button, byId, fill, tool } from "../dom.js";
import { banner, toast } from "../notices.js";
import { motionIsReduced } from "../player/preferences.js";
import { CELEBRATION_MS, celebrate } from "../table/celebration.js";
import { pause } from "../time.js";

export function addPlayControls(app) {
  const { play, table } = app;
  const newGame = () => openNewGame(app);
  const tools = {
    new: tool("new", "New", newGame, "N"),
    restart: tool("restart", "Restart", play.restart, "R"),
    resign: tool("resign", "Give up", play.resign, "G"),
    undo: tool("undo", "Undo", play.undo, "U"),
    redo: tool("redo", "Redo", play.redo, "Y"),
    hint: tool("hint", "Hint", play.hint, "H"),
  };

  play.addEventListener("game", () => {
    const { game, accepting } = play;
    if (!tools.new.isConnected) fill(byId("tools"), Object.values(tools));
    tools.restart.disabled = !play.mayAssist || !game.moves;
    tools.undo.disabled = !game.can_undo;
    tools.redo.disabled = !game.can_redo;
    tools.hint.disabled = !play.mayAssist;
    tools.resign.disabled = !accepting;
    showStanding(game);
  });

  play.addEventListener("end", async () => {
    const { game } = play;
    if (game.status !== "won" || motionIsReduced()) return openResult(app, game);
    const stop = celebrate(table);
    app.addEventListener("leave", stop, { once: true });
    await pause(CELEBRATION_MS);
    if (play.game === game) await openResult(app, game).closed;
    stop();
  });

  play.addEventListener("gone", async () => {
    play.close();
    await app.goHome();
    toast("That game has expired or been deleted.", "refusal", { lasting: true });
  });

  // A card that was dropped on a column would hang there, over others, for as long as its move waits.
  connection.addEventListener("change", () => play.sending && table.redraw());
  addEventListener("beforeunload", (event) => play.sending && connection.offline && event.preventDefault());

  function showStanding(game) {
    if (game.end_reason) {
      const text = game.status === "won" ? "You won this game." : "This game is over.";
      return banner(
        text,
        button("Review", () => openResult(app, game)),
        nextGameButton(app, game),
      );
    }
    if (game.status === "stuck") {
      const undo = game.can_undo && button("Take a move back", play.undo, "primary");
      return banner("Stuck: no useful move remains.", undo, button("End and review", play.resign));
    }
    const onlyTheDeal = game.reserve.can_deal && game.legal_moves.every((move) => move.idle);
    banner(onlyTheDeal && "No useful move remains. Deal the reserve.");
  }
}
