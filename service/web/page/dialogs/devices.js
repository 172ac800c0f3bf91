// A player's devices and recovery keys, and giving up this one.
import { pause } from "../../client/time.ts";
import { fill, h, userText } from "../dom.js";
import { linkTo } from "../links.js";
import {
  isRecoveryKey,
  isSurelyADevice,
  listTokens,
  newPairing,
  newRecoveryKey,
  revoke,
} from "../player/devices.js";
import { momentName } from "../words.js";
import { ask, attempts, confirm } from "./dialog.js";
import { linkToCopy } from "./fields.js";
import { row, rows } from "./lists.js";

const POLL_MS = 2000;

const nameOf = (device) => userText(device.name ?? "First device");

export async function devicesSection() {
  const { line, action, tell } = attempts();
  const [list, secret] = [rows([]), h("div", { class: "stack" })];
  let shown;
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    const devices = await listTokens();
    if (mine !== asked || JSON.stringify(devices) === JSON.stringify(shown)) return;
    const isNew = (device) => shown?.every(({ id }) => id !== device.id);
    const paired = devices.find((device) => isNew(device) && isSurelyADevice(device));
    shown = devices;
    fill(list, devices.map(deviceRow));
    if (!paired) return;
    if (secret.querySelector(".code")) fill(secret);
    tell([nameOf(paired), " has been added."]);
  }

  // Another device, tab or dialog can change the list at any moment.
  async function keepFresh() {
    await pause(POLL_MS);
    if (!list.isConnected) return;
    if (!document.hidden) await refresh().catch(() => {});
    keepFresh();
  }

  async function reveal(content) {
    fill(secret, content).querySelector("input").focus();
    await refresh();
  }

  async function remove(device) {
    const [question, cost] = isRecoveryKey(device)
      ? ["Remove this recovery key?", "It will never sign you in again."]
      : [["Remove ", nameOf(device), "?"], "It is signed out at once, and needs a new code to come back."];
    const detail = `It was added ${momentName(device.created_at)}. ${cost}`;
    if (!(await confirm(question, detail, "Remove", { grave: true }))) return;
    await revoke(device);
    if (isRecoveryKey(device)) fill(secret);
    tell([nameOf(device), " has been removed."]);
    await refresh();
  }

  const deviceRow = (device) =>
    row(
      device.current ? "This device" : nameOf(device),
      `Added ${momentName(device.created_at)}`,
      !device.current && action("Remove", () => remove(device)),
    );
  await refresh();
  keepFresh();
  return [
    h("div", {}, h("h3", {}, "Devices"), list),
    line,
    h(
      "div",
      { class: "buttons start" },
      action("Add a device", async () => reveal(await pairingCode())),
      action("Make a recovery key", async () => reveal(await recoveryKey())),
    ),
    secret,
  ];
}

/** Whether the user agrees to give up this device's token for a player, present or former. */
export async function agreesToGiveUp({ name, token }, question, label) {
  const warning = h("p");
  async function warn() {
    const others = (await listTokens(token)).filter((one) => !one.current);
    const ways = [
      others.some(isSurelyADevice) && "a code from another of your devices",
      others.some(isRecoveryKey) && "the recovery key that you made",
    ].filter(Boolean);
    const lost = [
      "This is your only device. Without a recovery key, you can never play as ",
      userText(name),
      " again.",
    ];
    fill(
      warning,
      ways.length ? ["To come back as ", userText(name), `, you need ${ways.join(", or ")}.`] : lost,
    );
  }
  async function makeKey() {
    fill(key, await recoveryKey(token));
    await warn();
  }
  await warn();
  const { line, action } = attempts();
  const key = h("div", { class: "stack" });
  fill(key, action("Make a recovery key", makeKey), line);
  const yes = { label, value: true, kind: "danger" };
  return ask(question, [warning, key], [yes], { grave: true });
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

async function recoveryKey(token) {
  const link = linkTo({ join: (await newRecoveryKey(token)).token });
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
