// Stepping through a game's versions.
import { endingTold, joined, stepTold } from "../../table/sentences.ts";
import { gamePath, get, getAll } from "../api/http.js";
import { byId, fill, h, tool } from "../dom.js";
import { amendPlace } from "../links.js";
import { complain, toast } from "../notices.js";
import { isForThePage } from "../shortcuts.js";
import { view } from "../table.js";
import { showTitle } from "../title.js";
import { say } from "../words.js";

const STEP_MS = 850;

/** By version, the action that led to it. */
export async function loadSteps(game) {
  const history = await getAll(`${gamePath(game.id)}/history`, { limit: 1000 });
  return new Map(history.map(({ version, action }) => [version, action]));
}

/**
 * `place.at` is the version to start at, paused unless `place.playing`. `place.mark` is the version whose
 * action is pointed out. Returns the function that stops it.
 */
export function replay(app, last, steps, place) {
  const versions = new Map([[last.version, last]]);
  const marked = Number(place.mark);
  const slider = h("input", { type: "range", min: 0, max: last.version, "aria-label": "Step" });
  const start = tool("play", "Play", () => setPlaying(true));
  const halt = tool("pause", "Pause", () => setPlaying(false));
  let playing = "playing" in place || !place.at;
  let wanted, timer;

  async function show(version) {
    clearTimeout(timer);
    const mine = Math.max(0, Math.min(last.version, version));
    wanted = slider.value = mine;
    try {
      if (!versions.has(mine)) versions.set(mine, await get(gamePath(last.id), { version: mine }));
    } catch (problem) {
      if (wanted !== mine) return;
      setPlaying(false);
      return complain(problem);
    }
    if (wanted !== mine) return;
    draw(versions.get(mine));
    if (mine === last.version) setPlaying(false);
    else if (playing) timer = setTimeout(() => show(mine + 1), STEP_MS);
  }

  function draw(game) {
    const { version } = game;
    amendPlace({ at: version, playing: null });
    view.figures.timed = false;
    view.table.show(game);
    view.table.marks.show(version === marked - 1 || version === marked ? steps.get(marked) : null);
    showTitle(game, `Replay ${version}/${last.version}`);
    toast(captionOf(game), "plain", { lasting: true });
  }

  function captionOf(game) {
    if (game.version === marked - 1) return "The marked move comes next. Step forward to see it.";
    if (game.version === 0) return "The cards as they were dealt.";
    return joined(
      stepTold(say, game, steps.get(game.version)?.type),
      game.end_reason && endingTold(say, game),
    );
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

  function stepByKey(event) {
    const version = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: last.version }[event.key];
    if (version === undefined || !isForThePage(event)) return;
    event.preventDefault();
    seek(version);
  }

  slider.addEventListener("input", () => seek(Number(slider.value)));
  addEventListener("keydown", stepByKey, true);
  start.hidden = playing;
  halt.hidden = !playing;
  fill(
    byId("tools"),
    tool("back", "Back", () => seek(wanted - 1)),
    start,
    halt,
    tool("forward", "Forward", () => seek(wanted + 1)),
    slider,
    tool("close", "My game", () => app.go()),
  );
  show(Math.trunc(Number(place.at)) || 0);
  return () => {
    removeEventListener("keydown", stepByKey, true);
    clearTimeout(timer);
    wanted = null;
  };
}
