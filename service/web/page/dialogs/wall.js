// A tournament's or a series' board on the whole screen, for a room to look at. It needs no player.
import { pause } from "../../client/time.ts";
import { get, tournamentPath, unless } from "../api/http.js";
import { fill, h, iconButton, userText } from "../dom.js";
import { currentPlace } from "../links.js";
import { now } from "../time.js";
import { counted, dateName, duration } from "../words.js";
import { boardTable, LONGEST_PAGE, NOBODY, winnersTold } from "./board.js";
import { openDialog } from "./dialog.js";
import { nothing } from "./lists.js";

const POLL_MS = 5000;
const ROW = { width: 29, height: 1.75 }; // in ems
const PRINT = { least: 13, most: 44 }; // in pixels

/** With `period: "month"`, a series shows its current season. Returns the function that takes it down. */
export function openWall({ board: id, period }, onClosed) {
  const { heading, body, close, closed } = openDialog("Board", "wall");
  const [clock, summary] = [h("p", { class: "clock", role: "timer" }), h("p")];
  const trouble = h("p", { class: "problem", role: "alert" });
  const columns = h("div", { class: "columns", role: "group", "aria-label": "Standings", tabindex: 0 });
  const showing = new AbortController();
  const { signal } = showing;
  let contest, page, readAt;

  async function read() {
    const found = await readContest(id, contest);
    const query = { limit: LONGEST_PAGE, period: isSeries(found) ? period : null };
    page = await get(`${(isSeries(found) ? seriesPath : tournamentPath)(id)}/leaderboard`, query);
    [contest, readAt] = [found, now()];
  }

  async function poll() {
    while (!signal.aborted) {
      const wait = pause(POLL_MS, signal);
      const problem = await read().catch((problem) => problem);
      const told = problem ? troubleTold(problem, readAt) : "";
      if (trouble.textContent !== told) fill(trouble, told);
      if (!problem) draw();
      await wait;
    }
  }

  function draw() {
    if (!contest) return;
    fill(heading, userText(contest.name));
    fill(summary, summaryOf(contest, page));
    tick();
    const { items } = page;
    const { count, print, length } = arrange(items.length, columns.clientWidth, columns.clientHeight);
    const part = (_, place) => boardTable("tournament", items.slice(place * length, (place + 1) * length));
    const parts = Array.from({ length: Math.ceil(items.length / length) }, part);
    columns.style.fontSize = `${print}px`;
    columns.style.setProperty("--count", count);
    fill(columns, parts.length > 0 ? parts : nothing(NOBODY));
  }

  const tick = () => fill(clock, contest && timeTold(contest));
  const ticking = setInterval(tick, 1000);
  addEventListener("resize", draw, { signal });

  function takeDown() {
    showing.abort();
    clearInterval(ticking);
    if (document.fullscreenElement) document.exitFullscreen();
    close();
  }

  // Going to another place closes it too.
  closed.then(() => !signal.aborted && currentPlace().board === id && onClosed());
  heading.after(clock);
  if (document.fullscreenEnabled) clock.after(iconButton("screen", "Full screen", toggleFullScreen));
  fill(body, summary, trouble, columns);
  poll();
  return takeDown;
}

const seriesPath = (id) => `/series/${encodeURIComponent(id)}`;
const isSeries = (contest) => "every" in contest;

/** An id does not say which of the two it is, so at first both are tried. */
async function readContest(id, known) {
  if (known) return get((isSeries(known) ? seriesPath : tournamentPath)(id));
  return (await get(tournamentPath(id)).catch(unless(404))) ?? get(seriesPath(id));
}

function troubleTold({ status, message }, readAt) {
  const why = status === 404 ? "There is no such board, or it is only for the players of its site." : message;
  return readAt
    ? `${why} This is the board as it stood at ${new Date(readAt).toLocaleTimeString("en-GB")}.`
    : why;
}

function timeTold(contest) {
  const until = (time) => duration(Date.parse(time) - now());
  if (isSeries(contest)) {
    const { current, next_starts_at: next } = contest;
    if (current) return `No. ${current.edition}: ${until(current.ends_at)} left`;
    return next ? `The next starts in ${until(next)}` : "Ended";
  }
  if (contest.status === "upcoming") return `Starts in ${until(contest.starts_at)}`;
  if (contest.status === "open") return `${until(contest.ends_at)} left`;
  return contest.status === "final" ? "Final" : "Counting the last results";
}

function summaryOf(contest, { items, total, winners, period }) {
  const month = { month: "long", year: "numeric", timeZone: contest.time_zone };
  const span = isSeries(contest) && `${period.start ? dateName(period.start, month) : "All time"}: `;
  const cut = total > items.length ? ` These are the first ${items.length}.` : "";
  const ending = period.final && [" ", winnersTold(items, true)];
  return [span, `${counted(total, "player")}, ${winners} with a win.${cut}`, ending];
}

/**
 * The number of columns that gives the largest print, and their `length` in rows.
 * If not every row fits, the first fill the screen, and the rest go on in more columns below it.
 */
function arrange(rows, width, height) {
  const most = Math.max(1, Math.min(rows, Math.floor(width / (ROW.width * PRINT.least))));
  const ways = Array.from({ length: most }, (_, place) => {
    const count = place + 1;
    const fitting = height / ((Math.ceil(rows / count) + 1) * ROW.height);
    return { count, print: Math.min(PRINT.most, fitting, width / (count * ROW.width)) };
  });
  const { count, print } = ways.reduce((best, way) => (way.print > best.print ? way : best));
  const longest = Math.floor(height / (PRINT.least * ROW.height)) - 1;
  const length = Math.max(1, Math.min(Math.ceil(rows / count), longest));
  return { count, length, print: Math.max(PRINT.least, Math.floor(print)) };
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
