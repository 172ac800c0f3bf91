// The player's name and devices, and leaving.
import { call, get, getAll } from "../api/http.js";
import { button, fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { toast } from "../notices.js";
import { ME, me, rename, signOut } from "../player/account.js";
import { dateName } from "../words.js";
import { attempts, confirm } from "./dialog.js";
import { linkToCopy, oneLineForm } from "./fields.js";
import { row, rows } from "./lists.js";

// Linked devices have the same name, so the time is what tells them apart.
const WITH_TIME = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

export async function accountPage({ app, close }) {
  const { line, attempt } = attempts();
  const action = (label, work, kind) => button(label, () => attempt(work), kind);
  const revoke = (device) => call("DELETE", `${ME}/tokens/${device.id}`);
  const addDevice = action("Add a device", invite);
  const [list, invitation] = [rows([]), h("div", { class: "stack" }, addDevice)];
  const signOutButton = action("Sign out", leave);
  let devices, invited;

  async function listDevices() {
    devices = await getAll(`${ME}/tokens`);
    fill(list, devices.map(deviceRow));
    // Signing out of the only device would lock the player out, and leave their rows on the boards.
    signOutButton.hidden = devices.length === 1;
  }

  async function changeName(name) {
    await rename(name);
    close();
    toast(`You now play as ${me().name}.`);
  }

  async function invite() {
    invited = await call("POST", `${ME}/tokens`, { body: { name: "Linked device" } });
    const warning = h(
      "p",
      { class: "muted" },
      "Keep it private: whoever has it can play as you until you remove it here.",
    );
    const link = linkTo({ join: invited.token });
    fill(invitation, linkToCopy("Open this link on the other device", link), warning);
    invitation.querySelector("input").focus();
    await listDevices();
  }

  async function remove(device) {
    await revoke(device);
    if (device.id === invited?.id) fill(invitation, addDevice);
    await listDevices();
    invitation.querySelector("button").focus(); // the button that had the focus is gone
  }

  async function leave() {
    const detail = `You can come back only by a link from another device that plays as ${me().name}.`;
    if (!(await confirm("Sign out of this device?", detail, "Sign out", { grave: true }))) return;
    await revoke(devices.find((device) => device.current));
    await becomeGuest();
  }

  async function erase() {
    const detail = "Your games, statistics and places on the leaderboards go too. This cannot be undone.";
    if (!(await confirm(`Delete ${me().name}?`, detail, "Delete for good", { grave: true }))) return;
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
      `Added ${dateName(device.created_at, WITH_TIME)}`,
      !device.current && action("Remove", () => remove(device)),
    );
  const [{ managed_by_app: managed }] = await Promise.all([get(ME), listDevices()]);
  return [
    managed
      ? h("p", { class: "muted" }, "Only the site that signed you in can rename or delete this player.")
      : oneLineForm("Name", "Rename", changeName, { value: me().name, kind: "" }),
    h("div", {}, h("h3", {}, "Devices"), list),
    invitation,
    line,
    h("div", { class: "buttons" }, signOutButton, !managed && action("Delete my player", erase, "danger")),
  ];
}
