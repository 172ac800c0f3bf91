// Where the player stands in a game that counts: one plain function of what the server says.
import type { Game, Problem, Schemas } from "../client/types.ts";

/** What the server says. A ranked game has none of `daily`, `tournament` and `series`. */
export interface Said {
  /** The game under way, or else the last try. */
  game: Game | null;
  /** Null for nobody. */
  player?: Pick<Schemas["Profile"], "guest" | "managed_by_app"> | null;
  /** `turnsAt` is when the device's next one opens. It is null for a date that the player chose. */
  daily?: Schemas["Daily"] & { turnsAt: number | null };
  tournament?: Schemas["Tournament"];
  series?: Schemas["Series"];
  rank?: number | null;
  players?: number | null;
  streak?: number | null;
  /** Why there is no such contest. */
  refusal?: Problem;
}

/** The name of some words, their values, and what to say if there are none of that name. */
export type Phrase = [name: string, values?: Record<string, unknown>, otherwise?: string];

interface Common {
  /** The contest's own name, which a user wrote. */
  name?: string;
  title?: Phrase;
  /** Of a daily, from which the player can go to other days. */
  day?: { date: string; isToday: boolean };
  /** When the server will say something else. */
  until?: number;
}
export interface Start extends Common {
  state: "start";
  stake: Phrase;
  /** The game gets the shorter of the two, in milliseconds. */
  time?: { limit: number; closesAt: number };
  assists: boolean;
  /** What the press asks for, so that it cannot spend another try than the one that it told of. */
  deal?: { kind: string; id?: string; round?: number; date?: string };
  practice?: boolean;
}
export interface Result extends Common {
  state: "result";
  game: Game;
  rank: number | null;
  players: number | null;
  streak: number | null;
  /** The way to the next try, or else when the next deal comes. */
  next?: { label: Phrase; start: Start };
  nextAt?: number;
  offersName: boolean;
}
export interface Nothing extends Common {
  state: "nothing";
  why: Phrase;
  opensAt?: number;
  offersName?: boolean;
}
/** `date` is given for a daily that is not today's. */
type InPlay = { state: "play"; game: Game; round?: number; date?: string };
export type Stage = Start | Result | Nothing | InPlay;

const LOOK_AGAIN_MS = 60_000;

export function stageOf(said: Said, now: number): Stage {
  const { game, refusal, daily, tournament, series } = said;
  if (game && !game.end_reason) {
    const round = (tournament?.rounds ?? 1) > 1 ? game.deal.round : undefined;
    const isToday = daily?.date === game.deal.date && now < (daily?.turnsAt ?? 0);
    return { state: "play", game, round, date: isToday ? undefined : game.deal.date };
  }
  if (refusal) {
    const until = refusal.detail_code === "daily_not_dealt" ? now + LOOK_AGAIN_MS : undefined;
    return { state: "nothing", why: [refusal.detail_code ?? refusal.code, {}, refusal.detail], until };
  }
  if (daily) return inDaily(said, daily, now);
  if (tournament) return inTournament(said, tournament);
  if (series) return betweenEditions(series);
  const start: Start = { state: "start", stake: ["start.ranked"], assists: true };
  return game ? { ...resultOf(said, game), next: { label: ["next.game"], start } } : start;
}

const mayBeNamed = ({ player }: Said) => Boolean(player?.guest && !player.managed_by_app);

function resultOf(said: Said, game: Game): Result {
  const [{ rank = null, players = null, streak = null }, offersName] = [said, mayBeNamed(said)];
  return { state: "result", game, rank, players: rank === null ? null : players, streak, offersName };
}

function inDaily(said: Said, { date, me, turnsAt, ends_at: end }: NonNullable<Said["daily"]>, now: number) {
  const [{ game }, closesAt] = [said, Date.parse(end)];
  const [isToday, isOpen] = [turnsAt !== null && now < turnsAt, now < closesAt];
  const common = {
    title: (isToday ? ["title.today"] : ["title.date", { date }]) as Phrase,
    day: { date, isToday },
    until: isToday ? (turnsAt as number) : isOpen ? closesAt : undefined,
  };
  const start = { ...common, state: "start", assists: true, deal: { kind: "daily", date } } as const;
  const practice: Start = { ...start, stake: ["start.practice"], practice: true };
  if (!game) {
    const first: Start = { ...start, stake: ["start.daily"], time: { limit: Infinity, closesAt } };
    return isOpen && !me?.try ? first : practice;
  }
  const standing = { rank: game.ranked ? me?.rank : null, players: me?.players, streak: me?.current_streak };
  const result: Result = { ...resultOf({ ...said, ...standing }, game), ...common };
  if (isToday) return { ...result, nextAt: common.until };
  return { ...result, next: { label: ["next.practice"] as Phrase, start: practice } };
}

function inTournament(said: Said, tournament: Schemas["Tournament"]): Stage {
  const { game, series } = said;
  const { id, name, rounds, status, time_limit: limit } = tournament;
  const [opensAt, closesAt] = [tournament.starts_at, tournament.ends_at].map(Date.parse);
  const nextAt = series?.next_starts_at ? Date.parse(series.next_starts_at) : undefined;
  const isDaily = series?.every === "day" && rounds === 1 && status === "open";
  const titled = (round?: number): Common => ({
    name,
    title: isDaily ? ["title.today"] : rounds > 1 && round ? ["title.round", { round, rounds }] : undefined,
    until: status === "open" ? closesAt : status === "upcoming" ? opensAt : undefined,
  });
  const started = tournament.me?.rounds_started ?? 0;
  const why = whyNot(said, tournament);
  const start: Start = {
    ...titled(started + 1),
    state: "start",
    stake: [rounds > 1 ? "start.tournament" : "start.one_round"],
    time: { limit: limit ? limit * 1000 : Infinity, closesAt },
    assists: tournament.assists === "allowed",
    // If rounds were started out of order, only the server knows which is next.
    deal: { kind: "tournament", id, round: (game?.deal.round ?? 0) === started ? started + 1 : undefined },
  };
  if (!game) {
    const nothing = {
      ...titled(),
      state: "nothing",
      opensAt: status === "upcoming" ? opensAt : undefined,
      offersName: mayBeNamed(said) && why?.[0].startsWith("name_needed"),
    } as const;
    return why ? { ...nothing, why } : start;
  }
  const result = {
    ...resultOf({ ...said, streak: series?.me?.current_streak }, game),
    ...titled(game.deal.round),
  };
  if (!why) return { ...result, next: { label: ["next.round"], start } };
  // The game may have ended with its edition, and the next one be open already.
  const isOvertaken = series?.current && series.current.id !== id;
  if (!isOvertaken) return { ...result, nextAt, until: result.until ?? nextAt };
  const next = inTournament({ ...said, game: null }, series.current as Schemas["Tournament"]);
  return next.state === "start"
    ? { ...result, next: { label: ["next.game"], start: next }, until: next.until }
    : result;
}

function whyNot({ player }: Said, tournament: Schemas["Tournament"]): Phrase | undefined {
  const { status, rounds, me, barred, barred_code: code, barred_args: values } = tournament;
  if (status === "closed" || status === "final") return ["tournament_not_open.closed"];
  if (!player) return ["unauthorized"];
  if (code) return [code, values, barred];
  if (player.guest) return ["name_needed.to_enter"];
  if (status === "upcoming") return ["tournament_not_open.upcoming"];
  return (me?.rounds_started ?? 0) < rounds ? undefined : ["no_rounds_left"];
}

function betweenEditions({ name, next_starts_at: next }: Schemas["Series"]): Nothing {
  const opensAt = next ? Date.parse(next) : undefined;
  const why: Phrase = [`tournament_not_open.${next ? "between_editions" : "stopped"}`];
  return { state: "nothing", name, why, opensAt, until: opensAt };
}
