// Whether the page's own requests are being answered. It fires "change". A game in play tells of its own.
import { SLOW_MS } from "../../table/notices.ts";

class Connection extends EventTarget {
  #slowRequests = 0;
  #failing = false;

  /** The name of the table's words for it, or null while all is well. */
  get state() {
    if (!this.#slowRequests) return null;
    return this.#failing ? "link.offline" : "link.waiting";
  }

  /** Resolves as `request` does, and counts as waiting while that is slow. */
  async waitFor(request) {
    let slow = false;
    const timer = setTimeout(() => {
      slow = true;
      this.#countSlow(1);
    }, SLOW_MS);
    try {
      return await request;
    } finally {
      clearTimeout(timer);
      if (slow) this.#countSlow(-1);
    }
  }

  fetch = (...request) => {
    const sent = fetch(...request);
    sent.then(
      () => this.#note(false),
      () => this.#note(true),
    );
    return sent;
  };

  #note(failing) {
    this.#failing = failing;
    this.dispatchEvent(new Event("change"));
  }

  #countSlow(change) {
    this.#slowRequests += change;
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();
