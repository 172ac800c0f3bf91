// The client, as the page's dialogs call it: as this browser's player, with problems in a player's words.
import { Scorpion } from "../../client/scorpion.ts";
import { makeOnce, storage } from "../../table/memory.ts";
import { problemTold } from "../../table/sentences.ts";
import { ROOT } from "../links.js";
import { PREFIX } from "../storage.js";
import { say } from "../words.js";
import { connection } from "./connection.js";

const RETRY_MS = 5000;

/** Set by the page: whose token to send, and whom to tell if the server rejects it. */
export const credentials = { token: () => null, onRejected() {} };

/** A request that failed. Its message is for the player. */
class Problem extends Error {
  constructor(problem) {
    super(problemTold(say, problem));
    this.status = problem.status;
    this.code = problem.code;
    this.detailCode = problem.detail_code;
    /** Whether the server said no. Otherwise the request may or may not have acted. */
    this.refused = this.status >= 400 && this.status < 500;
  }
}

/** Resolves when it is time to try again after an outage. */
export const afterOutage = () =>
  new Promise((resolve) => {
    setTimeout(resolve, RETRY_MS);
    addEventListener("online", resolve, { once: true });
  });

/** For `catch`: these statuses give undefined, and any other problem is thrown on. */
export const unless =
  (...statuses) =>
  (problem) => {
    if (!statuses.includes(problem.status)) throw problem;
  };

export const client = (token = credentials.token()) =>
  new Scorpion({ url: ROOT, token, storage, fetch: connection.fetch });

export const send = (method, path, body, { token, key } = {}) =>
  withClient((api) => api.request(method, path, body, { key }), token);

export async function withClient(request, token = credentials.token()) {
  try {
    return await connection.waitFor(request(client(token)));
  } catch ({ problem }) {
    if (problem.status === 401 && token && token === credentials.token()) credentials.onRejected();
    throw new Problem(problem);
  }
}

export const call = (method, path, ...rest) => send(method, `/v1${path}`, ...rest);
export const get = (path, query, options) => call("GET", path, query, options);
export const act = (path, body, options) => call("POST", path, body, options);

/** The items of all a list's pages. */
export async function getAll(path, query) {
  const items = [];
  let page;
  do {
    page = await get(path, { ...query, cursor: page?.next_cursor });
    items.push(...page.items);
  } while (page.next_cursor);
  return items;
}

/** Makes a game or a tournament, once, even if it is asked for again after a reload. */
export const create = (path, body, options) =>
  makeOnce(`${PREFIX}unanswered`, JSON.stringify([path, body]), (key) =>
    act(path, body, { key, ...options }),
  );

export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;
export const tournamentPath = (id) => `/tournaments/${encodeURIComponent(id)}`;
