// Sending a request, and sending it again where that cannot act twice.
import { failure, isOutage, ScorpionError } from "./errors.ts";
import { pause, setClock } from "./time.ts";
import type { Method, Problem } from "./types.ts";

const TRIES = 8;
const TIMEOUT_MS = 20_000;
const LONGEST_PAUSE_MS = 4000;
const LONGEST_RETRY_AFTER_MS = 5000;
const PASSING = [0, 429, 502, 503, 504, 520, 521, 522, 523, 524]; // from 520 on, Cloudflare's

type Given = string | null | undefined;
export type Token = Given | (() => Given | Promise<Given>);

export interface Call {
  body?: unknown;
  key?: string | null;
  signal?: AbortSignal;
  wantsJson?: boolean;
  accept?: string;
  /** With this, the request is tried for as long as it may yet succeed, and each failure is told. */
  onRetry?: (problem: Problem) => void;
}

type Outcome = { reply: unknown; error?: undefined } | { error: ScorpionError; retryAfterMs?: number };

export const closed = (): ScorpionError => failure(0, "closed", "This was stopped before it had an answer.");
const unreachable = (status: number, why: string): ScorpionError =>
  failure(status, "unreachable", `The server cannot be reached: ${why}`);

export class Http {
  readonly #url: string;
  readonly #source: Token;
  readonly #fetch: typeof fetch;
  #token: Promise<Given> | undefined;

  constructor(url: string, token: Token, send: typeof fetch | undefined) {
    this.#url = url;
    this.#source = token;
    this.#fetch = (...request) => (send ?? fetch)(...request);
  }

  async call<Reply>(method: Method, path: string, call: Call = {}): Promise<Reply> {
    let [mayHaveActed, renewed] = [false, false];
    for (let tried = 1; !call.signal?.aborted; tried++) {
      const token = this.#askForToken();
      const outcome = await this.#attempt(method, path, token, call);
      if (call.signal?.aborted) break;
      if (!outcome.error) return outcome.reply as Reply;
      const { error, retryAfterMs = 0 } = outcome;
      if (error.status === 401 && typeof this.#source === "function") {
        if (this.#token === token) this.#token = undefined;
        renewed = !renewed;
        if (renewed) continue;
      }
      // An earlier try has deleted it, and with a player their token.
      const isGone = error.code === "not_found" || (error.status === 401 && path === "/v1/players/me");
      if (method === "DELETE" && isGone && mayHaveActed) return undefined as Reply;

      const mayPass = isOutage(error) || error.status === 429;
      const brief = PASSING.includes(error.status) && retryAfterMs <= LONGEST_RETRY_AFTER_MS;
      if (!(call.onRetry ? mayPass : brief && tried < TRIES)) throw error;
      [mayHaveActed, renewed] = [mayHaveActed || error.status !== 429, false];
      call.onRetry?.(error.problem);
      const backOff = Math.min(200 * 2 ** tried, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
      await pause(Math.max(retryAfterMs, backOff), call.signal);
    }
    throw closed();
  }

  async stream(path: string, signal: AbortSignal): Promise<Response> {
    return this.#fetch(this.#url + path, { headers: headersFor(await this.#askForToken()), signal });
  }

  /** Has a browser make its CORS preflight for this path now, so that no request to it waits for one. */
  prepare(path: string, signal?: AbortSignal): void {
    if (!globalThis.location || this.#url.startsWith(`${location.origin}/`) || this.#url === location.origin)
      return;
    this.#fetch(this.#url + path, { method: "OPTIONS", headers: headersFor("-", "-", true), signal }).catch(
      () => {},
    );
  }

  get awaitsToken(): boolean {
    return typeof this.#source === "function" && !this.#token;
  }

  #askForToken(): Promise<Given> {
    const source = this.#source;
    this.#token ??= Promise.resolve()
      .then(() => (typeof source === "function" ? source() : source))
      .catch((error) => {
        this.#token = undefined;
        throw error;
      });
    return this.#token;
  }

  async #attempt(method: Method, path: string, asked: Promise<Given>, call: Call): Promise<Outcome> {
    const { body, key, signal, accept } = call;
    const attempt = new AbortController();
    const aborted = new Promise<void>((resolve) => attempt.signal.addEventListener("abort", () => resolve()));
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, TIMEOUT_MS);
    signal?.addEventListener("abort", abort);
    let sent = false;
    try {
      const token = (await Promise.race([asked, aborted])) ?? null;
      if (attempt.signal.aborted) return { error: unreachable(0, "the token has not come.") };
      if (token && !/^\s*[!-~]+\s*$/.test(token))
        return { error: failure(401, "unauthorized", "This is no token.") };
      const headers = { ...headersFor(token, key, Boolean(body)), ...(accept && { Accept: accept }) };
      const request = { method, headers, body: JSON.stringify(body) };
      sent = true;
      const response = await this.#fetch(this.#url + path, { ...request, signal: attempt.signal });
      const [type, text] = [response.headers.get("Content-Type") ?? "", await response.text()];
      const reply = /[/+]json/.test(type) && text ? JSON.parse(text) : text || undefined;
      // A shared cache may have held the reply, and its date, for some seconds.
      if (!response.headers.get("Cache-Control")?.includes("s-maxage"))
        setClock(response.headers.get("Date"));
      // Anything else comes from a proxy, or a network's sign-in page.
      const isTheApis = call.wantsJson ? typeof reply === "object" : !type.includes("html");
      if (response.ok && isTheApis) return { reply };
      const error =
        typeof reply?.code === "string"
          ? new ScorpionError({ ...reply, status: response.status })
          : unreachable(response.status, `something else answered at ${this.#url}, with ${response.status}.`);
      return { error, retryAfterMs: 1000 * (Number(response.headers.get("Retry-After")) || 0) };
    } catch (error) {
      if (!sent && !call.onRetry) throw error; // the caller's own, as from its token function
      return { error: unreachable(0, sent ? `no reply came from ${this.#url}.` : `${error}`) };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

function headersFor(token: Given, key?: string | null, hasBody = false): Record<string, string> {
  return {
    ...(token && { Authorization: `Bearer ${token.trim()}` }),
    ...(key && { "Idempotency-Key": key }),
    // The server needs no Content-Type, and by itself this one would cost a preflight.
    ...(hasBody && (token || key) && { "Content-Type": "application/json" }),
  };
}

/** crypto.randomUUID exists only on https and localhost. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const gamePath = (id: string): string => `/v1/games/${encodeURIComponent(id)}`;
