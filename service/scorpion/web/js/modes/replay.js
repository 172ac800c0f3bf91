// Stepping through a game's versions.
import { gamePath, get } from "../api/http.js";
import { byId, fill, h, tool } from "../dom.js";
import { complain, narrate } from "../notices.js";
import { showScoreboard } from "../scoreboard.js";
import { changesTold } from "../words.js";

const STEP_MS = 850;

/** Starts at version `from`, and returns the function that stops it. */
export function replay(app, last, from, { playing }) {
  const versions = new Map([[last.version, last]]);
  const slider = h("input", { type: "range", min: 0, max: last.version, "aria-label": "Step" });
  const start = tool("play", "Play", () => setPlaying(true));
  const halt = tool("pause", "Pause", () => setPlaying(false));
  let wanted, timer;

  async function show(version) {
    clearTimeout(timer);
    const mine = Math.max(0, Math.min(last.version, version));
    wanted = slider.value = mine;
    try {
      if (!versions.has(mine)) versions.set(mine, await get(gamePath(last.id), { version: mine }));
    } catch (problem) {
      setPlaying(false);
      return complain(problem);
    }
    if (wanted !== mine) return;
    const game = versions.get(mine);
    app.table.show(game);
    showScoreboard(game, `Replay ${mine}/${last.version}`, { timed: false });
    narrate(changesTold(game.changes));
    if (mine === last.version) setPlaying(false);
    else if (playing) timer = setTimeout(() => show(mine + 1), STEP_MS);
  }

  function setPlaying(on) {
    const hadFocus = [start, halt].includes(document.activeElement);
    playing = start.hidden = on;
    halt.hidden = !on;
    if (hadFocus) (on ? halt : start).focus();
    clearTimeout(timer);
    if (on) show(wanted === last.version ? 0 : wanted + 1);
  }

  function seek(version) {
    setPlaying(false);
    show(version);
  }

  slider.addEventListener("input", () => seek(Number(slider.value)));
  start.hidden = playing;
  halt.hidden = !playing;
  const [back, forward] = [
    tool("back", "Back", () => seek(wanted - 1)),
    tool("forward", "Forward", () => seek(wanted + 1)),
  ];
  fill(
    byId("tools"),
    back,
    start,
    halt,
    forward,
    slider,
    tool("close", "My game", () => app.go()),
  );
  show(from);
  return () => {
    clearTimeout(timer);
    wanted = null;
  };
}
