"""The outbox after lost writes, with damaged records, and under one player's many requests."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from scorpion.store import keys
from scorpion.store.feeds import Position
from scorpion.store.redis.scripts import Script
from scorpion.usecases.upkeep import outbox, outbox_tasks, rebuilding
from tests.support.interruptions import crash

ME, USER = "/v1/players/me", "/v1/apps/me/players/u1"


def played_on_board(api, **query):
    return [row["played"] for row in api.get("/v1/leaderboards/win_rate", **query)["items"]]


def rebuild(api):
    list(rebuilding.rebuild_players(api.services))
    list(rebuilding.prune_boards(api.services))


@pytest.fixture
def after_lost_writes(api):
    """A player whose shard has been set back by five games, which the boards still have."""
    portal = api.portal()
    player = api.player_of(portal, "u1")
    player.act(player.start(), "resign")
    shard = f"{{{player.id[:2]}}}*"
    replica = {key: api.redis.dump(key) for key in api.redis.scan_iter(shard)}
    for variant in ["scorpion"] * 5 + ["wasp"]:
        player.act(player.start(variant=variant), "resign")
    for key in api.redis.scan_iter(shard):
        api.redis.delete(key)
    for key, value in replica.items():
        api.redis.restore(key, 0, value)
    assert (player.get(f"{ME}/stats")["played"], played_on_board(api)) == (1, [6])
    return portal, player


def test_a_rebuild_wins_over_rows_that_lost_writes_left(api, after_lost_writes):
    rebuild(api)
    assert played_on_board(api) == [1]
    assert api.get("/v1/leaderboards/win_rate", variant="wasp")["total"] == 0


def test_an_exclusion_wins_over_rows_that_lost_writes_left(api, after_lost_writes):
    after_lost_writes[0].put(USER, {"excluded": True})
    assert api.get("/v1/leaderboards/win_rate")["total"] == 0
    assert played_on_board(api, variant="wasp") == []


def test_the_next_game_wins_over_rows_that_lost_writes_left(api, after_lost_writes):
    after_lost_writes[1].start()
    assert played_on_board(api) == [2]


def test_a_players_requests_leave_a_rebuild_to_the_background(api, monkeypatch):
    player = api.player()
    api.services.store.outbox.add(player.id, "rebuild", api.clock())
    recounts, recount = [], outbox_tasks.recount_player
    monkeypatch.setattr(
        outbox_tasks, "recount_player", lambda *given: recounts.append(None) or recount(*given)
    )
    player.act(player.start(), "resign")
    assert recounts == []
    api.sweep()
    assert (len(recounts), played_on_board(api)) == (1, [1])


def test_totals_of_many_thousand_fields_are_rebuilt(api):
    player = api.player()
    player.start()
    name = keys.totals(player.id)
    field, stored = next(item for item in api.redis.hgetall(name).items() if b":day:" in item[0])
    days = [
        f"{year}-{month:02}-{day:02}"
        for year in range(2000, 2013)
        for month in range(1, 13)
        for day in range(1, 28)
    ]
    api.redis.hset(name, mapping={field.replace(b"2026-12-25", day.encode()): stored for day in days})
    list(rebuilding.rebuild_players(api.services))
    assert sum(value == stored for value in api.redis.hvals(name)) == 4


def test_a_game_that_was_unreadable_is_ended_once_it_can_be_read(api):
    player = api.player()
    name = keys.game(player.start()["id"])
    stored = api.redis.get(name)
    api.redis.set(name, "garbage")
    api.clock.advance(days=31)
    api.sweep()
    api.redis.set(name, stored)
    api.clock.advance(seconds=61)
    api.sweep()
    assert api.get("/v1/leaderboards/best_game")["total"] == 1


def fail(monkeypatch, owner, method, errors):
    """Have the next calls of a method raise these errors, one each."""
    errors, works = list(errors), getattr(owner, method)

    def failing(*arguments, **options):
        if errors:
            raise errors.pop()
        return works(*arguments, **options)

    monkeypatch.setattr(owner, method, failing)


def daily_board(api):
    board = api.get("/v1/daily/2026-12-25/leaderboard")
    return board["total"], board["period"]["final"]


@pytest.mark.parametrize("step", [("games", "load"), ("boards", "publish")])
@pytest.mark.parametrize("errors", [[KeyError()], [MemoryError()] * 4, [OSError()] * 4])
def test_a_passing_failure_never_leaves_a_result_off_a_final_board(api, monkeypatch, step, errors):
    api.player().start("daily")
    api.clock.advance(days=2)
    fail(monkeypatch, getattr(api.services.store, step[0]), step[1], errors)
    for _ in range(5):
        with suppress(MemoryError, OSError):
            api.sweep()
        assert daily_board(api) in [(0, False), (1, True)]
    assert daily_board(api) == (1, True)


def test_a_game_that_fails_at_the_close_is_tried_again_before_its_board_turns_final(api, monkeypatch):
    api.player().start("daily")
    api.clock.set("2026-12-26T12:00:02")
    fail(monkeypatch, api.services.store.games, "load", [KeyError()] * 2)
    api.sweep()
    api.clock.set("2026-12-26T12:01:01")
    api.sweep()
    assert daily_board(api) == (0, False)
    api.sweep()
    assert daily_board(api) == (1, True)


def test_a_backlog_is_counted_in_one_pass_and_each_game_gets_its_own_achievements(
    api, interrupt, monkeypatch
):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    for _ in range(10):
        interrupt(player.start, 1, crash)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "_work_off", lambda *_: 0)
        wins = [player.win(player.start("winnable")) for _ in range(3)]
    scripts, call = [], Script.__call__
    monkeypatch.setattr(Script, "__call__", lambda *given, **kw: scripts.append(None) or call(*given, **kw))
    outbox.drain(api.services, player.id)
    assert len(scripts) == 5 + len(wins)  # two looks, a count, two families of boards; and the feed
    stats = player.get(f"{ME}/stats")
    assert (stats["played"], stats["current_streak"], played_on_board(api)) == (13, 3, [10])
    items = api.services.store.feeds.read(portal.id, Position(), 10).items
    assert [("first_win" in item.earned, "streak_3" in item.earned) for item in items] == [
        (True, False),
        (False, False),
        (False, True),
    ]


def test_a_damaged_record_is_reported_as_a_fault_and_not_as_an_outage(api):
    player = api.player()
    api.redis.set(keys.totals(player.id), "x")
    assert player.get(f"{ME}/stats", expect=500)["code"] == "internal_error"
    player.act(player.start(), "resign")


def test_many_connections_of_one_player_run_few_scripts_for_each_game(api, monkeypatch):
    player, games, scripts, call = api.player(), 64, [], Script.__call__
    monkeypatch.setattr(Script, "__call__", lambda *given, **kw: scripts.append(None) or call(*given, **kw))
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(lambda _: player.act(player.start(), "resign"), range(games)))
    assert len(scripts) < 25 * games
    assert (player.get(f"{ME}/stats")["played"], played_on_board(api)) == (games, [games])
