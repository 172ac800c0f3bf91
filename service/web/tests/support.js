// tests/web/test_client.py runs these tests on the built client, with a real server at SCORPION_URL.
import assert from "node:assert/strict";
import { Scorpion } from "../../scorpion/web/sdk/scorpion.js";

export const url = process.env.SCORPION_URL;
export const server = new Scorpion({ url });
export const DEAL_5 = { deal: { kind: "numbered", number: 5 } }; // 9H uncovers no card, and 5H does

export const read = (play, query) => server.request("GET", `/v1/games/${play.game.id}`, query);
export const signUp = async () => (await server.request("POST", "/v1/players", { name: "Ada" })).token;
export const tick = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));
export const perform = (play, { type, card, to }) => play[type](card, to);
export const withoutTimes = ({ acted_at, finished_at, expires_at, ...game }) => game;

export async function until(condition) {
  for (const end = Date.now() + 60_000; !condition(); await tick(5))
    assert.ok(Date.now() < end, `${condition}`);
}

export function eventsOf(play, type, events = []) {
  play.addEventListener(type, ({ detail }) => events.push(detail));
  return events;
}

export function problemOf(action) {
  try {
    action();
  } catch (error) {
    assert.equal(error.name, "ScorpionError");
    return error.problem;
  }
  return null;
}

export class MemoryStorage extends Map {
  getItem = (name) => this.get(name) ?? null;
  setItem = (name, value) => this.set(name, value);
  removeItem = (name) => this.delete(name);
}

/** A `fetch` that notes each request. Each takes the next of `faults`; with none left it is passed on. */
export class Link {
  requests = [];
  faults = [];
  #held = null;

  fetch = async (address, request) => {
    const { method, headers, body } = request;
    this.requests.push({ method, path: address.slice(url.length), headers, body: body && JSON.parse(body) });
    await this.#held;
    const send = () => fetch(address, request);
    return (this.faults.shift() ?? send)(send);
  };

  get batches() {
    return this.requests.filter(({ path }) => path.endsWith("/actions")).map(({ body }) => body.actions);
  }

  /** Holds every request until the function that it returns is called. */
  hold() {
    let release;
    this.#held = new Promise((resolve) => (release = resolve));
    return release;
  }
}

export const loseRequest = () => Promise.reject(new TypeError("fetch failed"));
export const loseReply = (send) => send().then(loseRequest);
export const refuse =
  (status, code, headers = {}) =>
  () =>
    Response.json({ status, code, detail: "No." }, { status, headers });

export function seeded(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  return { below, pick: (items) => items[below(items.length)], chance: (percent) => below(100) < percent };
}
