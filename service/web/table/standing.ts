// Asking the server where the player stands. Given the game that has just ended, that takes one round trip.
import type { ScorpionError } from "../client/errors.ts";
import { gamePath } from "../client/http.ts";
import type { Game, Schemas } from "../client/types.ts";
import { ofToday, turnsAt } from "./daily.ts";
import type { Identity } from "./identity.ts";
import { answers, type Order } from "./order.ts";
import type { Said } from "./stage.ts";

const UNFINISHED: Game["status"][] = ["playing", "stuck"];

/** What is known already: the `game` to stand by, or else the id of the `last` one that was played here. */
export type Known = { game?: Game; last?: string | null; onlyLast?: boolean };

export async function readStanding(who: Identity, order: Order, known: Known): Promise<Said> {
  const { kind } = order.deal;
  const read = { daily: inDaily, tournament: inTournament, series: inSeries }[kind] ?? inRanked;
  const missing = ({ status, problem }: ScorpionError) =>
    status === 404 ? { game: null, refusal: problem } : undefined;
  const [said, player] = await Promise.all([
    read(who, order, known).catch((error) => missing(error) ?? Promise.reject(error)),
    who.getMine("/v1/players/me"),
  ]);
  return { ...said, player };
}

export const readGame = (who: Identity, id?: string | null): Promise<Game | null> | null =>
  id
    ? (who.get(gamePath(id)) as Promise<Game>).catch((error: ScorpionError) =>
        [401, 403, 404].includes(error.status) ? null : Promise.reject(error),
      )
    : null;

async function myGames(
  who: Identity,
  query: { status?: Game["status"][]; tournament?: string; limit: number },
) {
  return (await who.getMine("/v1/players/me/games", query))?.items ?? [];
}

async function inRanked(who: Identity, order: Order, { game, last, onlyLast }: Known): Promise<Said> {
  const [stats, unfinished, finished] = await Promise.all([
    who.getMine("/v1/players/me/stats"),
    game ? [game] : myGames(who, { status: UNFINISHED, limit: 100 }),
    game ? [] : myGames(who, { status: ["won", "lost"], limit: 10 }),
  ]);
  const games = [...unfinished, ...finished].filter((one) => answers(one, order));
  const here = games.find(({ id }) => id === last);
  const found = game ?? (onlyLast || (here && !here.end_reason) ? here : games[0]);
  return { game: found ?? null, streak: stats?.current_streak };
}

async function inDaily(who: Identity, order: Order, { game }: Known): Promise<Said> {
  const query = { variant: (order.variant ?? "scorpion") as "scorpion" };
  const read = (date: string) => who.get(`/v1/daily/${date}`, query) as Promise<Schemas["Daily"]>;
  const [chosen, date] = [order.deal.date, game?.deal.date ?? order.deal.date];
  const [daily, unfinished] = await Promise.all([
    date ? read(date) : ofToday(read, (found) => found.ends_at),
    game ? [game] : myGames(who, { status: UNFINISHED, limit: 100 }),
  ]);
  const tries = unfinished.filter((one) => answers(one, order));
  // A try that is under way at midnight goes on. Practice at another day must not pass for today's deal.
  const goesOn = (one: Game) => !chosen && one.ranked;
  const found = game ?? tries.find(goesOn) ?? tries.find((one) => one.deal.date === daily.date);
  return {
    game: found ?? (await readGame(who, daily.me?.try?.game_id)),
    daily: { ...daily, turnsAt: chosen ? null : turnsAt(daily) },
  };
}

async function inTournament(who: Identity, { deal: { id = "" } }: Order, { game }: Known): Promise<Said> {
  const path = `/v1/tournaments/${encodeURIComponent(id)}` as const;
  // A wrong id fails each of these, and the tournament's own reply says why.
  const asked = who.get(path) as Promise<Schemas["Tournament"]>;
  const [tournament, board, [unfinished], [last]] = await Promise.all([
    asked,
    who.getMine(`${path}/leaderboard`, { around: "me", limit: 1 }),
    game ? [game] : myGames(who, { tournament: id, status: UNFINISHED, limit: 1 }),
    game ? [] : myGames(who, { tournament: id, limit: 1 }),
  ]).catch((error) => asked.then(() => Promise.reject(error)));
  return { game: unfinished ?? last ?? null, tournament, rank: board?.items[0]?.rank, players: board?.total };
}

async function inSeries(who: Identity, { deal: { id = "" } }: Order, known: Known): Promise<Said> {
  const asked = who.get(`/v1/series/${encodeURIComponent(id)}`) as Promise<Schemas["Series"]>;
  const edition = known.game?.deal.id ?? (await asked).current?.id;
  const [series, said] = await Promise.all([
    asked,
    edition ? inTournament(who, { deal: { kind: "tournament", id: edition } }, known) : { game: null },
  ]);
  return { ...said, series };
}
