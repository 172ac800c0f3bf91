// A game looked back on. Each answer costs the server a search or a replay, so the latest is kept.
import { positionOf, predictAll, retraced } from "../../client/prediction.ts";
import { seenIn } from "../../client/rules.ts";
import { gamePath, get, getAll } from "./http.js";

function latest(read) {
  let kept = {};
  return (game) => {
    if (kept.name !== `${game.id} ${game.version}`) {
      const asked = { name: `${game.id} ${game.version}`, reply: read(gamePath(game.id), game) };
      asked.reply.catch(() => (asked.name = null)); // so that it can be tried again
      kept = asked;
    }
    return kept.reply;
  };
}

export const analysisOf = latest((path) => get(`${path}/analysis`));
export const reviewOf = latest((path) => get(`${path}/review`));

/** By version: the `games`, and the `actions` that led to them. Played here, so that a replay waits for nothing. */
export const pastOf = latest(async (path, game) => {
  const [opening, history] = await Promise.all([
    get(path, { version: 0 }),
    getAll(`${path}/history`, { limit: 1000 }),
  ]);
  const games = Array.from(retraced(game, history, seenIn(opening, history)), (position) => position.game);
  return {
    games: [...games.slice(0, game.version), game],
    actions: [null, ...history.map(({ action }) => action)],
  };
});

/** A daily or a round keeps its deck back for as long as others can still play it. */
export const isSecret = ({ deal }) => Boolean(deal.commitment) && !deal.deck;
export const hasReview = (game) => game.status !== "won" && !isSecret(game);

/** The Game at each step of the review's winning line. It is played here, so that no game is made for it. */
export async function winningLineOf(game) {
  const { winning_line: line } = await reviewOf(game);
  if (!line) return [];
  const [start, { deck }] = await Promise.all([
    pastOf(game).then(({ games }) => games[line.version]),
    game.deal.deck ? game.deal : get(`${gamePath(game.id)}/deck`),
  ]);
  const first = { ...start, id: `${game.id}-solver`, version: 0, status: "playing", end_reason: null };
  const actions = line.actions.map((action) => ({ action, at: 0 }));
  const games = [first, ...predictAll(positionOf(first), actions, deck).map((position) => position.game)];
  return games.at(-1).status === "won" ? games.map((one) => ({ ...one, finished_at: null })) : [];
}
