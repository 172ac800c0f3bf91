// The page's messages, which go where the table's do.
import { fateOfUnsent } from "../table/memory.ts";
import { joined } from "../table/sentences.ts";
import { connection } from "./api/connection.js";
import { h } from "./dom.js";
import { currentPlace } from "./links.js";
import { recall } from "./storage.js";
import { view } from "./table.js";
import { say } from "./words.js";

const { notices } = view;

export const toast = notices.toast.bind(notices);
export const banner = notices.banner.bind(notices);
export const complain = (error) => toast(error.message, "refusal");

/** With no game on the table, a player needs to hear what becomes of its unsent moves. */
export function withUnsent(told) {
  const id = currentPlace().game ?? recall("game");
  const fate = !view.play && fateOfUnsent(id, id !== recall("untimed_game"));
  return joined(told, fate && say(fate));
}

const connectionTold = () => (connection.state ? withUnsent(say(connection.state)) : "");

/** A dialog hides the table's notice, so it has one too. */
export const connectionNotice = () => h("p", { class: "connection", role: "status" }, connectionTold());

connection.addEventListener("change", () => {
  const text = connectionTold();
  notices.waiting("other", text);
  for (const notice of document.querySelectorAll(".connection")) {
    if (notice.textContent !== text) notice.textContent = text;
  }
});
