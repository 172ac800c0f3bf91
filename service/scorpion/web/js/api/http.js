// Calling the API, and trying again where that cannot act twice.
import { pause, setClock } from "../time.js";

const TRIES = 8;
const TIMEOUT_MS = 20_000;

/** Set by the page: whose token to send, and whom to tell of trouble. */
export const connection = { token: () => null, onRetry() {}, onRecovery() {}, onRejectedToken() {} };

/** A refusal. Its message is the problem's `detail`, which is written for players. */
export class Problem extends Error {
  constructor(status, { code, detail, errors } = {}) {
    const fields = errors?.map((error) => error.detail).join(" ");
    super(fields || detail || "The server cannot be reached. Check your connection and try again.");
    this.status = status;
    this.code = code;
  }
}

export function get(path, query = {}, options = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = given.length ? `?${new URLSearchParams(given)}` : "";
  return call("GET", path + search, { repeatable: true, ...options });
}

export async function getAll(path, query = {}) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(path, { ...query, cursor });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

/** Starts a game or acts on one. Every try carries the same key, so the server acts once. */
export function act(path, body, options = {}) {
  return call("POST", path, {
    body,
    repeatable: true,
    headers: { "Idempotency-Key": randomKey() },
    ...options,
  });
}

export async function call(
  method,
  path,
  { repeatable = false, token = connection.token(), ...request } = {},
) {
  for (let tried = 1; ; tried++) {
    const { status, reply, retryAfter } = await send(method, path, token, request);
    const passing = status === 0 || status >= 502 || (status === 429 && retryAfter <= 5);
    if (passing && repeatable && tried < TRIES) {
      connection.onRetry();
      await pause(Math.max(retryAfter * 1000, Math.min(200 * 2 ** tried, 5000) * (0.5 + Math.random() / 2)));
      continue;
    }
    if (tried > 1) connection.onRecovery();
    if (status >= 200 && status < 300) return reply;
    throw refusal(status, reply, token);
  }
}

/** The Problem in a reply. If it rejects this device's own token, the page is told too. */
export function refusal(status, reply, token) {
  if (status === 401 && token && token === connection.token()) connection.onRejectedToken();
  return new Problem(status, reply);
}

export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

async function send(method, path, token, { body, headers }) {
  try {
    const response = await fetch(`/v1${path}`, {
      method,
      headers: { ...(body && { "Content-Type": "application/json" }), ...authorization(token), ...headers },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    setClock(response.headers.get("Date"));
    const reply = response.headers.get("Content-Type")?.includes("json") ? await response.json() : undefined;
    return { status: response.status, reply, retryAfter: Number(response.headers.get("Retry-After")) || 0 };
  } catch {
    return { status: 0, retryAfter: 0 };
  }
}

// crypto.randomUUID exists only on https and localhost.
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
