// The player's own pages.
import { fill, userText } from "../dom.js";
import { isNamed, me } from "../player/account.js";
import { accountPage } from "./account.js";
import { openDialog, panel } from "./dialog.js";
import { choices, named } from "./fields.js";
import { achievementsPage, gamesPage, statisticsPage } from "./records.js";

const PAGES = {
  Statistics: statisticsPage,
  Awards: achievementsPage,
  Games: gamesPage,
  Account: accountPage,
};

export function openProfile(app) {
  const { body, close } = openDialog(userText(me()?.name ?? "Guest"), "wide");
  const page = panel();
  const show = (name) => page.load(() => PAGES[name]({ app, close }));
  const tabs = named(Object.fromEntries(Object.keys(PAGES).map((name) => [name, name])));
  const first = isNamed() ? "Statistics" : "Account";
  fill(body, me() && choices("Page", tabs, first, show, { unlabelled: true }), page);
  show(first);
}
