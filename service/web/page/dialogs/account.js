// Who is playing on this device: their name, their devices, changing to another player, and leaving.
import { call, get } from "../api/http.js";
import { h, userText } from "../dom.js";
import { toast } from "../notices.js";
import { forgetFormerPlayer, formerPlayers, isNamed, ME, me, rename, signOut } from "../player/account.js";
import { devicesSection, offerToSignOut } from "./devices.js";
import { attempts, confirm } from "./dialog.js";
import { oneLineForm } from "./fields.js";
import { joinForm, switchBack } from "./joining.js";
import { row, rows } from "./lists.js";
import { nameForm } from "./naming.js";

export async function accountPage({ app, close, reload }) {
  const { line, action } = attempts();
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

  function goOnAsNewGuest() {
    signOut();
    return app.goHome();
  }

  async function leave() {
    if (await offerToSignOut()) await goOnAsNewGuest();
  }

  async function erase() {
    const detail = "Your games, statistics and places on the leaderboards go too. This cannot be undone.";
    if (!(await confirm(["Delete ", userText(me().name), "?"], detail, "Delete for good", { grave: true })))
      return;
    await call("DELETE", ME);
    await goOnAsNewGuest();
  }

  async function forget(player) {
    const detail = "This device will need a code or a recovery key to play as them again.";
    if (!(await confirm(["Forget ", userText(player.name), "?"], detail, "Forget", { grave: true }))) return;
    forgetFormerPlayer(player);
    reload();
  }

  function nameSection() {
    if (managed)
      return h("p", { class: "muted" }, "Only the site that signed you in can rename or delete this player.");
    return isNamed()
      ? oneLineForm("Name", "Rename", changeName, { value: me().name, kind: "" })
      : nameForm(close);
  }

  const former = formerPlayers().map((player) =>
    row(
      userText(player.name),
      "Played on this device before",
      action("Switch back", async () => goOnAs(await switchBack(player))),
      action("Forget", () => forget(player)),
    ),
  );
  return [
    nameSection(),
    joinForm(goOnAs),
    former.length > 0 && rows(former),
    devices,
    line,
    profile &&
      h(
        "div",
        { class: "buttons" },
        isNamed() && action("Sign out", leave),
        !managed && action("Delete my player", erase, "danger"),
      ),
  ];
}
