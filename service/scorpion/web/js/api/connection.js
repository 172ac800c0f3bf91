// Whether the server is answering. Requests report here, and the page listens for "change", "lost" and "back".
import { ROOT } from "../links.js";

const SLOW_MS = 700;
const PROBE_EVERY_MS = 3000;
const PROBE_TIMEOUT_MS = 10_000;

export const API = `${ROOT}v1`;

/** 0 stands for no reply at all. The others are what a proxy says when it gets none. */
export const isUnreachable = (status) => [0, 502, 504].includes(status);

class Connection extends EventTarget {
  offline = false;
  #slowRequests = 0;
  #nextProbe;

  get state() {
    if (this.offline) return "offline";
    return this.#slowRequests ? "waiting" : "fine";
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

  /** Takes the status of each reply. While offline, it looks for the server by itself. */
  report(status) {
    const wasOffline = this.offline;
    this.offline = isUnreachable(status);
    clearTimeout(this.#nextProbe);
    if (this.offline) this.#nextProbe = setTimeout(() => this.probe(), PROBE_EVERY_MS);
    if (this.offline === wasOffline) return;
    this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event(this.offline ? "lost" : "back"));
  }

  async probe() {
    const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
    const response = await fetch(`${API}/variants`, request).catch(() => null);
    this.report(response?.status ?? 0);
  }

  /** Waits before another try, longer after each failure, but no longer than until the server is back. */
  backOff(failures, longestMs) {
    return new Promise((resolve) => {
      const wake = () => {
        this.removeEventListener("back", wake);
        resolve();
      };
      this.addEventListener("back", wake);
      setTimeout(wake, Math.min(200 * 2 ** failures, longestMs) * (0.5 + Math.random() / 2));
    });
  }

  #countSlow(change) {
    this.#slowRequests += change;
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();

// The browser's own news may be about a network that this server is not on, so it is checked.
for (const news of ["online", "offline"]) addEventListener(news, () => connection.probe());
