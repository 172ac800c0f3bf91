// Becoming a player who exists: by a pairing code, a recovery key or a link, or by switching back.
// Each way resolves to a welcome, or to null if the player thinks better of it.
import { get } from "../api/http.js";
import { h, userText } from "../dom.js";
import { placeIn } from "../links.js";
import { forgetFormerPlayer, formerPlayers, ME, mayChooseName, me, signIn } from "../player/account.js";
import { giveUpToken, profileOf, redeem, revoke, tokenToKeep } from "../player/devices.js";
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
  if (profile.id === me()?.id)
    return ["That key works, but you already play as ", userText(profile.name), "."];
  if (!(await agreesTo(["Play as ", userText(profile.name), "?"]))) return null;
  return takeOver(profile, await tokenToKeep(token));
}

/** Anyone can send a link, so it always asks. */
async function agreesTo(question) {
  const earlier = await playerWorthKeeping();
  const detail = earlier
    ? ["This device will stop playing as ", userText(earlier.name), ". You can switch back under Profile."]
    : "That player's games, statistics and settings come to this device.";
  return confirm(question, detail, "Join", { grave: Boolean(earlier) });
}

async function takeOver(profile, token) {
  const earlier = await playerWorthKeeping();
  const dropped = [!earlier && me(), formerPlayers().find(({ id }) => id === profile.id)];
  signIn(profile, token, earlier);
  for (const player of dropped)
    if (player && player.token !== token) giveUpToken(player.token).catch(() => {});
  return ["You now play as ", userText(profile.name), "."];
}

/** This browser's player, unless it is a guest that has done nothing with the games that it was dealt. */
async function playerWorthKeeping() {
  if (!me() || !mayChooseName()) return me();
  // If the list cannot be had, the guest is kept: a code that has been used must not go to waste.
  const games = await get(`${ME}/games`).catch(() => null);
  const isEmpty = games && !games.next_cursor && games.items.every((game) => !game.version && !game.ranked);
  return isEmpty ? null : me();
}
