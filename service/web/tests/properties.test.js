// Seeded games under every rule set, on a link that loses requests and replies.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Scorpion } from "../../scorpion/web/sdk/scorpion.js";
import {
  eventsOf,
  loseReply,
  loseRequest,
  MemoryStorage,
  perform,
  problemOf,
  read,
  seeded,
  server,
  signUp,
  tick,
  url,
  withoutTimes,
} from "./support.js";

const { items, options } = await server.request("GET", "/v1/variants");
const RULE_SETS = items.flatMap(({ id: variant }) =>
  options.reserve.flatMap(({ id: reserve }) =>
    options.completed_runs.map(({ id }) => ({ variant, reserve, completed_runs: id })),
  ),
);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const token = await signUp();
const owner = new Scorpion({ url, token });

function forEachRuleSet(name, check) {
  assert.equal(RULE_SETS.length, 24);
  describe(name, { concurrency: true }, () => {
    for (const [place, rules] of RULE_SETS.entries())
      test(Object.values(rules).join(" "), () => check(rules, seeded(1000 * FIRST_SEED + place)));
  });
}

function lossyFetch(seed) {
  const random = seeded(seed);
  return async (address, request) => {
    const send = () => fetch(address, request);
    await tick(random.below(8));
    if (!address.endsWith("/actions") || random.chance(90)) return send();
    return random.pick([loseRequest, loseReply, loseReply])(send);
  };
}

/** Only the server can shuffle for a ranked game. */
const someDeal = (ranked, random) =>
  ranked ? { kind: "random" } : { kind: "numbered", number: 1 + random.below(1e6) };

function someAction({ legal_moves: legal, reserve, can_undo: canUndo, can_redo: canRedo }, random) {
  const useful = legal.filter(({ idle }) => !idle);
  const { card, to } = random.pick(useful.length > 0 && random.chance(85) ? useful : legal) ?? {};
  if (canRedo && random.chance(50)) return { type: "redo" };
  if (canUndo && random.chance(20)) return { type: random.chance(8) ? "restart" : "undo" };
  if (reserve.can_deal && (!card || random.chance(20))) return { type: "deal" };
  return card ? { type: "move", card, to } : { type: canUndo ? "undo" : "restart" };
}

function anyAction({ columns }, random) {
  const card = random.pick([..."A23456789TJQK"]) + random.pick([..."CDHS"]);
  const move = { type: "move", card, ...(random.chance(60) && { to: random.below(columns.length + 1) }) };
  return random.chance(75) ? move : { type: random.pick(["deal", "undo", "redo"]) };
}

const awaitsCard = ({ columns }) => columns.some(({ hidden, cards }) => hidden > 0 && cards.length === 0);

/** Whatever the awaited cards turn out to be, nothing that was shown may be wrong. */
function checkPrediction(shown, real) {
  // An undo cannot name a card that had yet to turn up.
  const changes = real.changes.filter(
    ({ type }) => type !== "unflipped" || shown.changes.length === real.changes.length,
  );
  if (!awaitsCard(shown))
    return assert.deepEqual(withoutTimes(shown), { ...withoutTimes(real), deal: shown.deal, changes });
  const covered = real.columns.map(({ hidden, cards }, column) =>
    shown.columns[column].cards.length === 0 && cards.length === 1
      ? { hidden: hidden + 1, cards: [] }
      : { hidden, cards },
  );
  assert.deepEqual([shown.columns, shown.score, shown.moves], [covered, real.score, real.moves]);
  for (const move of shown.legal_moves)
    assert.ok(real.legal_moves.some((one) => JSON.stringify(one) === JSON.stringify(move)));
}

for (const kind of ["local", "ranked"]) {
  forEachRuleSet(
    `a ${kind} game shows what the server makes of it, and refuses what it refuses`,
    async (rules, random) => {
      const api = new Scorpion({ url, token, fetch: lossyFetch(random.below(1e9)) });
      const deal = someDeal(kind === "ranked", random);
      const play = await api.start({ ...rules, deal }, { local: true });
      const [rejected, shown] = [eventsOf(play, "rejected"), []];
      play.addEventListener("change", () => shown.push(play.game));
      let made = 0;
      while (made < 60 && !play.game.end_reason) {
        const { version } = play.game;
        if (random.chance(15)) {
          await play.saved();
          const action = anyAction(play.game, random);
          const own = problemOf(() => perform(play, action));
          if (own) {
            const { problem } = await owner
              .request("POST", `/v1/games/${play.game.id}/${action.card ? "moves" : action.type}`, action)
              .catch((error) => error);
            assert.deepEqual({ ...own, title: problem.title }, problem);
            continue;
          }
        } else perform(play, someAction(play.game, random));
        made++;
        if (kind === "local") assert.ok(play.game.version === version + 1 && !awaitsCard(play.game));
        if (play.game.version < made) await play.saved();
        else if (random.chance(30)) await tick(random.below(10));
      }
      assert.deepEqual(await play.saved(), await read(play));
      assert.deepEqual([play.game.version, rejected], [made, []]);
      const real = await Promise.all(
        Array.from({ length: made + 1 }, (_, version) => read(play, { version })),
      );
      for (const game of shown) checkPrediction(game, real[game.version]);
    },
  );
}

const nameOf = ({ type, card = "", to = "" }) => type + card + to;
const countOf = (name, actions) => actions.filter((action) => nameOf(action) === name).length;

for (const tabCount of [1, 2]) {
  forEachRuleSet(
    `${tabCount} tabs, reloads and another device lose nothing and double nothing`,
    async (rules, random) => {
      const { id } = await owner.request("POST", "/v1/games", {
        ...rules,
        deal: someDeal(random.chance(50), random),
      });
      const [storage, asked, rejections, devices] = [new MemoryStorage(), [], [], new Set()];
      async function load() {
        const api = new Scorpion({ url, token, storage, fetch: lossyFetch(random.below(1e9)) });
        const play = await api.open(id, { local: random.chance(50), live: random.chance(30) });
        eventsOf(play, "rejected", rejections);
        return play;
      }
      const tabs = await Promise.all(Array.from({ length: tabCount }, load));

      for (let turn = 0, tab = 0; turn < 80; turn++) {
        if (random.chance(15)) tab = random.below(tabCount);
        if (random.chance(10)) {
          tabs[tab].close();
          tabs[tab] = await load();
        } else if (random.chance(5)) {
          const game = await read(tabs[tab]);
          const body = { actions: [someAction(game, random)], version: game.version };
          await owner.request("POST", `/v1/games/${id}/actions`, body).then(
            ({ version }) => devices.add(version),
            () => {},
          );
        } else {
          const action = someAction(tabs[tab].game, random);
          // The newest stored entry has the version that the action is meant for.
          const stored = () => JSON.parse([...storage.values()][0]).at(-1);
          if (!problemOf(() => perform(tabs[tab], action)))
            asked.push({ ...action, version: stored().version });
        }
        if (random.chance(60)) await tick(random.below(60));
      }
      await Promise.all(tabs.map((play) => play.saved()));
      for (const play of tabs) play.close();
      const last = await load();
      assert.deepEqual(await last.saved(), await read(last));
      last.close();
      assert.equal(storage.size, 0);

      const history = (await server.request("GET", `/v1/games/${id}/history`, { limit: 1000 })).items;
      const made = history.filter(({ version }) => !devices.has(version)).map(({ action }) => action);
      const reported = rejections.flatMap(({ actions }) => actions);
      const missing = asked.filter((one) => nameOf(history[one.version]?.action ?? {}) !== nameOf(one));
      // The other device made the same, which is as good.
      const shared = asked.filter((one) => devices.has(one.version + 1) && !missing.includes(one));
      for (const name of new Set([...asked, ...made].map(nameOf))) {
        const [unmade, told] = [countOf(name, asked) - countOf(name, made), countOf(name, reported)];
        assert.ok(unmade >= 0, `${name} was made twice`);
        assert.ok(told >= countOf(name, missing), `${name} was lost`);
        assert.ok(tabCount > 1 || told >= unmade - countOf(name, shared), `${name} was not reported`);
        // With two tabs, each that holds an action reports it.
        assert.ok(
          tabCount === 1 ? told <= unmade : told === 0 || unmade > 0,
          `${name} was made, and reported`,
        );
      }
    },
  );
}
