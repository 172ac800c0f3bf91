// The player's own game: finding the one to resume, and leaving it for a new one.
import { rulesFrom } from "../api/catalogue.js";
import { act, gamePath, get } from "../api/http.js";
import { confirm } from "../dialogs/dialog.js";
import { ME, me } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { recall, remember } from "../player/storage.js";

export const keepAsOwn = (game) => remember("game", game.id);
export const mayPlay = (game) => game.player_id === null || game.player_id === me()?.id;

/** Where the player left off. Failing that, a new game: never a ranked one, since they did not ask for it. */
export async function gameToResume() {
  const game = (await rememberedGame()) ?? (await unfinishedGame());
  return (
    game ?? act("/games", { ...rulesFrom(preferences.new_game), deal: { kind: "winnable" }, ranked: false })
  );
}

/** Hands the new game to `onDealt`, unless the player would rather keep their ranked one. Resolves to which. */
export async function startGame(order, current, onDealt) {
  const old = current ?? (await rememberedGame());
  const sameDaily =
    order.deal.date && order.deal.date === old?.deal.date && order.variant === old.rules.variant;
  const atStake = old?.ranked && !old.end_reason && !sameDaily;
  const cost = "It is ranked, so leaving it for a new game counts as a loss.";
  if (atStake && !(await confirm("Give up your game?", cost, "Give up and deal", { no: "Keep playing" })))
    return false;

  // The new game comes first: if it is refused, the old one is still there.
  onDealt(await act("/games", order));
  if (atStake) await act(`${gamePath(old.id)}/resign`, {}).catch(unless(409));
  return true;
}

async function rememberedGame() {
  const id = recall("game");
  const game = id && (await get(gamePath(id)).catch(unless(401, 403, 404)));
  return game && mayPlay(game) ? game : null;
}

async function unfinishedGame() {
  return me() && (await get(`${ME}/games`, { status: "playing,stuck", limit: 1 })).items[0];
}

const unless =
  (...statuses) =>
  (problem) => {
    if (!statuses.includes(problem.status)) throw problem;
  };
