// The daily deal: a calendar of the player's tries, and each day's leaderboard.
import { now } from "../../client/time.ts";
import { ofToday, turnsAt } from "../../table/daily.ts";
import { catalogue, rulesFrom } from "../api/catalogue.js";
import { get, getAll } from "../api/http.js";
import { fill, h } from "../dom.js";
import { anonymousGames, dealGame, unfinishedGames } from "../modes/own-game.js";
import { ME, me } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { dateName, momentName } from "../words.js";
import { board } from "./board.js";
import { calendar, daysOf } from "./calendar.js";
import { openDialog, panel } from "./dialog.js";
import { dropDown } from "./fields.js";

export function openDaily(app) {
  const { body, buttons, action, close, closed } = openDialog("Daily deal");
  const [month, leaders] = [panel(), h("div")];
  let { variant } = rulesFrom(app.table.game?.rules ?? preferences.new_game);
  let chosen, today;

  function playButton(label, play) {
    const playAndClose = async () => {
      await play();
      close();
    };
    return action(label, playAndClose, "primary");
  }

  function offer({ date, rules: { variant }, ends_at: end }, tried, unfinished) {
    const day = date === today.date ? "today's deal" : dateName(date);
    const deal = (more) => () =>
      app.start(() => dealGame({ variant, deal: { kind: "daily", date }, ...more }));
    if (unfinished) return playButton(`Resume ${day}`, () => app.resume(unfinished));
    if (tried) return playButton(`Play ${day} again, unranked`, deal({ ranked: false }));
    const isOpen = now() < Date.parse(end);
    const terms = isOpen
      ? `Your first try is ranked, and ends ${momentName(end)}.`
      : "Past days are for practice.";
    return [note(terms), playButton(`Play ${day}`, deal())];
  }

  /** Without a date, today's. */
  async function show(date) {
    const asked = { variant, date };
    chosen = asked;
    const focusWasHere = month.contains(document.activeElement) && document.activeElement.ariaLabel;
    fill(buttons);
    fill(leaders, board({ deal: "daily", ...asked }));
    await month.load(async () => {
      const read = (day) => get(`/daily/${day}`, { variant: asked.variant });
      const [current, other] = await Promise.all([
        ofToday(read, (found) => found.ends_at),
        date && read(date),
      ]);
      const daily = other ?? current;
      const [tries, unfinished] = await Promise.all([triesInMonthOf(daily), unfinishedGameOf(daily)]);
      today = current;
      if (chosen === asked)
        fill(
          buttons,
          offer(
            daily,
            tries.find((one) => one.date === daily.date),
            unfinished,
          ),
        );
      return calendar(daily.date, current.date, tries, (day) => show(day === current.date ? undefined : day));
    });
    if (focusWasHere) month.querySelector(`[aria-label="${focusWasHere}"]`)?.focus();
  }

  function turnOverIfDue() {
    if (!today || now() < turnsAt(today)) return;
    today = null;
    show(chosen.date);
  }

  const chooseVariant = (id) => {
    variant = id;
    show(chosen.date);
  };
  fill(body, dropDown("Variant", catalogue.variants, variant, chooseVariant), month, leaders);
  show();
  const ticking = setInterval(turnOverIfDue, 1000);
  closed.then(() => clearInterval(ticking));
}

const note = (text) => h("p", { class: "muted" }, text);

async function triesInMonthOf({ rules: { variant }, date }) {
  const days = daysOf(date);
  return me() ? await getAll(`${ME}/dailies`, { variant, from: days[0], to: days.at(-1) }) : [];
}

async function unfinishedGameOf({ rules: { variant }, date }) {
  const games = (await Promise.all([unfinishedGames(), anonymousGames()])).flat();
  const tries = games.filter(({ deal, rules }) => deal.date === date && rules.variant === variant);
  return tries.find((game) => game.ranked) ?? tries[0];
}
