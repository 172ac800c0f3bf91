// A tournament's or a series' board on the whole screen, for a room to look at. It needs no player.
import { now, pause } from "../../client/time.ts";
import { joined, problemTold } from "../../table/sentences.ts";
import { get, tournamentPath, unless } from "../api/http.js";
import { fill, h, iconButton, userText } from "../dom.js";
import { currentPlace } from "../links.js";
import { counted, dateName, duration, say } from "../words.js";
import { board, winnersTold } from "./board.js";
import { openDialog } from "./dialog.js";

const POLL_MS = 5000;
const MOST_ROWS = 200;
const NO_SUCH_BOARD = "There is no such board, or it is only for the players of its site.";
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
  let contest, standings, readAt, lastPage;

  async function read() {
    contest = await readContest(id, contest);
    fill(heading, userText(contest.name));
    tick();
    if (standings) return standings.refresh();
    const which = isSeries(contest) ? { series: id, period } : { tournament: id };
    standings = Object.assign(board({ ...which, limit: MOST_ROWS }), { arrange: inColumns });
    standings.addEventListener("scorpion-error", ({ detail }) => tell(problemTold(say, detail.problem)));
    fill(columns, standings);
  }

  async function poll() {
    while (!signal.aborted) {
      const wait = pause(POLL_MS, signal);
      await read().catch(({ status, message }) => tell(status === 404 ? NO_SUCH_BOARD : message));
      await wait;
    }
  }

  function tell(why) {
    const stood =
      readAt && `This is the board as it stood at ${new Date(readAt).toLocaleTimeString("en-GB")}.`;
    const told = why && joined(why, stood);
    if (trouble.textContent !== told) fill(trouble, told);
  }

  function inColumns(page) {
    if (page !== lastPage) {
      [lastPage, readAt] = [page, now()];
      tell("");
    }
    fill(summary, summaryOf(contest, page));
    const { items } = page;
    const { count, print, length } = arrange(items.length, columns.clientWidth, columns.clientHeight);
    columns.style.fontSize = `${print}px`;
    columns.style.setProperty("--count", count);
    const part = (_, place) => items.slice(place * length, (place + 1) * length);
    return Array.from({ length: Math.ceil(items.length / length) }, part);
  }

  const tick = () => fill(clock, contest && timeTold(contest));
  const ticking = setInterval(tick, 1000);
  addEventListener("resize", () => standings?.reword(), { signal });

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
