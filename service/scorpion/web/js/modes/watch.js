// Watching somebody's game as it is played.
import { follow } from "../api/events.js";
import { get } from "../api/http.js";
import { button, byId, fill, tool } from "../dom.js";
import { banner, narrate } from "../notices.js";
import { showScoreboard } from "../scoreboard.js";
import { changesTold } from "../words.js";

export async function playerName({ player_id: id }) {
  return id ? (await get(`/players/${id}`)).name : "a guest";
}

/** Returns the function that stops watching. */
export function watch(app, first, name) {
  let shown;

  function show(game) {
    if (game.version <= shown?.version) return;
    shown = game;
    app.table.show(game);
    showScoreboard(game, game.end_reason ? "Over" : "Live");
    narrate(changesTold(game.changes));
    if (!game.end_reason)
      return banner(`Watching ${name}${game.status === "stuck" ? ", who is stuck" : ""}.`);
    const text = `The game is over: ${name} ${game.status === "won" ? "won" : "did not win"}.`;
    banner(
      text,
      button("Replay", () => app.go({ replay: game.id })),
    );
  }

  function showLost() {
    showScoreboard(shown, "Gone", { timed: false });
    banner("This game can no longer be watched.");
  }

  fill(
    byId("tools"),
    tool("back", "My game", () => app.go()),
  );
  show(first);
  return follow(first.id, show, showLost);
}
