// Becoming a player on this device: by a new name, or by a link from another device.
import { get } from "../api/http.js";
import { fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { toast } from "../notices.js";
import { ME, me, signIn, signUp } from "../player/account.js";
import { remember } from "../player/storage.js";
import { confirm, openDialog } from "./dialog.js";
import { linkToCopy, oneLineForm } from "./fields.js";

export function openSignUp(app) {
  const { body, close } = openDialog("Play under a name", "narrow");
  const { game, accepting } = app.play;

  async function create(name) {
    await signUp(name);
    close();
    toast(`Welcome, ${me().name}. Your next new game can be ranked.`);
  }

  async function join(pasted) {
    if (!(await offerToJoin(pasted.trim().split("join=").at(-1)))) return;
    close();
    await app.go();
  }

  const elsewhere = [
    oneLineForm("Link from your other device", "Join", join, { kind: "" }),
    accepting && linkToCopy("Or take just this game elsewhere", linkTo({ game: game.id })),
    accepting && h("p", { class: "muted" }, "Whoever has that link can play this game."),
  ];
  fill(
    body,
    h("p", {}, "A name is all it takes to keep statistics, earn achievements and join the leaderboards."),
    oneLineForm("Your name", "Start", create),
    h("details", {}, h("summary", {}, "Using another device?"), h("div", { class: "stack" }, elsewhere)),
  );
  body.querySelector("input").focus();
}

/** It asks first, since anyone can send a link. Resolves to whether this device joined. */
export async function offerToJoin(token) {
  const useless = new Error("That link does not sign anyone in. Make a new one on your other device.");
  if (!/^[!-~]+$/.test(token)) throw useless;
  const profile = await get(ME, {}, { token }).catch((problem) =>
    Promise.reject(problem.status === 401 ? useless : problem),
  );
  if (profile.id === me()?.id) return true;
  const detail = me()
    ? `This device will stop playing as ${me().name}, who is lost for good unless another device has them.`
    : "Your games, statistics and settings come with you.";
  if (!(await confirm(`Play as ${profile.name}?`, detail, "Join", { grave: Boolean(me()) }))) return false;
  signIn(profile, token);
  remember("game", null);
  return true;
}
