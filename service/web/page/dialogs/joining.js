// Becoming a player who exists: by a pairing code, a recovery key or a link, or by switching back.
// Each way resolves to a welcome, or to null if the player thinks better of it.
import { h, userText } from "../dom.js";
import { placeIn } from "../links.js";
import { forgetFormerPlayer, me, signIn } from "../player/account.js";
import { profileOf, redeem, revoke, tokenToKeep } from "../player/devices.js";
import { confirm } from "./dialog.js";
import { oneLineForm } from "./fields.js";

const LONGEST_CODE = 16; // with its spaces or dashes; a token is far longer

export const joinByLink = ({ join, pair }) => (pair ? joinByCode(pair) : joinByToken(join));

/** Takes whatever was typed or pasted: a code, a key, or a link that holds either. */
export function joinForm(onJoined) {
  async function join(text) {
    const typed = text.trim();
    const linked = placeIn(typed);
    const bare = typed.length <= LONGEST_CODE ? { pair: typed } : { join: typed };
    const welcome = await joinByLink(linked.pair || linked.join ? linked : bare);
    if (welcome) await onJoined(welcome);
  }
  return h(
    "details",
    {},
    h("summary", {}, "Played on another device?"),
    oneLineForm("Code or recovery key", "Join", join, { kind: "" }),
  );
}

export async function switchBack(former) {
  const profile = await profileOf(former.token);
  if (profile) return takeOver(profile, former.token);
  forgetFormerPlayer(former);
  throw new Error("That player has been deleted, or has removed this device.");
}

// A code works once and does not tell whose it is, so the question comes before it is used.
async function joinByCode(code) {
  if (!(await agreesTo("Play as the player who made this code?"))) return null;
  const device = await redeem(code);
  if (!device) throw new Error("That code is wrong, used or too old. Make a new one on your other device.");
  const profile = await profileOf(device.token);
  if (profile.id !== me()?.id) return takeOver(profile, device.token);
  await revoke(device);
  return "This device already is that player.";
}

async function joinByToken(token) {
  const profile = await profileOf(token);
  if (!profile) throw new Error("That does not sign anyone in. Make a new code on your other device.");
  if (profile.id === me()?.id || !(await agreesTo(["Play as ", userText(profile.name), "?"]))) return null;
  return takeOver(profile, await tokenToKeep(token));
}

/** Anyone can send a link, so it always asks. */
function agreesTo(question) {
  const detail = me()
    ? ["This device will stop playing as ", userText(me().name), ". You can switch back under Profile."]
    : "That player's games, statistics and settings come to this device.";
  return confirm(question, detail, "Join", { grave: Boolean(me()) });
}

function takeOver(profile, token) {
  signIn(profile, token);
  return ["You now play as ", userText(profile.name), "."];
}
