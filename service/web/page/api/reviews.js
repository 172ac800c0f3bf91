// What the solver says of a finished game. Each answer costs the server a search, so the latest is kept.
import { positionOf, predictAll } from "../../client/prediction.ts";
import { gamePath, get } from "./http.js";

function latestOf(route) {
  let kept = {};
  return ({ id }) => {
    if (kept.id !== id) {
      const asked = { id, reply: get(`${gamePath(id)}/${route}`) };
      asked.reply.catch(() => (asked.id = null)); // so that it can be tried again
      kept = asked;
    }
    return kept.reply;
  };
}

export const analysisOf = latestOf("analysis");
export const reviewOf = latestOf("review");

/** A daily or a round keeps its deck back for as long as others can still play it. */
export const isSecret = ({ deal }) => Boolean(deal.commitment) && !deal.deck;
export const hasReview = (game) => game.status !== "won" && !isSecret(game);

/** The Game at each step of the review's winning line. It is played here, so that no game is made for it. */
export async function winningLineOf(game) {
  const { winning_line: line } = await reviewOf(game);
  if (!line) return [];
  const [start, { deck }] = await Promise.all([
    get(gamePath(game.id), { version: line.version }),
    game.deal.deck ? game.deal : get(`${gamePath(game.id)}/deck`),
  ]);
  const first = { ...start, id: `${game.id}-solver`, version: 0, status: "playing", end_reason: null };
  const actions = line.actions.map((action) => ({ action, at: 0 }));
  const games = [first, ...predictAll(positionOf(first), actions, deck).map((position) => position.game)];
  return games.at(-1).status === "won" ? games.map((one) => ({ ...one, finished_at: null })) : [];
}
