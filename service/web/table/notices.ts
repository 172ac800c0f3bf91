// What the table tells the player: a passing toast, a banner on the state of the game, a notice on the state
// of the connection, and narration for screen readers.
import { type Content, fill, h } from "./dom.ts";

/** How long an answer may take before the player is told that it is awaited. */
export const SLOW_MS = 700;

export class Notices {
  readonly #connection = h("p", { class: "connection", part: "message", role: "status" });
  readonly #toast = h("div", { id: "toast", part: "message", role: "status" });
  readonly #banner = h("div", { id: "banner", part: "message", role: "status" });
  readonly #narration = h("p", { id: "narration", class: "unseen", "aria-live": "polite" });
  readonly root = h("div", { id: "notices" }, this.#connection, this.#toast, this.#banner, this.#narration);
  readonly #waits = { play: "", other: "" };
  #fading = 0;

  /** A `lasting` toast, as one with `buttons` is, stays until the next one, `fade` or `hush`. */
  toast(text: Content, tone = "plain", { buttons = [] as Content[], lasting = false } = {}): void {
    fill(this.#toast, h("p", {}, text), buttons).dataset.tone = tone;
    clearTimeout(this.#fading);
    this.#fading = 0;
    if (!lasting) this.fade(tone);
  }

  /** A toast of this tone goes once there has been time to read it, unless it has buttons. */
  fade(tone: string): void {
    if (this.#toast.dataset.tone !== tone || this.#toast.querySelector("button")) return;
    this.#fading ||= setTimeout(() => this.hush(), 3000 + 45 * this.#toast.textContent.length);
  }

  /** Takes the toast away; given a tone, only a toast of that tone. */
  hush(tone?: string): void {
    if (tone && this.#toast.dataset.tone !== tone) return;
    clearTimeout(this.#fading);
    fill(this.#toast);
  }

  /** Without a text, takes the banner away. */
  banner(text?: Content, ...buttons: Content[]): void {
    fill(this.#banner, text && [h("p", { tabindex: -1 }, text), buttons]);
  }

  narrate(text: string): void {
    fill(this.#narration, text);
  }

  /** Why the game in play is waiting, or any other request. The game's reason is shown first. */
  waiting(what: "play" | "other", text = ""): void {
    this.#waits[what] = text;
    const shown = this.#waits.play || this.#waits.other;
    if (this.#connection.textContent !== shown) this.#connection.textContent = shown;
  }
}
