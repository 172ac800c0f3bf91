// Giving a guest a name.
import { fill, h, userText } from "../dom.js";
import { toast } from "../notices.js";
import { chooseName, me } from "../player/account.js";
import { openDialog } from "./dialog.js";
import { oneLineForm } from "./fields.js";

export function nameForm(onNamed) {
  async function save(name) {
    await chooseName(name);
    toast(["Welcome, ", userText(me().name), ". All that you have played is yours."]);
    onNamed();
  }
  return [
    h("p", {}, "A name puts you on the leaderboards and lets you into tournaments. You keep all your games."),
    oneLineForm("Your name", "Save", save),
  ];
}

/** Resolves when it closes, with a name chosen or not. */
export function openNaming() {
  const { body, close, closed } = openDialog("Choose a name", "narrow");
  fill(body, nameForm(close)).querySelector("input").focus();
  return closed;
}
