// Wires the page up and puts a game on the table.
import { loadCatalogue } from "./api/catalogue.js";
import { connection } from "./api/connection.js";
import { credentials } from "./api/http.js";
import { App } from "./app.js";
import { openDaily } from "./dialogs/daily.js";
import { closeDialogs } from "./dialogs/dialog.js";
import { ignoreStrayPresses } from "./dialogs/double-press.js";
import { openHelp } from "./dialogs/help.js";
import { openLeaderboards } from "./dialogs/leaderboards.js";
import { openNewGame } from "./dialogs/new-game.js";
import { openProfile } from "./dialogs/profile.js";
import { openSettings } from "./dialogs/settings.js";
import { openTournaments } from "./dialogs/tournaments.js";
import { button, byId, fill, tool } from "./dom.js";
import { keepFocus } from "./focus.js";
import { addPlayControls } from "./modes/play-controls.js";
import { banner, toast } from "./notices.js";
import { me, signOut, trySyncing } from "./player/account.js";
import { listenToKeys } from "./shortcuts.js";
import { onChangeElsewhere } from "./storage.js";
import { listenToPointer } from "./table/pointer.js";

Object.assign(credentials, { token: () => me()?.token, onRejected: signOut });

async function start() {
  await Promise.all([loadCatalogue(), trySyncing()]);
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
  listenToPointer(app.table, app.play);
  listenToKeys(app, { help, newGame: () => openNewGame(app) });
  ignoreStrayPresses();
  keepFocus(app.table.root);
  followThePlayer(app);
  addEventListener("hashchange", () => app.followLink());
  await app.followLink();
}

/** The player, and their name and settings, can change in another tab or on another device. */
function followThePlayer(app) {
  credentials.onRejected = async () => {
    signOut();
    app.play.close();
    await app.goHome();
    toast("This device has been signed out.", "refusal", { lasting: true });
  };
  onChangeElsewhere("player", (before) => {
    if (!before || before.id === me()?.id) return;
    closeDialogs();
    if (app.play.game?.player_id) app.goHome();
  });
  document.addEventListener("visibilitychange", () => document.hidden || trySyncing());
  connection.addEventListener("back", trySyncing);
}

start().catch((problem) =>
  banner(
    problem.message,
    button("Try again", () => location.reload()),
  ),
);
