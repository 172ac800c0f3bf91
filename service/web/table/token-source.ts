// The host's token for its user, from a function or from the address in `token-url`.
import { failure } from "../client/errors.ts";
import { pause } from "../client/time.ts";

const TRIES = 6;
const TIMEOUT_MS = 10_000;
/** Less than it takes to sign in. */
const FRESH_MS = 5000;

type Ask = () => Promise<string | null | undefined>;

export class TokenSource {
  readonly #ask: Ask;
  #asked: Promise<string | null> | null = null;
  #last: string | null = null;
  #freshUntil = Infinity;
  readonly #freshFor: number;

  constructor(ask: Ask, freshFor = Infinity) {
    this.#ask = ask;
    this.#freshFor = freshFor;
  }

  forgetIfOld(): void {
    if (Date.now() > this.#freshUntil) this.#asked = null;
  }

  /** A function for one client. Its first call shares the host's answer, and a later one asks afresh. */
  asker(): () => Promise<string | null> {
    let given: Promise<string | null> | null = null;
    return () => {
      if (!this.#asked || this.#asked === given) this.#asked = this.#askOnce();
      given = this.#asked;
      return given;
    };
  }

  async #askOnce(): Promise<string | null> {
    this.#freshUntil = Infinity;
    try {
      // A user who has signed out keeps a token that the server refuses, and so never plays on as a guest.
      this.#last = (await this.#ask()) || this.#last;
      this.#freshUntil = Date.now() + this.#freshFor;
      return this.#last;
    } catch (error) {
      this.#asked = null;
      throw error;
    }
  }
}

const inUse = new Map<string, { source: TokenSource; users: number; stop: AbortController }>();

/** All who name the address share its source, until the last one's `signal` aborts. */
export function tokenAt(address: string, signal: AbortSignal): TokenSource {
  const stop = new AbortController();
  const source = new TokenSource(() => fetchToken(address, stop.signal), FRESH_MS);
  const shared = inUse.get(address) ?? { source, users: 0, stop };
  inUse.set(address, shared);
  shared.users++;
  shared.source.forgetIfOld();
  signal.addEventListener("abort", () => {
    if (--shared.users > 0) return;
    inUse.delete(address);
    shared.stop.abort();
  });
  return shared.source;
}

async function fetchToken(address: string, stopped: AbortSignal): Promise<string | null> {
  for (let tried = 1; tried <= TRIES && !stopped.aborted; tried++) {
    if (tried > 1) await pause(100 * 2 ** tried, stopped);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const reply = await fetch(address, { credentials: "include", cache: "no-store", signal }).catch(
      () => null,
    );
    const text = await reply?.text().catch(() => undefined);
    if (!reply || text === undefined || reply.status >= 500 || reply.status === 429) continue;
    if (reply.status === 204) return null;
    const token = reply.ok && (await new Response(text).json().catch(() => null))?.token;
    if (token && typeof token === "string") return token;
    throw failure(0, "bad_token_url", `token-url answered ${reply.status}, without {"token": "..."}.`);
  }
  throw failure(0, "unreachable", "token-url does not answer.");
}
