// A finished game's analysis: the chance of winning before each play, as a graph and as a table.
import { svg } from "../../table/dom.ts";
import { analysisOf, hasReview, pastOf, reviewOf } from "../api/reviews.js";
import { button, fill, h } from "../dom.js";
import { actionName, counted, percent } from "../words.js";
import { openDialog } from "./dialog.js";
import { table } from "./lists.js";

/**
 * Resolves to null for a game with no plays. `onPick` is given the play of a point that is pressed.
 * The graph's `plays` are the analysis's, each with its `number`. `marked` resolves once the losing one is known,
 * and `showVersion` points out a replay's place.
 */
export async function graphOf(game, onPick) {
  const [analysis, { games }] = await Promise.all([analysisOf(game), pastOf(game)]);
  // Numbered as the table and the review count moves, so one that was taken back shares its number.
  const numbers = analysis.plays.map(({ version }) => games[version].moves);
  const isKept = (place) =>
    numbers[place] <= game.moves && numbers.slice(place + 1).every((later) => later > numbers[place]);
  const plays = analysis.plays.map((play, place) => ({
    ...play,
    number: numbers[place],
    kept: isKept(place),
  }));
  if (plays.length === 0) return null;
  const readout = h("p", { class: "muted" }, overview(analysis));
  const points = plays.map((play) => pointOf(play, readout, onPick));
  const named = { role: "toolbar", "aria-label": "The chance of winning before each move" };
  const plot = h("div", { class: "plot", ...named }, lineThrough(plays), points);

  function restOn(chosen) {
    for (const point of points) point.tabIndex = point === chosen ? 0 : -1;
  }

  function stepByKey(event) {
    const place = points.indexOf(event.target);
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: points.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    points[next]?.focus();
  }

  function markLoss({ mistake }) {
    const place = plays.findIndex(({ version }) => version === mistake?.version);
    if (place < 0) return;
    plays[place].lost = true;
    points[place].classList.add("lost");
    points[place].ariaLabel = playTold(plays[place]);
    if (!plot.contains(document.activeElement))
      fill(readout, `${overview(analysis)} ✕ marks the losing move.`);
  }

  function showVersion(shown) {
    const next = points[plays.findIndex(({ version }) => version > shown)];
    for (const point of points) point.ariaCurrent = point === next ? "step" : null;
    if (next && !plot.contains(document.activeElement)) restOn(next);
  }

  restOn(points[0]);
  plot.addEventListener("focusin", ({ target }) => restOn(target));
  plot.addEventListener("keydown", stepByKey);
  // The review can take seconds, and the graph is of use without it.
  const marked = hasReview(game) ? reviewOf(game).then(markLoss, () => {}) : Promise.resolve();
  const asTable = button("As a table", () => openTable(plays, analysis));
  return Object.assign(h("div", { class: "graph" }, plot, readout, asTable), { plays, marked, showVersion });
}

export function playTold(play) {
  const { number, win_chance: chance } = play;
  return `Move ${number}: ${playName(play)}. The chance before it was ${percent(chance)}. ${hintTold(play)}`;
}

const playName = ({ action, lost, kept }) =>
  `${actionName(action)}${lost ? ", the losing move" : kept ? "" : ", taken back"}`;

function hintTold({ hint, matched }) {
  if (!hint) return "There was no hint.";
  return matched ? "The hint was the same." : `The hint was: ${actionName(hint)}.`;
}

function pointOf(play, readout, onPick) {
  const tell = () => fill(readout, playTold(play));
  const events = { onclick: () => onPick(play), onfocus: tell, onmousemove: tell };
  const point = h("button", { type: "button", "aria-label": playTold(play), ...events });
  point.style.setProperty("--chance", play.win_chance);
  return point;
}

function lineThrough(plays) {
  const line = plays.map(({ win_chance: chance }, place) => `${place + 0.5},${1 - chance}`).join(" ");
  return svg(
    "svg",
    { viewBox: `0 0 ${plays.length} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polygon", { points: `0.5,1 ${line} ${plays.length - 0.5},1` }),
    svg("polyline", { points: line }),
  );
}

function overview({ plays, truncated }) {
  const which = truncated ? `of the first ${plays.length} moves` : "move";
  return `The chance of winning before each ${which}. Pick a point to see the hint there.`;
}

function openTable(plays, { decisions, matched }) {
  const cellsOf = (play) => [
    play.number,
    playName(play),
    percent(play.win_chance),
    play.matched ? "The same" : play.hint && actionName(play.hint),
  ];
  fill(
    openDialog("Analysis").body,
    h("p", {}, `${matched} of ${counted(decisions, "real choice")} went as the hint would have.`),
    table(
      ["Move", "Played", "Chance", "Hint"],
      plays.map((play) => ({ cells: cellsOf(play) })),
      1,
    ),
    h(
      "p",
      { class: "muted" },
      "A chance is that of winning by following hints, judged from the cards seen by then. The losing move is found with every card known, so the chance may fall only later.",
    ),
  );
}
