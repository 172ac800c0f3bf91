// Calling the API, and trying again where that cannot act twice.
import { problemTold } from "../sentences.js";
import { recall, remember } from "../storage.js";
import { pause, setClock } from "../time.js";
import { API, connection, isUnreachable } from "./connection.js";

const TRIES = 8;
const TIMEOUT_MS = 20_000;
const LONGEST_PAUSE_MS = 5000;

/** Set by the page: whose token to send, and whom to tell if the server rejects it. */
export const credentials = { token: () => null, onRejected() {} };

/** A request that failed. Its message is for the player. */
export class Problem extends Error {
  constructor(status, reply = {}) {
    super(problemTold(reply) || "The server cannot be reached. Check your connection and try again.");
    this.status = status;
    this.code = reply.code;
    /** Whether the server said no. Otherwise the request may or may not have acted. */
    this.refused = status >= 400 && status < 500;
  }
}

/** For `catch`: these statuses give undefined, and any other problem is thrown on. */
export const unless =
  (...statuses) =>
  (problem) => {
    if (!statuses.includes(problem.status)) throw problem;
  };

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

/** A POST whose tries all carry the same key, so that the server acts once. */
export function act(path, body, { key = randomKey(), ...options } = {}) {
  return call("POST", path, { body, repeatable: true, headers: { "Idempotency-Key": key }, ...options });
}

/**
 * Makes a game, a player or a tournament. If no answer comes, the key is kept, so that asking for the same
 * thing again, even after a reload, gets the one that may already have been made.
 */
export async function create(path, body, options = {}) {
  const request = JSON.stringify([path, body]);
  const unanswered = recall("unanswered");
  const key = unanswered?.request === request ? unanswered.key : randomKey();
  remember("unanswered", { request, key });
  try {
    const made = await act(path, body, { key, ...options });
    remember("unanswered", null);
    return made;
  } catch (problem) {
    if (problem.refused && problem.status !== 429) remember("unanswered", null);
    throw problem;
  }
}

/** A `repeatable` call is tried several times; a `patient` one also for as long as the server is away. */
export function call(method, path, options = {}) {
  return connection.waitFor(keepTrying(method, path, options));
}

async function keepTrying(method, path, { repeatable, patient, token = credentials.token(), ...request }) {
  for (let tried = 1; ; tried++) {
    const { status, reply, retryAfter } = await send(method, path, token, request);
    connection.report(status);
    if (status >= 200 && status < 300) return reply;
    const passing = isUnreachable(status) || status === 503 || (status === 429 && retryAfter <= 5);
    const again = (repeatable && passing && tried < TRIES) || (patient && isUnreachable(status));
    if (!again) throw refusal(status, reply, token);
    await Promise.all([pause(retryAfter * 1000), connection.backOff(tried, LONGEST_PAUSE_MS)]);
  }
}

/** The Problem in a reply. If it rejects this device's own token, the page is told too. */
export function refusal(status, reply, token) {
  if (status === 401 && token && token === credentials.token()) credentials.onRejected();
  return new Problem(status, reply);
}

export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;
export const tournamentPath = (id) => `/tournaments/${encodeURIComponent(id)}`;

async function send(method, path, token, { body, headers }) {
  try {
    const response = await fetch(API + path, {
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
