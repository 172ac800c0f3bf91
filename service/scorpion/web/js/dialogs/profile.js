// The player's own pages.
import { fill } from "../dom.js";
import { me } from "../player/account.js";
import { accountPage } from "./account.js";
import { openDialog, panel } from "./dialog.js";
import { choices, named } from "./fields.js";
import { achievementsPage, gamesPage, statisticsPage } from "./records.js";
import { openSignUp } from "./sign-up.js";

const PAGES = {
  Statistics: statisticsPage,
  Awards: achievementsPage,
  Games: gamesPage,
  Account: accountPage,
};

export function openProfile(app) {
  if (!me()) return openSignUp(app);
  const { body, close } = openDialog(me().name, "wide");
  const page = panel();
  const show = (name) => page.load(() => PAGES[name]({ app, close }));
  const tabs = named(Object.fromEntries(Object.keys(PAGES).map((name) => [name, name])));
  fill(body, choices("Page", tabs, "Statistics", show, { unlabelled: true }), page);
  show("Statistics");
}
