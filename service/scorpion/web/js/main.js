// Wires the page up and puts a game on the table.
import { loadCatalogue } from "./api/catalogue.js";
import { connection } from "./api/http.js";
import { App } from "./app.js";
import { openDaily } from "./dialogs/daily.js";
import { openHelp } from "./dialogs/help.js";
import { openLeaderboards } from "./dialogs/leaderboards.js";
import { openNewGame } from "./dialogs/new-game.js";
import { openProfile } from "./dialogs/profile.js";
import { openSettings } from "./dialogs/settings.js";
import { button, byId, fill, tool } from "./dom.js";
import { addPlayControls } from "./modes/play-controls.js";
import { banner, hush, toast } from "./notices.js";
import { me, refreshProfile, signOut } from "./player/account.js";
import { listenToKeys } from "./shortcuts.js";
import { listenToPointer } from "./table/pointer.js";

Object.assign(connection, {
  token: () => me()?.token,
  onRetry: () => toast("Reconnecting…", "waiting", { lasting: true }),
  onRecovery: () => hush("waiting"),
  onRejectedToken: signOut,
});

async function start() {
  // The game can go on without the latest name and preferences.
  await Promise.all([loadCatalogue(), refreshProfile().catch(() => {})]);
  const app = new App();
  connection.onRejectedToken = async () => {
    signOut();
    await app.followLink();
    toast("This device has been signed out.", "refusal");
  };
  const help = () => openHelp(app);
  fill(
    byId("menu"),
    tool("daily", "Daily", () => openDaily(app)),
    tool("leaders", "Leaders", () => openLeaderboards(app)),
    tool("player", "Profile", () => openProfile(app)),
    tool("settings", "Settings", openSettings),
    tool("help", "Help", help, "?"),
  );
  addPlayControls(app);
  listenToPointer(app.table, app.play);
  listenToKeys(app, { help, newGame: () => openNewGame(app) });
  addEventListener("hashchange", () => app.followLink());
  await app.followLink();
}

start().catch((problem) =>
  banner(
    problem.message,
    button("Try again", () => location.reload()),
  ),
);
