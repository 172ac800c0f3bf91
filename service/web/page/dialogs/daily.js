// The daily deal: a calendar of the player's tries, and each day's leaderboard.
import { catalogue, rulesFrom } from "../api/catalogue.js";
import { getAll } from "../api/http.js";
import { button, fill, h } from "../dom.js";
import { anonymousGames, dealGame, unfinishedGames } from "../modes/own-game.js";
import { isNamed, ME, mayChooseName, me } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { today, untilMidnight } from "../time.js";
import { dateName } from "../words.js";
import { board } from "./board.js";
import { calendar, daysOf } from "./calendar.js";
import { openDialog, panel } from "./dialog.js";
import { dropDown } from "./fields.js";
import { openNaming } from "./naming.js";

export function openDaily(app) {
  const { body, buttons, action, close, closed } = openDialog("Daily deal");
  const [month, leaders] = [panel(), panel()];
  let { variant } = rulesFrom(app.table.game?.rules ?? preferences.new_game);
  let date = today();
  let midnight;

  function playButton(label, play) {
    const playAndClose = async () => {
      await play();
      close();
    };
    return action(label, playAndClose, "primary");
  }

  function offer({ variant, date }, tried, unfinished) {
    const day = date === today() ? "today's deal" : dateName(date);
    const deal = (more) => () =>
      app.start(() => dealGame({ variant, deal: { kind: "daily", date }, ...more }));
    if (unfinished) return playButton(`Resume ${day}`, () => app.resume(unfinished));
    if (tried) return playButton(`Play ${day} again, unranked`, deal({ ranked: false }));
    if (date !== today()) return [note("Past days are for practice."), playButton(`Play ${day}`, deal())];
    // With no date, the server says which day it is, however long this button has been waiting.
    return [firstTryTerms(), playButton(`Play ${day}`, deal({ deal: { kind: "daily" } }))];
  }

  function firstTryTerms() {
    if (isNamed()) return note("Your first try is ranked, and ends at midnight UTC.");
    return [
      note("A try that you start as a guest never reaches the board, even if you choose a name later."),
      mayChooseName() && button("Choose a name", () => openNaming().then(() => show())),
    ];
  }

  async function show(chosen = date) {
    date = chosen;
    const daily = { variant, date };
    const focusWasHere = month.contains(document.activeElement) && document.activeElement.ariaLabel;
    fill(buttons);
    leaders.load(() => board("best_game", `/daily/${date}/leaderboard`, { variant }));
    await month.load(async () => {
      const [tries, unfinished] = await Promise.all([triesInMonthOf(daily), unfinishedGameOf(daily)]);
      const tried = tries.find((one) => one.date === daily.date);
      if (daily.variant === variant && daily.date === date) fill(buttons, offer(daily, tried, unfinished));
      return calendar(daily.date, tries, show);
    });
    if (focusWasHere) month.querySelector(`[aria-label="${focusWasHere}"]`)?.focus();
  }

  function turnOverAtMidnight() {
    const endingDay = today();
    midnight = setTimeout(() => {
      show(date === endingDay ? today() : date);
      turnOverAtMidnight();
    }, untilMidnight());
  }

  const chooseVariant = (id) => {
    variant = id;
    show();
  };
  fill(body, dropDown("Variant", catalogue.variants, variant, chooseVariant), month, leaders);
  show();
  turnOverAtMidnight();
  closed.then(() => clearTimeout(midnight));
}

const note = (text) => h("p", { class: "muted" }, text);

async function triesInMonthOf({ variant, date }) {
  const days = daysOf(date);
  return me() ? await getAll(`${ME}/dailies`, { variant, from: days[0], to: days.at(-1) }) : [];
}

async function unfinishedGameOf({ variant, date }) {
  const games = (await Promise.all([unfinishedGames(), anonymousGames()])).flat();
  const tries = games.filter(({ deal, rules }) => deal.date === date && rules.variant === variant);
  return tries.find((game) => game.ranked) ?? tries[0];
}
