import assert from "node:assert/strict";
import { test } from "node:test";
import { Scorpion } from "../../scorpion/web/sdk/scorpion.js";
import {
  DEAL_5,
  eventsOf,
  Link,
  loseReply,
  loseRequest,
  MemoryStorage,
  perform,
  problemOf,
  read,
  refuse,
  server,
  signUp,
  tick,
  until,
  url,
  withoutTimes,
} from "./support.js";

async function start(body = DEAL_5, { local, live, ...caller } = {}) {
  const link = new Link();
  const api = new Scorpion({ url, fetch: link.fetch, ...caller });
  const play = await api.start(body, { local, live });
  return { api, link, play, rejected: eventsOf(play, "rejected"), ends: eventsOf(play, "end") };
}

const solution = async (play) => (await server.request("POST", `/v1/games/${play.game.id}/solution`)).actions;
const elsewhere = (play, ...actions) =>
  server.request("POST", `/v1/games/${play.game.id}/actions`, { actions });
const cardsIn = (batches) => batches.map((batch) => batch.map(({ type, card }) => card ?? type).join(" "));

async function round(terms = {}) {
  const token = await signUp();
  const ends_at = new Date(Date.now() + (terms.ms ?? 3_600_000)).toISOString();
  const { id } = await new Scorpion({ url, token }).request("POST", "/v1/tournaments", {
    name: "Cup",
    ends_at,
    rounds: 1,
  });
  return start({ deal: { kind: "tournament", id } }, { token, local: true });
}

test("a new card waits, play goes on round it, and batches are cut at it", async () => {
  const { link, play } = await start();
  const release = link.hold();
  play.move("9h");
  await tick();
  play.move("5H");
  assert.deepEqual(play.game.columns[0], { hidden: 3, cards: [] });
  assert.equal(problemOf(() => play.move("JC", 0)).reason, "does_not_fit");
  play.move("KC");
  play.undo();
  assert.deepEqual([play.pending, play.game.version, (await read(play)).version], [4, 4, 0]);
  release();
  assert.equal((await play.saved()).columns[0].hidden, 2);
  assert.deepEqual(cardsIn(link.batches), ["9H", "5H", "KC undo"]);
});

test("a card that has been seen shows at once, and an undo that was never sent still counts", async () => {
  const { play } = await start();
  play.move("5H");
  play.undo();
  assert.equal((await play.saved()).assists.undos, 1);
  play.move("5H");
  assert.deepEqual(play.game.columns, (await play.saved()).columns);
});

test("a deal, and an undo of what has not been seen, show with their replies", async () => {
  const { api, play: first } = await start({ ...DEAL_5, reserve: "anytime" });
  first.deal();
  assert.equal(problemOf(() => first.deal()).args.case, "dealt");
  assert.deepEqual([first.game.reserve.count, (await first.saved()).reserve.count], [3, 0]);
  const play = await api.open(first.game.id);
  play.undo();
  assert.deepEqual([play.game.reserve.count, (await play.saved()).reserve.count], [0, 3]);
  play.redo();
  assert.equal(play.game.reserve.count, 0);
  await play.saved();
});

test("a local game that is opened again undoes and redoes its whole line at once", async () => {
  const { api, play: first } = await start({ ...DEAL_5, reserve: "open", completed_runs: "clear" });
  const line = (await solution(first)).slice(0, -1);
  await elsewhere(first, { type: "move", card: "JC" }, { type: "restart" }, ...line, {
    type: "undo",
    steps: 5,
  });
  const play = await api.open(first.game.id, { local: true });
  const shown = [];
  for (const type of ["redo", "undo"]) {
    while (play.game[`can_${type}`]) {
      play[type]();
      shown.push(play.game);
      assert.equal(play.game.version, line.length + 3 + shown.length);
    }
  }
  await play.saved();
  assert.equal(shown.length, 5 + line.length);
  for (const game of shown)
    assert.deepEqual(withoutTimes(game), withoutTimes(await read(play, { version: game.version })));
});

test("under rules that it does not know, each action waits for its reply", async () => {
  const link = new Link();
  const game = await server.request("POST", "/v1/games", DEAL_5);
  const play = await new Scorpion({ url, fetch: link.fetch }).open({
    ...game,
    rules: { ...game.rules, variant: "later" },
  });
  play.move("9H");
  assert.deepEqual([play.game.version, play.canFinish], [0, false]);
  assert.equal((await play.saved()).version, 1);
});

test("finish plays a plainly won game in one batch, which ends only on the server's word", async () => {
  const { link, play, ends } = await start(DEAL_5, { local: true });
  assert.equal(problemOf(() => play.finish()).code, "cannot_finish");
  for (const action of await solution(play)) if (!play.canFinish) perform(play, action);
  assert.ok(play.game.columns.every(({ hidden }) => hidden === 0));
  await play.saved();
  const release = link.hold();
  play.finish();
  await tick(20);
  assert.deepEqual([play.game.status, play.canFinish, ends], ["won", false, []]);
  release();
  const game = await play.saved();
  assert.deepEqual(
    [game.status, game.assists, ends],
    ["won", { undos: 0, hints: 0, restarts: 0 }, [{ game }]],
  );
  assert.equal(link.batches.length, 2);
});

test("a ranked game, today's daily and a round make no request for the deck", async () => {
  const token = await signUp();
  const games = [
    await start({}, { token, local: true }),
    await start({ deal: { kind: "daily" }, ranked: false }, { token, local: true }),
    await round(),
  ];
  assert.deepEqual(
    games.map(({ link }) => link.requests.length),
    [1, 1, 1],
  );
  assert.equal(problemOf(() => games[2].play.restart()).code, "assists_forbidden");
});

test("a deck whose first request fails comes later, and play starts meanwhile", async () => {
  const link = new Link();
  link.faults.push((send) => send(), loseRequest);
  const play = await new Scorpion({ url, fetch: link.fetch }).start(DEAL_5, { local: true });
  assert.equal(play.online, false);
  await until(() => play.online);
  await tick();
  play.move("5H");
  assert.equal(play.game.columns[0].cards.length, 1);
  await play.saved();
});

test("a hint is on the game as it shows, and is counted once", async () => {
  const { api, play } = await start();
  play.move("9H");
  assert.equal((await play.hint()).version, 1);
  await play.hint();
  const again = await api.open(play.game.id);
  await again.hint();
  assert.deepEqual([play.game, again.game], [await read(play), await read(play)]);
});

test("an action outlasts every passing fault under one key, and the Play says why it waits", async () => {
  const { link, play, rejected } = await start();
  const states = new Set();
  play.addEventListener("change", () => states.add(`${play.online} ${play.problem?.code}`));
  const portal = () => new Response("<h1>Sign in</h1>", { headers: { "Content-Type": "text/html" } });
  link.faults.push(
    loseReply,
    refuse(429, "rate_limited"),
    refuse(503, "unavailable"),
    refuse(500, "internal_error"),
    portal,
  );
  play.move("9H");
  assert.equal((await play.saved()).version, 1);
  assert.equal(new Set(link.requests.slice(1).map(({ headers }) => headers["Idempotency-Key"])).size, 1);
  const told = [
    "true undefined",
    "false unreachable",
    "true rate_limited",
    "false unavailable",
    "false internal_error",
  ];
  assert.deepEqual([[...states], rejected, play.online], [told, [], true]);
});

test("another device's move wins, and what was taken back is reported", async () => {
  const { play, rejected } = await start();
  const theirs = await elsewhere(play, { type: "move", card: "JC" });
  play.move("9H");
  play.undo();
  assert.deepEqual([await play.saved(), play.game], [theirs, theirs]);
  const actions = [{ type: "move", card: "9H", to: 0 }, { type: "undo" }];
  assert.deepEqual(
    rejected.map((one) => [one.problem.code, one.actions]),
    [["stale_version", actions]],
  );
});

test("where the server refuses the middle of a batch, the actions before it are made", async () => {
  const { link, play, rejected } = await start();
  const refuseAt = (index) => () =>
    Response.json({ code: "illegal_move", detail: "No.", index }, { status: 409 });
  link.faults.push(refuseAt(1), (send) => send(), refuseAt(0));
  play.move("9H");
  play.undo();
  play.redo();
  assert.equal((await play.saved()).version, 1);
  assert.deepEqual(cardsIn(rejected.map(({ actions }) => actions)), ["undo redo"]);
});

test("an action that arrives after the deadline is taken back, and the game ends", async () => {
  const { link, play, rejected, ends } = await round({ ms: 8000 });
  const release = link.hold();
  play.resign();
  await tick(Date.parse(play.game.expires_at) - Date.now() + 50);
  release();
  assert.equal((await play.saved()).end_reason, "expired");
  assert.deepEqual([rejected[0].actions, ends.length], [[{ type: "resign" }], 1]);
});

test("a token is asked for again after a 401, and a second 401 takes the action back", async () => {
  const tokens = [await signUp()];
  const { link, play, rejected } = await start(DEAL_5, { token: async () => tokens.at(-1) });
  const player = new Scorpion({ url, token: tokens[0] });
  const [first] = (await player.request("GET", "/v1/players/me/tokens")).items;
  tokens.push((await player.request("POST", "/v1/players/me/tokens")).token);
  await player.request("DELETE", `/v1/players/me/tokens/${first.id}`);
  play.move("9H");
  assert.deepEqual([(await play.saved()).version, rejected, link.batches.length], [1, [], 2]);

  await new Scorpion({ url, token: tokens[1] }).request("DELETE", "/v1/players/me");
  play.undo();
  assert.equal((await play.saved()).version, 1);
  assert.deepEqual([rejected[0].problem.status, rejected[0].actions], [401, [{ type: "undo" }]]);
});

test("the wrong caller leaves the right one's stored actions alone", async () => {
  const [storage, token] = [new MemoryStorage(), await signUp()];
  const { api, play } = await start(DEAL_5, { storage, token });
  play.move("9H");
  play.close();
  for (const wrong of [undefined, await signUp()]) {
    const other = await new Scorpion({ url, storage, token: wrong }).open(play.game.id);
    const rejected = eventsOf(other, "rejected");
    other.move("JC");
    assert.equal((await other.saved()).version, 0);
    assert.deepEqual(cardsIn(rejected.map(({ actions }) => actions)), ["JC"]);
  }
  assert.deepEqual([(await (await api.open(play.game.id)).saved()).version, storage.size], [1, 0]);
});

test("closing gives up on a token that never comes", async () => {
  const game = await server.request("POST", "/v1/games", DEAL_5);
  const play = await new Scorpion({ url, token: () => new Promise(() => {}) }).open(game);
  play.move("9H");
  const saving = play.saved();
  await tick();
  play.close();
  await assert.rejects(saving, { code: "closed" });
});

test("a reply that is no Game confirms nothing", async () => {
  const { link, play } = await start();
  link.faults.push(
    () => new Response("OK"),
    () => new Response(null),
  );
  play.move("9H");
  assert.deepEqual([(await play.saved()).version, link.batches.length], [1, 3]);
});

test("storage that is full or forbidden stops nothing, and the Play says that a reload would", async () => {
  const refuseAll = () => assert.fail("forbidden");
  const { play } = await start(DEAL_5, {
    storage: { getItem: refuseAll, setItem: refuseAll, removeItem: refuseAll },
  });
  play.move("9H");
  assert.equal(play.stored, false);
  assert.deepEqual([(await play.saved()).version, play.stored], [1, true]);
});

for (const days of [0, 2]) {
  test(`a reload after ${days} days sends the rest, and does not repeat what was made`, async (context) => {
    const storage = new MemoryStorage();
    const { api, link, play } = await start(DEAL_5, { storage });
    // The server forgets a key after a day, which is as if it had had another.
    link.faults.push((send) => loseReply(days ? () => elsewhere(play, { type: "move", card: "9H" }) : send));
    play.move("9H");
    await until(() => !play.online);
    play.move("JC");
    const saving = play.saved();
    play.close();
    await assert.rejects(saving, { code: "closed" });

    const later = Date.now() + days * 86_400_000;
    const future = async (...request) => {
      const reply = await fetch(...request);
      const headers = { "Content-Type": "application/json", Date: new Date(later).toUTCString() };
      return new Response(reply.body, { status: reply.status, headers });
    };
    context.after(() => api.request("GET", "/healthz"));
    const again = await new Scorpion({ url, storage, fetch: future }).open(play.game.id);
    const rejected = eventsOf(again, "rejected");
    assert.deepEqual(again.game.columns, play.game.columns);
    assert.deepEqual([(await again.saved()).version, rejected, storage.size], [2, [], 0]);
  });
}

test("a watcher follows with a token, reconnects, cannot act, and hears of the end", async () => {
  const token = await signUp();
  const { play } = await start({ deal: { kind: "daily" } }, { token });
  const link = new Link();
  link.faults.push((send) => send(), loseRequest);
  const watcher = await new Scorpion({ url, token, fetch: link.fetch }).watch(play.game.id);
  const ends = eventsOf(watcher, "end");
  assert.equal(problemOf(() => watcher.resign()).code, "forbidden");
  await until(() => link.requests.filter(({ path }) => path.endsWith("/events")).length === 2);
  play.resign();
  await until(() => ends.length > 0);
  assert.deepEqual(watcher.game, await play.saved());
});

test("a live Play shows another device's move, and says when its game is gone", async () => {
  const { play, rejected } = await start(DEAL_5, { live: true });
  await elsewhere(play, { type: "move", card: "JC" });
  await until(() => play.game.version === 1);
  await server.request("DELETE", `/v1/games/${play.game.id}`);
  await until(() => rejected.length > 0);
  assert.deepEqual([rejected[0].problem.code, rejected[0].actions], ["not_found", []]);
});

test("a card or a column that is none is refused as the server would", async () => {
  const { link, play } = await start();
  for (const body of [
    { card: "1H" },
    { card: "9H", to: 1.5 },
    { card: "9H", to: -1 },
    { card: "9H", to: false },
    { card: "9♥", to: 7 },
  ]) {
    const { problem } = await server
      .request("POST", `/v1/games/${play.game.id}/moves`, body)
      .catch((error) => error);
    assert.deepEqual(problemOf(() => play.move(body.card, body.to)).errors, problem.errors);
  }
  assert.deepEqual([play.pending, link.batches], [0, []]);
});
