// Watching somebody's game as it is played.
import { get } from "../api/http.js";
import { button, byId, fill, tool, userText } from "../dom.js";
import { banner } from "../notices.js";
import { element, view } from "../table.js";
import { showTitle } from "../title.js";

export async function playerName({ player_id: id }) {
  const player = id && (await get(`/players/${id}`));
  return player && !player.guest ? player.name : "a guest";
}

/** Returns the function that stops watching. */
export function watch(app, play, name) {
  let shown;
  function show(standing, ...message) {
    showTitle(play.game, standing);
    // A screen reader reads the banner out whenever it is written.
    if (shown !== standing + play.game.status) banner(...message);
    shown = standing + play.game.status;
  }

  function showStanding() {
    const { id, status, end_reason: ended } = play.game;
    const ending = ["The game is over: ", userText(name), status === "won" ? " won." : " did not win."];
    if (ended)
      show(
        "Over",
        ending,
        button("Replay", () => app.go({ replay: id })),
      );
    else if (play.lagging) show("Reconnecting", "The game may have moved on since this.");
    else show("Live", ["Watching ", userText(name), status === "stuck" ? ", who is stuck." : "."]);
  }

  fill(
    byId("tools"),
    tool("back", "My game", () => app.go()),
  );
  element.play = play;
  showStanding();
  play.addEventListener("change", showStanding);
  play.addEventListener("rejected", () => {
    view.figures.timed = false;
    view.notices.hush();
    show("Gone", "This game can no longer be watched.");
  });
  return () => play.close();
}
