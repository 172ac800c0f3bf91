// A player's devices and recovery keys, and signing out of this one.
import { fill, h, userText } from "../dom.js";
import { linkTo } from "../links.js";
import { me } from "../player/account.js";
import { isSurelyADevice, listTokens, newPairing, newRecoveryKey, revoke } from "../player/devices.js";
import { momentName } from "../words.js";
import { ask, attempts } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { row, rows } from "./lists.js";

export async function devicesSection() {
  const { line, action } = attempts();
  const [list, secret] = [rows([]), h("div", { class: "stack" })];

  const refresh = async () => fill(list, (await listTokens()).map(deviceRow));

  async function reveal(content) {
    fill(secret, content).querySelector("input").focus();
    await refresh();
  }

  async function remove(device) {
    await revoke(device);
    fill(secret);
    await refresh();
  }

  const deviceRow = (device) =>
    row(
      device.current ? "This device" : userText(device.name ?? "First device"),
      `Added ${momentName(device.created_at)}`,
      !device.current && action("Remove", () => remove(device)),
    );
  await refresh();
  return [
    h("div", {}, h("h3", {}, "Devices"), list),
    h(
      "div",
      { class: "buttons start" },
      action("Add a device", async () => reveal(await pairingCode())),
      action("Make a recovery key", async () => reveal(await recoveryKey())),
    ),
    secret,
    line,
  ];
}

/** Revokes this device's token if the player agrees, and resolves to whether they did. */
export async function offerToSignOut() {
  const tokens = await listTokens();
  const elsewhere = tokens.some((token) => !token.current && isSurelyADevice(token));
  const name = userText(me().name);
  const warning = elsewhere
    ? ["To come back as ", name, ", you need a code from another of your devices, or a recovery key."]
    : ["This is your only device. Without a recovery key, you can never play as ", name, " again."];
  const { line, action } = attempts();
  const key = h("div", { class: "stack" });
  fill(
    key,
    action("Make a recovery key", async () => fill(key, await recoveryKey())),
    line,
  );
  const yes = { label: "Sign out", value: true, kind: "danger" };
  if (!(await ask("Sign out of this device?", [h("p", {}, warning), key], [yes], { grave: true })))
    return false;
  await revoke(tokens.find((token) => token.current));
  return true;
}

async function pairingCode() {
  const { code, expires_at: until } = await newPairing();
  return [
    h("p", {}, "On the other device, open Profile and type this code under “Played on another device?”"),
    h("p", { class: "code" }, code.replace(/^(\w{4})(\w{4})$/, "$1-$2")),
    linkToCopy("Or open this link there", linkTo({ pair: code })),
    h("p", { class: "muted" }, `It works once, until ${momentName(until)}. Whoever uses it can play as you.`),
  ];
}

async function recoveryKey() {
  const link = linkTo({ join: (await newRecoveryKey()).token });
  const file = `data:text/plain,${encodeURIComponent(`Open this link to get your Scorpion player back:\n${link}\n`)}`;
  return [
    linkToCopy("Your recovery key", link),
    h(
      "p",
      { class: "muted" },
      "It is shown only now, and whoever has it can play as you. Copy it to a safe place, or ",
      h("a", { href: file, download: "scorpion-recovery-key.txt" }, "save it as a file"),
      ".",
    ),
  ];
}
