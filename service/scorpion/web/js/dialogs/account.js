// The player's name and devices, and leaving.
import { call, getAll } from "../api/http.js";
import { button, fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { toast } from "../notices.js";
import { ME, me, rename, signOut } from "../player/account.js";
import { dateName } from "../words.js";
import { attempts, confirm } from "./dialog.js";
import { linkToCopy, oneLineForm } from "./fields.js";
import { row, rows } from "./lists.js";

export async function accountPage({ app, close, reload }) {
  const devices = await getAll(`${ME}/tokens`);
  const { line, attempt } = attempts();
  const action = (label, work, kind) => button(label, () => attempt(work), kind);
  const revoke = (device) => call("DELETE", `${ME}/tokens/${device.id}`);
  const invitation = h("div", { class: "stack" }, action("Add a device", invite));

  async function changeName(name) {
    await rename(name);
    close();
    toast(`You now play as ${me().name}.`);
  }

  async function invite() {
    const { token } = await call("POST", `${ME}/tokens`, { body: { name: "Linked device" } });
    const warning = h(
      "p",
      { class: "muted" },
      "Keep it private: whoever has it can play as you until you remove it here.",
    );
    fill(invitation, linkToCopy("Open this link on the other device", linkTo({ join: token })), warning);
    invitation.querySelector("input").focus();
  }

  async function remove(device) {
    await revoke(device);
    await reload();
  }

  async function leave() {
    const detail = `You can come back only by a link from another device that plays as ${me().name}.`;
    if (!(await confirm("Sign out of this device?", detail, "Sign out"))) return;
    await revoke(devices.find((device) => device.current));
    await becomeGuest();
  }

  async function erase() {
    const detail = "Your games, statistics and places on the leaderboards go too. This cannot be undone.";
    if (!(await confirm(`Delete ${me().name}?`, detail, "Delete for good"))) return;
    await call("DELETE", ME);
    await becomeGuest();
  }

  function becomeGuest() {
    signOut();
    close();
    return app.go();
  }

  const deviceRow = (device) =>
    row(
      device.current ? "This device" : (device.name ?? "First device"),
      `Added ${dateName(device.created_at)}`,
      !device.current && action("Remove", () => remove(device)),
    );
  return [
    oneLineForm("Name", "Rename", changeName, { value: me().name, kind: "" }),
    h("div", {}, h("h3", {}, "Devices"), rows(devices.map(deviceRow))),
    invitation,
    line,
    // Signing out of the only device would lock the player out, and leave their rows on the boards.
    h(
      "div",
      { class: "buttons" },
      devices.length > 1 && action("Sign out", leave),
      action("Delete my player", erase, "danger"),
    ),
  ];
}
