// What the table shows, for each thing that the server can say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { source } from "./source.js";

const [{ stageOf }, { en }] = await Promise.all(["table/stage.ts", "table/languages/en.ts"].map(source));

// Times are in hours from now.
const HOUR = 3_600_000;
const at = (hours) => new Date(hours * HOUR).toISOString();
const player = { guest: false, managed_by_app: false };
const guest = { ...player, guest: true };
const playing = (round) => ({ end_reason: null, ranked: !round, deal: { round } });
const ended = (round) => ({ ...playing(round), end_reason: "won" });
const daily = (more) => ({ date: "2027-01-31", ends_at: at(20), turnsAt: 8 * HOUR, ...more });
const me = { try: {}, rank: 3, players: 9, current_streak: 5 };
const cup = (started, more) => ({
  ...{ id: "cup", status: "open", rounds: 3, starts_at: at(-1), ends_at: at(2), assists: "forbidden" },
  ...{ me: { rounds_started: started }, ...more },
});
const edition = (started, more) => cup(started, { rounds: 1, time_limit: 900, ...more });
const series = (more) => ({ every: "day", next_starts_at: at(2), me, current: { id: "cup" }, ...more });

/** In a line: the state, its words by their names, its figures, what comes next, and when it passes. */
function told({ state, title, stake, why, time, assists, deal, round, offersName, ...rest }) {
  const { rank, players, streak, next, nextAt, opensAt, until } = rest;
  const phrases = [title, stake, why, next?.label].flatMap((phrase) => phrase?.[0] ?? []);
  for (const name of phrases) assert.ok(name in en, name);
  const times = { allowed: time && Math.min(time.limit, time.closesAt), nextAt, opensAt, until };
  const hours = Object.entries(times).map(([name, ms]) => [name, ms && ms / HOUR]);
  const figures = Object.entries({
    round: round ?? (next?.start.deal ?? deal)?.round,
    rank,
    players,
    streak,
  });
  const known = [...figures, ...hours].filter(([, value]) => typeof value === "number");
  const flags = [assists === false && "no-assists", offersName && "offers-name"].filter(Boolean);
  return [state, ...phrases, ...known.map((pair) => pair.join("=")), ...flags].join(" ");
}

const TABLE = {
  "a ranked game": [
    [{}, "start start.ranked"],
    [{ game: playing() }, "play"],
    [{ game: ended(), streak: 2 }, "result next.game streak=2"],
    [{ game: ended(), player: guest }, "result next.game offers-name"],
    [{ game: ended(), player: { ...guest, managed_by_app: true } }, "result next.game"],
  ],
  "the daily": [
    [{ daily: daily(), player: null }, "start title.today start.daily allowed=20 until=8"],
    [{ daily: daily({ turnsAt: null }) }, "start title.date start.daily allowed=20 until=20"],
    [{ daily: daily({ turnsAt: null, ends_at: at(0) }) }, "start title.date start.practice"],
    [{ daily: daily({ me }) }, "start title.today start.practice until=8"], // its game has been deleted
    [{ daily: daily({ turnsAt: -1 }), game: playing() }, "play"],
    [
      { daily: daily({ me }), game: ended() },
      "result title.today rank=3 players=9 streak=5 nextAt=8 until=8",
    ],
    [
      { daily: daily({ me: { ...me, rank: null } }), game: ended(), player: guest },
      "result title.today streak=5 nextAt=8 until=8 offers-name",
    ],
    [
      { daily: daily({ me, turnsAt: 0 }), game: ended() },
      "result title.date next.practice rank=3 players=9 streak=5 until=20",
    ],
    [
      { daily: daily({ me, turnsAt: null, ends_at: at(-9) }), game: { ...ended(), ranked: false } },
      "result title.date next.practice streak=5",
    ],
    [{ refusal: { detail_code: "daily_not_dealt" } }, `nothing daily_not_dealt until=${1 / 60}`],
  ],
  "a tournament": [
    [{ tournament: cup(0) }, "start title.round start.tournament round=1 allowed=2 until=2 no-assists"],
    [
      { tournament: cup(0, { rounds: 1, assists: "allowed", time_limit: 1800 }) },
      "start start.one_round round=1 allowed=0.5 until=2",
    ],
    [{ tournament: cup(2), game: playing(2) }, "play round=2"],
    [
      { tournament: cup(2), game: ended(2), rank: 1, players: 4 },
      "result title.round next.round round=3 rank=1 players=4 until=2",
    ],
    [{ tournament: cup(1), game: ended(3) }, "result title.round next.round until=2"],
    [{ tournament: cup(3), game: ended(3) }, "result title.round until=2"],
    [{ tournament: cup(1, { status: "closed" }), game: ended(1) }, "result title.round"],
    [{ tournament: cup(3) }, "nothing no_rounds_left until=2"],
    [
      { tournament: cup(0, { status: "upcoming", starts_at: at(1) }) },
      "nothing tournament_not_open.upcoming opensAt=1 until=1",
    ],
    [{ tournament: cup(0, { status: "final" }) }, "nothing tournament_not_open.closed"],
    [{ tournament: cup(0, { barred_code: "not_invited" }) }, "nothing not_invited until=2"],
    [{ tournament: cup(0), player: null }, "nothing unauthorized until=2"],
    [{ tournament: cup(0), player: guest }, "nothing name_needed.to_enter until=2 offers-name"],
    [{ refusal: { detail_code: "no_such_tournament" } }, "nothing no_such_tournament"],
  ],
  "a series": [
    [
      { series: series(), tournament: edition(0) },
      "start title.today start.one_round round=1 allowed=0.25 until=2 no-assists",
    ],
    [{ series: series(), tournament: edition(1), game: playing(1) }, "play"],
    [
      { series: series(), tournament: edition(1), game: ended(1), rank: 2, players: 7 },
      "result title.today rank=2 players=7 streak=5 nextAt=2 until=2",
    ],
    [
      {
        series: series({ current: edition(0, { id: "next", ends_at: at(24) }) }),
        tournament: edition(1, { status: "closed" }),
        game: ended(1),
      },
      "result next.game round=1 streak=5 until=24",
    ],
    [{ series: series({ current: null }) }, "nothing tournament_not_open.between_editions opensAt=2 until=2"],
    [{ series: series({ current: null, next_starts_at: null }) }, "nothing tournament_not_open.stopped"],
  ],
};

for (const [contest, rows] of Object.entries(TABLE))
  for (const [said, shown] of rows)
    test(`${contest}: ${shown}`, () =>
      assert.equal(told(stageOf({ game: null, player, ...said }, 0)), shown));
