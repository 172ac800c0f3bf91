// Stepping through a game's versions, or through the solver's way of winning it.
import { endingTold, joined, stepTold } from "../../table/sentences.ts";
import { pastOf, winningLineOf } from "../api/reviews.js";
import { panel } from "../dialogs/dialog.js";
import { graphOf, playTold } from "../dialogs/graph.js";
import { byId, fill, h, tool } from "../dom.js";
import { amendPlace } from "../links.js";
import { toast } from "../notices.js";
import { isForThePage } from "../shortcuts.js";
import { view } from "../table.js";
import { showTitle } from "../title.js";
import { say } from "../words.js";

const STEP_MS = 850;

/** What `replay` shows: the Games and the actions that led to them, by version. */
export async function loadLine(game, place) {
  if (place.line !== "solver") return pastOf(game);
  const games = await winningLineOf(game);
  if (games.length === 0) throw new Error("There is no winning line to show for that game.");
  return { games, actions: [], bySolver: true };
}

/**
 * `place.at` is the version to start at, paused unless `place.playing`. `place.mark` is the version whose
 * action is pointed out, and `place.hint` the one before which the hint is. Returns the function that stops it.
 */
export function replay(app, { games, actions, bySolver }, place) {
  const last = games.at(-1);
  const slider = h("input", { type: "range", min: 0, max: last.version, "aria-label": "Step" });
  const start = tool("play", "Play", () => setPlaying(true));
  const halt = tool("pause", "Pause", () => setPlaying(false));
  const analysis = panel();
  const marked = Number(place.mark);
  let hinted = Number(place.hint);
  let playing = "playing" in place || !place.at;
  let shown, timer, graph;

  function show(version) {
    clearTimeout(timer);
    shown = slider.value = Math.max(0, Math.min(last.version, version));
    draw(games[shown]);
    if (shown === last.version) setPlaying(false);
    else if (playing) timer = setTimeout(() => show(shown + 1), STEP_MS);
  }

  function draw(game) {
    const { version } = game;
    const picked = version === hinted - 1 && graph?.plays.find((play) => play.version === hinted);
    const pointedOut = version === marked - 1 || version === marked ? actions[marked] : null;
    amendPlace({ at: version, playing: null, hint: hinted || null });
    view.figures.timed = false;
    view.table.show(game);
    view.marks.show(picked ? picked.hint : pointedOut);
    graph?.showVersion(version);
    showTitle(game, `${bySolver ? "Solver's line" : "Replay"} ${version}/${last.version}`);
    toast(picked ? playTold(picked) : captionOf(game), "plain", { lasting: true });
  }

  function captionOf(game) {
    if (game.version === marked - 1) return "The marked move comes next. Step forward to see it.";
    if (game.version === 0)
      return bySolver
        ? "From here the solver wins. It knows the face-down cards."
        : "The cards as they were dealt.";
    return joined(
      bySolver && "Solver:",
      stepTold(say, game, actions[game.version]?.type),
      game.end_reason && endingTold(say, game),
    );
  }

  async function loadGraph() {
    graph = await graphOf(last, ({ version }) => {
      hinted = version;
      seek(version - 1);
    });
    const redraw = () => shown !== null && draw(games[shown]);
    redraw();
    graph?.marked.then(redraw);
    return graph;
  }

  function setPlaying(on) {
    const hadFocus = [start, halt].includes(document.activeElement);
    playing = start.hidden = on;
    halt.hidden = !on;
    if (hadFocus) (on ? halt : start).focus();
    clearTimeout(timer);
    if (on) show(shown === last.version ? 0 : shown + 1);
  }

  function seek(version) {
    setPlaying(false);
    show(version);
  }

  function stepByKey(event) {
    const version = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last.version }[event.key];
    if (version === undefined || !isForThePage(event) || event.target.closest(".plot")) return;
    event.preventDefault();
    seek(version);
  }

  slider.addEventListener("input", () => seek(Number(slider.value)));
  addEventListener("keydown", stepByKey, true);
  start.hidden = playing;
  halt.hidden = !playing;
  fill(
    byId("tools"),
    tool("back", "Back", () => seek(shown - 1)),
    start,
    halt,
    tool("forward", "Forward", () => seek(shown + 1)),
    slider,
    tool("close", "My game", () => app.go()),
  );
  if (last.end_reason && !bySolver) {
    fill(byId("analysis"), analysis);
    analysis.load(loadGraph);
  }
  show(Math.trunc(Number(place.at)) || 0);
  return () => {
    removeEventListener("keydown", stepByKey, true);
    clearTimeout(timer);
    shown = null;
    analysis.remove();
  };
}
