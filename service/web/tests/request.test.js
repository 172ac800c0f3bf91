import assert from "node:assert/strict";
import { test } from "node:test";
import { Scorpion, ScorpionError } from "../../scorpion/web/sdk/scorpion.js";
import { DEAL_5, Link, loseReply, refuse, server, signUp, url } from "./support.js";

async function caller(...faults) {
  const link = new Link();
  link.faults.push(...faults);
  return { link, api: new Scorpion({ url, token: await signUp(), fetch: link.fetch }) };
}

test("a start whose reply is lost makes one game", async () => {
  const { api } = await caller(loseReply, refuse(503, "unavailable"), refuse(520, "cloudflare"));
  const { id } = await api.request("POST", "/v1/games");
  const { items } = await api.request("GET", "/v1/players/me/games", {
    status: ["playing", "stuck"],
    cursor: null,
  });
  assert.deepEqual(
    items.map((game) => game.id),
    [id],
  );
});

test("a deletion whose reply is lost succeeds, and one of nothing does not", async () => {
  const { id } = await server.request("POST", "/v1/games");
  const { api } = await caller(loseReply);
  assert.equal(await api.request("DELETE", `/v1/games/${id}`), undefined);
  await assert.rejects(api.request("DELETE", `/v1/games/${id}`), { code: "not_found", status: 404 });
});

test("a refusal, a fault of the server's and a long wait are not tried again", async () => {
  const { api, link } = await caller(
    refuse(500, "internal_error"),
    refuse(429, "rate_limited", { "Retry-After": "60" }),
  );
  await assert.rejects(api.request("GET", "/v1/variants"), { status: 500 });
  await assert.rejects(api.request("GET", "/v1/variants"), { status: 429 });
  const error = await api.start({ variant: "spider" }).catch((thrown) => thrown);
  assert.ok(error instanceof ScorpionError);
  assert.deepEqual([error.problem.errors[0].pointer, link.requests.length], ["/variant", 3]);
});

test("a reply that is no JSON comes as text", async () => {
  const { id } = await server.request("POST", "/v1/games", DEAL_5);
  assert.match(await server.request("GET", `/v1/games/${id}/board.svg`), /<svg/);
});

test("a CSV comes as a file that Excel reads, and one that broke off does not", async () => {
  const { api, link } = await caller();
  const ends_at = new Date(Date.now() + 3_600_000).toISOString();
  const { id } = await api.request("POST", "/v1/tournaments", { name: "Cup", ends_at });
  await api.request("POST", "/v1/games", { deal: { kind: "tournament", id } });
  const path = `/v1/tournaments/${id}/leaderboard`;
  assert.match(
    Buffer.from(await (await api.csv(path)).arrayBuffer()).toString(),
    /^\ufeffrank,.*\r\n1,.*,Ada,/,
  );
  link.faults.push(() => new Response('rank\r\n"INCOMPLETE'));
  await assert.rejects(api.csv(path), { code: "incomplete" });
});

test("an address is taken as people type it, and a wrong one or a wrong token names the cause", async () => {
  for (const typed of [`${url}/`, `${url}/v1`, `${url}/v1/`, new URL(url)])
    assert.deepEqual(await new Scorpion({ url: typed }).request("GET", "/healthz"), { status: "ok" });
  for (const typed of [undefined, "scorpion.example"])
    assert.throws(() => new Scorpion({ url: typed }), /server's address/);
  await assert.rejects(server.request("GET", "v1/variants"), /begins with a slash/);
  await assert.rejects(server.request("GET", "/docs"), /something else answered/);
  assert.ok(await new Scorpion({ url, token: `${await signUp()}\n` }).request("GET", "/v1/players/me"));
  await assert.rejects(new Scorpion({ url, token: "two words" }).request("GET", "/v1/players/me"), {
    status: 401,
  });
});
