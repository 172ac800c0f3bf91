// The player's own games: finding the one to resume, and asking before one in progress is left.
import { isCompetitive } from "../../client/rules.ts";
import { hasDeadline } from "../../table/figures.ts";
import { rulesFrom } from "../api/catalogue.js";
import { create, gamePath, get, unless } from "../api/http.js";
import { ask } from "../dialogs/dialog.js";
import { h } from "../dom.js";
import { ensurePlayer, ME, me } from "../player/account.js";
import { preferences } from "../player/preferences.js";
import { recall, remember } from "../storage.js";

const MOST_ANONYMOUS = 20;

export const mayPlay = (game) => game.player_id === null || game.player_id === me()?.id;
export const inProgress = (game) => !game.end_reason && (game.version > 0 || isCompetitive(game));

/** It becomes the game that a new tab opens. */
export function keepAsOwn(game) {
  remember("game", game.id);
  remember("untimed_game", hasDeadline(game) ? null : game.id);
  noteIfAnonymous(game);
}

/** The game with this id, or else the browser's latest; null if neither can still be played here. */
export async function ownGame(id) {
  const game = (await playableGame(id)) ?? (await playableGame(recall("game")));
  if (game) noteIfAnonymous(game);
  return game;
}

/** Where the player left off. Failing that, a new game: never a ranked one, since they did not ask for it. */
export async function gameToResume(id, newcomer = false) {
  const game = newcomer ? null : ((await playableGame(id)) ?? (await playedLast()));
  if (game) noteIfAnonymous(game);
  return game ?? dealGame({ ...rulesFrom(preferences.new_game), deal: { kind: "winnable" }, ranked: false });
}

/** This browser's latest game, unless another device has played one since. */
async function playedLast() {
  const [here, unfinished] = await Promise.all([playableGame(recall("game")), unfinishedGames()]);
  const games = [here, ...unfinished.filter(inProgress)].filter(Boolean);
  return games.sort((one, other) => other.acted_at.localeCompare(one.acted_at))[0] ?? unfinished[0];
}

/** What to ask for to get a game like this one. After a deal that others can have too, that is a fresh shuffle. */
export function gameLike({ rules, deal: { kind, difficulty }, ranked }) {
  const isShuffle = kind === "random" || kind === "winnable";
  return {
    ...rules,
    deal: isShuffle ? { kind, difficulty } : { kind: "winnable" },
    ranked: isShuffle && ranked,
  };
}

export async function dealGame(body) {
  // Where too many guests have come from one address, the game is anonymous.
  await ensurePlayer().catch(unless(429));
  return create("/games", body);
}

export async function unfinishedGames() {
  return me() ? (await get(`${ME}/games`, { status: "playing,stuck", limit: 100 })).items : [];
}

/** The unfinished games that belong to no player. The server cannot list them, so the browser does. */
export async function anonymousGames() {
  const games = await Promise.all((recall("anonymous_games") ?? []).map(playableGame));
  return games.filter((game) => game && inProgress(game));
}

/** Resolves to "keep" or "resign" for what becomes of it, or to undefined if the player would rather stay. */
export function askToLeave(game, { mayResign = game.ranked } = {}) {
  const detail = [
    h("p", {}, "It is kept: Back returns to it, and so does Games under Profile."),
    game.ranked && h("p", {}, "It is ranked, and counts as not won until you finish it."),
  ];
  const answers = [
    ...(mayResign ? [{ label: "Give it up", value: "resign", kind: "danger" }] : []),
    { label: "Leave it for later", value: "keep", kind: "primary" },
  ];
  return ask("Leave your game in progress?", detail, answers, { no: "Keep playing" });
}

async function playableGame(id) {
  const game = id && (await get(gamePath(id)).catch(unless(401, 403, 404)));
  return game && mayPlay(game) ? game : null;
}

function noteIfAnonymous(game) {
  if (game.player_id !== null) return;
  const others = (recall("anonymous_games") ?? []).filter((id) => id !== game.id);
  remember("anonymous_games", inProgress(game) ? [game.id, ...others].slice(0, MOST_ANONYMOUS) : others);
}
