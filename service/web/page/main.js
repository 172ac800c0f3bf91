// Wires the page up and puts a game on the table.
import { isOutage } from "../client/errors.ts";
import { keepFocus } from "../table/focus.ts";
import { loadCatalogue } from "./api/catalogue.js";
import { afterOutage, credentials } from "./api/http.js";
import { App } from "./app.js";
import { openDaily } from "./dialogs/daily.js";
import { closeDialogs, topDialog } from "./dialogs/dialog.js";
import { ignoreStrayPresses } from "./dialogs/double-press.js";
import { openHelp } from "./dialogs/help.js";
import { openLeaderboards } from "./dialogs/leaderboards.js";
import { openNewGame } from "./dialogs/new-game.js";
import { openProfile } from "./dialogs/profile.js";
import { openSettings } from "./dialogs/settings.js";
import { openTournaments } from "./dialogs/tournaments.js";
import { button, byId, fill, tool } from "./dom.js";
import { currentPlace } from "./links.js";
import { addPlayControls } from "./modes/play-controls.js";
import { banner, toast, withUnsent } from "./notices.js";
import { ensurePlayer, isNamed, me, recoverPlayer, signOut, trySyncing } from "./player/account.js";
import { listenToKeys } from "./shortcuts.js";
import { onChangeElsewhere, recall } from "./storage.js";
import { view } from "./table.js";

Object.assign(credentials, { token: () => me()?.token, onRejected: signOut });

/** Resolves to whether the visitor is new here. It waits out any outage. */
async function connect() {
  // A newcomer is about to need a guest. If that fails now, dealing says why.
  const isNewcomer = !me() && !recall("game") && Object.keys(currentPlace()).length === 0;
  try {
    const [isBack] = await Promise.all([
      recoverPlayer(),
      loadCatalogue(),
      isNewcomer ? ensurePlayer().catch(() => {}) : trySyncing(),
    ]);
    return isNewcomer && !isBack;
  } catch (problem) {
    if (!isOutage(problem)) throw problem;
    tellOfFailure(problem);
    return afterOutage().then(connect);
  }
}

async function start() {
  const wasNamed = isNamed();
  const isNewcomer = await connect();
  const isSignedOut = wasNamed && !me();
  const app = new App();
  const help = () => openHelp(app);
  fill(
    byId("menu"),
    tool("daily", "Daily", () => openDaily(app)),
    tool("challenge", "Challenge", () => openTournaments(app)),
    tool("leaders", "Leaders", () => openLeaderboards(app)),
    tool("player", "Profile", () => openProfile(app)),
    tool("settings", "Settings", openSettings),
    tool("help", "Help", help, "?"),
  );
  addPlayControls(app);
  listenToKeys(app, { help, newGame: () => openNewGame(app) });
  ignoreStrayPresses();
  keepFocus(document.body, () => (topDialog() ?? view.cursor).focus({ preventScroll: true }));
  followThePlayer(app);
  addEventListener("hashchange", () => app.followLink());
  await app.followLink(isNewcomer);
  if (isSignedOut) tellSignedOut();
  // On a touch screen, the ring would look like a hint.
  const hasKeys = !matchMedia("(pointer: coarse)").matches;
  if (hasKeys && app.play.accepting && document.activeElement === document.body) view.cursor.focus();
}

const tellSignedOut = () => toast("This device has been signed out.", "refusal", { lasting: true });

/** The player, and their name and settings, can change in another tab or on another device. */
function followThePlayer(app) {
  credentials.onRejected = async () => {
    signOut();
    if (currentPlace().board) return; // it needs no player
    app.play.close();
    await app.goHome();
    tellSignedOut();
  };
  onChangeElsewhere("player", (before) => {
    if (!before || before.id === me()?.id || currentPlace().board) return;
    closeDialogs();
    if (app.play.game?.player_id) app.goHome();
  });
  document.addEventListener("visibilitychange", () => document.hidden || trySyncing());
  let wasOnline = true;
  app.play.addEventListener("change", () => {
    if (app.play.current.online && !wasOnline) trySyncing();
    wasOnline = app.play.current.online;
  });
  addEventListener("online", trySyncing);
}

const tellOfFailure = ({ message }) =>
  banner(
    withUnsent(message),
    button("Try again", () => location.reload()),
  );

start().catch(tellOfFailure);
