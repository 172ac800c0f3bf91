// What the page tells the player: a passing toast, a banner on the state of the game, a notice on the state
// of the connection, and narration for screen readers. A text may be a list of strings and elements.
import { connection } from "./api/connection.js";
import { byId, fill, h } from "./dom.js";

const CONNECTION = { waiting: "Waiting for the server…", offline: "No connection. Trying again…" };

let fading;

/** A `lasting` toast, as one with `buttons` is, stays until the next one or until `hush`. */
export function toast(text, tone = "plain", { buttons = [], lasting = buttons.length > 0 } = {}) {
  const element = fill(byId("toast"), h("p", {}, text), buttons);
  element.dataset.tone = tone;
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(hush, 3000 + 45 * element.textContent.length);
}

/** Takes the toast away; given a tone, only a toast of that tone. */
export function hush(tone) {
  if (!tone || byId("toast").dataset.tone === tone) fill(byId("toast"));
}

export const complain = (error) => toast(error.message, "refusal");
export const narrate = (text) => fill(byId("narration"), text);

/** Without a text, takes the banner away. */
export const banner = (text, ...buttons) => fill(byId("banner"), text && [h("p", {}, text), buttons]);

/** A dialog hides the page's own notice, so it has one too. */
export const connectionNotice = () =>
  h("p", { class: "connection", role: "status" }, CONNECTION[connection.state]);

connection.addEventListener("change", () => {
  const text = CONNECTION[connection.state] ?? "";
  for (const notice of document.querySelectorAll(".connection")) {
    if (notice.textContent !== text) notice.textContent = text;
  }
});
