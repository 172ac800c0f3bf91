// The client's rules replay the committed playthroughs, with no word from the server after the deck.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Scorpion } from "../../scorpion/web/sdk/scorpion.js";
import { Link, perform, problemOf, url, withoutTimes } from "./support.js";

const FOLDER = new URL("../../../tests/playthroughs/", import.meta.url);

function stateOf({ columns, reserve, completed, legal_moves: legal, ...game }) {
  const { status, end_reason, score, moves, can_undo, can_redo } = game;
  const words = legal.map(({ card, from, to, idle }, place) => {
    const [start, end] = [legal[place - 1]?.card !== card, legal[place + 1]?.card !== card];
    const [sameAsLast, sameAsNext] = [legal[place - 1]?.idle === idle, legal[place + 1]?.idle === idle];
    return `${start || !sameAsLast ? ` ${card}${from ?? "r"}>` : ""}${to}${idle && (end || !sameAsNext) ? "*" : ""}`;
  });
  return {
    ...columns.map(({ hidden, cards }) => [hidden, ...cards].join(" ")),
    reserve: [reserve.count - reserve.cards.length, ...reserve.cards].join(" "),
    can_deal: reserve.can_deal,
    completed: completed.join(""),
    legal_moves: words.join("").trim(),
    ...{ status, end_reason, score, moves, can_undo, can_redo },
  };
}

function refusalOf({ code, errors, reason = errors?.[0].code, args = errors?.[0].args }) {
  return { code, ...(reason && { reason }), ...(Object.keys(args).length > 0 && { args }) };
}

async function replay([{ start, state: first }, ...lines]) {
  const link = new Link();
  const play = await new Scorpion({ url, fetch: link.fetch }).start(start, { local: true });
  const [release, expected] = [link.hold(), { ...first }];
  for (const { action, state, refused } of lines) {
    // A Play takes one step at a time, and does not take a move's `from`.
    if (
      refused?.reason === "wrong_source" ||
      (refused?.reason === "no_such_column" && action.to === undefined)
    )
      continue;
    const problem = problemOf(() => perform(play, action));
    for (let step = 1; step < (action.steps ?? 1) && play.game[`can_${action.type}`]; step++)
      perform(play, action);
    assert.deepEqual(problem && refusalOf(problem), refused ?? null, JSON.stringify(action));
    assert.deepEqual(stateOf(play.game), Object.assign(expected, state), JSON.stringify(action));
  }
  const { deal, ...predicted } = withoutTimes(play.game);
  release();
  const saved = await play.saved();
  assert.deepEqual(withoutTimes(saved), { ...predicted, deal: saved.deal });
}

for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl"))) {
  test(file, async () => {
    const games = [];
    for (const line of readFileSync(new URL(file, FOLDER), "utf8").trim().split("\n").map(JSON.parse)) {
      if (line.start) games.push([]);
      games.at(-1).push(line);
    }
    assert.ok(games.length >= 12);
    for (const game of games) await replay(game);
  });
}
