// The daily deal: a calendar of the player's tries, and each day's leaderboard.
import { catalogue, rulesFrom } from "../api/catalogue.js";
import { getAll } from "../api/http.js";
import { button, fill, h } from "../dom.js";
import { ME, me } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { today } from "../time.js";
import { dateName } from "../words.js";
import { board } from "./board.js";
import { calendar, daysOf } from "./calendar.js";
import { attempts, openDialog, panel } from "./dialog.js";
import { dropDown } from "./fields.js";

export function openDaily(app) {
  const { body, close } = openDialog("Daily deal");
  const [month, leaders] = [panel(), panel()];
  const { line, attempt } = attempts();
  let { variant } = rulesFrom(preferences.new_game);
  let date = today();

  const start = (more) => () =>
    attempt(async () => {
      await app.start({ variant, deal: { kind: "daily", date }, ...more });
      close();
    });

  function offer(tried) {
    const day = date === today() ? "today's deal" : dateName(date);
    if (!tried?.status) return button(`Play ${day}`, start(), "primary");
    if (["playing", "stuck"].includes(tried.status)) return button(`Resume ${day}`, start(), "primary");
    return button(`Play ${day} again, unranked`, start({ ranked: false }), "primary");
  }

  function terms() {
    if (!me())
      return "One winnable deal a day, the same for everyone. Choose a name under Profile to be ranked.";
    return date === today()
      ? "Your first try is ranked, and ends at midnight UTC."
      : "Past days are for practice.";
  }

  async function show(chosen = date) {
    date = chosen;
    const days = daysOf(date);
    const focusWasHere = month.contains(document.activeElement) && document.activeElement.ariaLabel;
    leaders.load(() => board(`/daily/${date}/leaderboard`, { variant, limit: 10 }));
    await month.load(async () => {
      const tries = me() ? await getAll(`${ME}/dailies`, { variant, from: days[0], to: days.at(-1) }) : [];
      const tried = tries.find((one) => one.date === date);
      return [calendar(date, tries, show), offer(tried), h("p", { class: "muted" }, terms())];
    });
    if (focusWasHere) month.querySelector(`[aria-label="${focusWasHere}"]`)?.focus();
  }

  const chooseVariant = (id) => {
    variant = id;
    show();
  };
  fill(body, dropDown("Variant", catalogue.variants, variant, chooseVariant), month, line, leaders);
  show();
}
