// What the page tells the player: a passing toast, a lasting banner, and narration for screen readers.
import { byId, fill, h } from "./dom.js";

let fading;

/** A `lasting` toast stays until the next one, or until `hush`. */
export function toast(text, tone = "plain", { lasting = false } = {}) {
  clearTimeout(fading);
  fill(byId("toast"), text).dataset.tone = tone;
  if (!lasting) fading = setTimeout(hush, 3000 + 45 * text.length);
}

/** Takes the toast away; given a tone, only a toast of that tone. */
export function hush(tone) {
  if (!tone || byId("toast").dataset.tone === tone) fill(byId("toast"));
}

export const complain = (error) => toast(error.message, "refusal");
export const narrate = (text) => fill(byId("narration"), text);

/** Without a text, takes the banner away. */
export function banner(text, ...buttons) {
  byId("banner").hidden = !text;
  fill(byId("banner"), text && [h("p", {}, text), h("div", { class: "buttons centred" }, buttons)]);
}
