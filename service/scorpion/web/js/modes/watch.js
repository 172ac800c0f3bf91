// Watching somebody's game as it is played.
import { follow } from "../api/events.js";
import { get } from "../api/http.js";
import { button, byId, fill, tool, userText } from "../dom.js";
import { progressTold } from "../narration.js";
import { banner, narrate } from "../notices.js";
import { showScoreboard } from "../scoreboard.js";

export async function playerName({ player_id: id }) {
  const player = id && (await get(`/players/${id}`));
  return player && !player.guest ? player.name : "a guest";
}

/** Returns the function that stops watching. */
export function watch(app, first, name) {
  let shown = first;

  function receive(game) {
    if (game.version > shown.version) {
      narrate(progressTold(shown, game));
      shown = game;
      app.table.show(game);
    }
    showStanding();
  }

  function showStanding() {
    showScoreboard(shown, shown.end_reason ? "Over" : "Live");
    if (!shown.end_reason)
      return banner(["Watching ", userText(name), shown.status === "stuck" ? ", who is stuck." : "."]);
    banner(
      ["The game is over: ", userText(name), shown.status === "won" ? " won." : " did not win."],
      button("Replay", () => app.go({ replay: shown.id })),
    );
  }

  function showNotLive(standing, text) {
    showScoreboard(shown, standing, { timed: false });
    banner(text);
  }

  fill(
    byId("tools"),
    tool("back", "My game", () => app.go()),
  );
  app.table.show(first);
  showStanding();
  if (first.end_reason) return () => {};
  return follow(first.id, {
    onGame: receive,
    onBreak: () => showNotLive("Reconnecting", "The game may have moved on since this."),
    onLost: () => showNotLive("Gone", "This game can no longer be watched."),
  });
}
