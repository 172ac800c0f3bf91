// Who is playing on this device: their name, their devices, changing to another player, and leaving.
import { call, get } from "../api/http.js";
import { fill, h, userText } from "../dom.js";
import { complain, toast } from "../notices.js";
import { forgetFormerPlayer, formerPlayers, isNamed, ME, me, rename, signOut } from "../player/account.js";
import { giveUpToken, profileOf } from "../player/devices.js";
import { agreesToGiveUp, devicesSection } from "./devices.js";
import { attempts, confirm } from "./dialog.js";
import { oneLineForm } from "./fields.js";
import { joinForm, switchBack } from "./joining.js";
import { row, rows } from "./lists.js";
import { nameForm } from "./naming.js";

export async function accountPage({ app, close }) {
  const { line, action, tell } = attempts();
  const [profile, devices] = me() ? await Promise.all([get(ME), devicesSection()]) : [];
  const managed = profile?.managed_by_app;

  async function changeName(name) {
    await rename(name);
    close();
    toast(["You now play as ", userText(me().name), "."]);
  }

  async function goOnAs(welcome) {
    await app.goHome();
    toast(welcome);
  }

  async function goOnAsNewGuest(fate, request) {
    const { name } = me();
    // Or the game's stream, or the list of devices, could hear of it first, as if it were done elsewhere.
    app.play.close();
    close();
    try {
      await request();
    } catch (problem) {
      await app.goHome();
      return complain(problem);
    }
    signOut();
    return goOnAs([userText(name), ` has been ${fate}. You now play as a guest.`]);
  }

  async function leave() {
    const player = me();
    if (await agreesToGiveUp(player, "Sign out of this device?", "Sign out"))
      await goOnAsNewGuest("signed out", () => giveUpToken(player.token));
  }

  async function erase() {
    const detail = "Your games, statistics and places on the leaderboards go too. This cannot be undone.";
    if (!(await confirm(["Delete ", userText(me().name), "?"], detail, "Delete for good", { grave: true })))
      return;
    await goOnAsNewGuest("deleted", () => call("DELETE", ME));
  }

  async function forget(player) {
    const isGone = !(await profileOf(player.token));
    if (!isGone && !(await agreesToGiveUp(player, ["Forget ", userText(player.name), "?"], "Forget"))) return;
    await giveUpToken(player.token);
    forgetFormerPlayer(player);
    showFormer();
    tell([userText(player.name), " has been forgotten on this device."]);
  }

  function nameSection() {
    if (managed)
      return h("p", { class: "muted" }, "Only the site that signed you in can rename or delete this player.");
    return isNamed()
      ? oneLineForm("Name", "Rename", changeName, { value: me().name, kind: "" })
      : nameForm(close);
  }

  const former = rows([]);
  const showFormer = () => fill(former, formerPlayers().map(formerRow));
  const formerRow = (player) =>
    row(
      userText(player.name),
      "Played on this device before",
      action("Switch back", async () => goOnAs(await switchBack(player))),
      action("Forget", () => forget(player)),
    );
  showFormer();
  return [
    nameSection(),
    joinForm(goOnAs),
    former,
    line,
    devices,
    profile &&
      h(
        "div",
        { class: "buttons" },
        isNamed() && action("Sign out", leave),
        !managed && action("Delete my player", erase, "danger"),
      ),
  ];
}
