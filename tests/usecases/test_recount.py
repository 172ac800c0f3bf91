"""Whatever players do, every statistic and board equals a naive recount of their games."""

import math
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from scorpion.rules.deals import numbered_deck
from scorpion.usecases.games import starting
from scorpion.usecases.upkeep import checking, rebuilding
from tests.support.recount import duration_ms, totals

VARIANTS = ("scorpion", "wasp")
WINNABLE_IN_BOTH = (5, 37, 49)
SPANS = ("all", "day", "week", "month")


def time_of(text):
    return datetime.fromisoformat(text)


def period_key(span, time):
    return {"all": 0, "day": time.date(), "week": time.isocalendar()[:2], "month": (time.year, time.month)}[
        span
    ]


def naive_row(games, metric, play, span):
    """The player's order and figures, or None."""

    def counts(game):
        if not game["finished_at"] or (play == "clean" and any(game["assists"].values())):
            return False
        started, an_hour_before = (
            time_of(game["created_at"]),
            time_of(game["finished_at"]) - timedelta(hours=1),
        )
        return period_key(span, max(started, an_hour_before - timedelta(milliseconds=1))) == period_key(
            span, started
        )

    scored = list(filter(counts, games))
    wins = [game for game in scored if game["status"] == "won"]
    if metric == "wins" and wins:
        return (-len(wins), max(game["finished_at"] for game in wins)), {"wins": len(wins)}
    if metric == "win_rate" and games:
        w, n, z = len(wins), len(games), 1.959964
        bound = (w + z * z / 2 - z * math.sqrt(w * (n - w) / n + z * z / 4)) / (n + z * z)
        return (-round(bound, 9),), {"wins": w, "played": n, "lower_bound": pytest.approx(bound, abs=1e-6)}
    if metric == "best_game" and scored:
        *order, game_id = min(
            (
                game["status"] != "won",
                -game["score"],
                game["moves"],
                duration_ms(game),
                game["finished_at"],
                game["id"],
            )
            for game in scored
        )
        return tuple(order), {"game_id": game_id, "won": not order[0], "score": -order[1], "moves": order[2]}
    return None


class Players(RuleBasedStateMachine):
    api = None
    wins_checked = 0

    @initialize()
    def open_doors(self):
        self.api.redis.flushall()
        self.api.clock.set("2027-01-31T23:00")  # an hour before a day, a week and a month end
        self.portal = self.api.portal()
        self.players = [self.api.player_of(self.portal, f"u{seat}") for seat in range(3)]
        self.games = [[] for _ in self.players]
        self.excluded = set()

    def unfinished(self, seat, pick):
        player = self.players[seat]
        games = [game for game in map(player.read, self.games[seat]) if not game["end_reason"]]
        if not games or pick == 0:
            self.start(seat, VARIANTS[pick % 2])
            return player, player.read(self.games[seat][-1])
        return player, games[pick % len(games)]

    seats, picks = st.integers(0, 2), st.integers(0, 5)

    @rule(seat=seats, variant=st.sampled_from(VARIANTS))
    def start(self, seat, variant):
        self.games[seat].append(self.players[seat].start(variant=variant))

    @rule(seat=seats, pick=picks, count=st.sampled_from([1, 25, 500, 500, 500]))
    def play(self, seat, pick, count):
        player, game = self.unfinished(seat, pick)
        for action in self.api.winning_line(game)[:count]:
            player.play(game, action)

    @rule(seat=seats, pick=picks, route=st.sampled_from(["undo", "restart", "hint", "resign", "resign"]))
    def act(self, seat, pick, route):
        player, game = self.unfinished(seat, pick)
        player.act(game, route, expect=409 if route == "undo" and not game["can_undo"] else 200)

    @rule(seconds=st.sampled_from([1, 1800, 3600, 7200, 86400, 31 * 86400]), sweep=st.booleans())
    def wait(self, seconds, sweep):
        self.api.clock.advance(seconds=seconds)
        if sweep:
            self.api.sweep()

    @rule(seat=seats, what=st.sampled_from(["delete", "exclude", "include", "casual", "rebuild"]))
    def administer(self, seat, what):
        path = f"/v1/apps/me/players/u{seat}"
        if what == "delete":
            self.portal.delete(path)
            self.players[seat], self.games[seat] = self.api.player_of(self.portal, f"u{seat}"), []
            self.excluded.discard(seat)
        elif what == "casual":
            self.players[seat].act(self.players[seat].start(ranked=False), "resign")
        elif what == "rebuild":
            self.check()
            assert list(checking.check(self.api.services)) == []
            list(rebuilding.rebuild_players(self.api.services))
            assert sum(rebuilding.prune_boards(self.api.services)) == 0
        else:
            self.portal.put(path, {"excluded": what == "exclude"})
            (self.excluded.add if what == "exclude" else self.excluded.discard)(seat)

    def teardown(self):
        if hasattr(self, "players"):
            self.check()

    def check(self):
        games = [[self.api.read(game) for game in own] for own in self.games]
        for player, own in zip(self.players, games, strict=True):
            stats = self.api.get(f"/v1/players/{player.id}/stats")
            by_variant = stats.pop("variants")
            assert stats == totals(own)
            assert stats["wins"] <= stats["played"]
            Players.wins_checked += stats["wins"]
            for variant in VARIANTS:
                assert by_variant[variant] == totals(
                    [game for game in own if game["rules"]["variant"] == variant]
                )
        started = [time_of(game["created_at"]) for own in games for game in own]
        for variant, span in product(VARIANTS, SPANS):
            for time in {
                period_key(span, time): time for time in [datetime(2027, 1, 31, tzinfo=UTC), *started]
            }.values():
                for metric, play in product(("best_game", "wins", "win_rate"), ("any", "clean")):
                    self.check_board(games, variant, span, time, metric, play)

    def check_board(self, games, variant, span, time, metric, play):
        expected = {}
        for seat, own in enumerate(games):
            here = [
                game
                for game in own
                if game["rules"]["variant"] == variant
                and period_key(span, time_of(game["created_at"])) == period_key(span, time)
            ]
            if seat not in self.excluded and (row := naive_row(here, metric, play, span)):
                expected[self.players[seat].id] = row
        query = {
            "variant": variant,
            "play": play,
            "period": span,
            "date": time.date() if span != "all" else "",
        }
        query["app"] = self.portal.id if (time.day + len(metric)) % 2 else ""
        board = self.api.get(f"/v1/leaderboards/{metric}", **query)
        assert board["total"] == len(board["items"]) == len(expected)
        assert [row["rank"] for row in board["items"]] == sorted(row["rank"] for row in board["items"])
        for row in board["items"]:
            order, figures = expected[row["player"]["id"]]
            assert row["rank"] == 1 + sum(other < order for other, _ in expected.values())
            assert {name: row[name] for name in figures} == figures


def test_statistics_and_boards_equal_a_naive_recount(api, monkeypatch):
    random = Random(0)
    monkeypatch.setattr(starting, "secret_deck", lambda: numbered_deck(random.choice(WINNABLE_IN_BOTH)))
    monkeypatch.setattr(Players, "api", api)
    run_state_machine_as_test(Players, settings=settings(max_examples=8, stateful_step_count=40))
    assert Players.wins_checked > 10
