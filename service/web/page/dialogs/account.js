// Who is playing on this device: their name, their devices, changing to another player, and leaving.
import { call, get } from "../api/http.js";
import { fill, h, userText } from "../dom.js";
import { toast } from "../notices.js";
import { forgetFormerPlayer, formerPlayers, isNamed, ME, me, rename, signOut } from "../player/account.js";
import { profileOf } from "../player/devices.js";
import { devicesSection, offerToGiveUp } from "./devices.js";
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

  function goOnAsNewGuest(fate) {
    const { name } = me();
    signOut();
    return goOnAs([userText(name), ` has been ${fate}. You now play as a guest.`]);
  }

  async function leave() {
    if (await offerToGiveUp(me(), "Sign out of this device?", "Sign out")) await goOnAsNewGuest("signed out");
  }

  async function erase() {
    const detail = "Your games, statistics and places on the leaderboards go too. This cannot be undone.";
    if (!(await confirm(["Delete ", userText(me().name), "?"], detail, "Delete for good", { grave: true })))
      return;
    await call("DELETE", ME);
    await goOnAsNewGuest("deleted");
  }

  async function forget(player) {
    const isGone = !(await profileOf(player.token));
    if (!isGone && !(await offerToGiveUp(player, ["Forget ", userText(player.name), "?"], "Forget"))) return;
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
