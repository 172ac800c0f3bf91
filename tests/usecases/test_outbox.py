"""The outbox under crashes and races, and rebuilding."""

from itertools import count

import pytest

from scorpion.store import keys
from scorpion.usecases.upkeep import outbox, rebuilding
from tests.support.interruptions import crash
from tests.support.store import contents

ME = "/v1/players/me"


def one_move_from_winning(api):
    api.redis.flushall()
    portal = api.portal()
    player = api.player_of(portal, "u1")
    game = player.start("winnable")
    *line, last = api.winning_line(game)
    for action in line:
        player.play(game, action)
    return portal, player, lambda: player.play(game, last)


def counts(api, portal, player):
    stats = player.get(f"{ME}/stats")
    boards = [
        [
            (row["wins"], row["played"])
            for row in api.get("/v1/leaderboards/win_rate", deal="winnable", **query)["items"]
        ]
        for query in ({}, {"period": "day", "app": portal.id})
    ]
    return (stats["wins"], stats["played"]), boards, len(portal.get("/v1/results")["items"])


WON_ONCE = ((1, 1), [[(1, 1)], [(1, 1)]], 1)


def is_settled(api):
    return not [key for key in api.redis.scan_iter() if b":pending:" in key or key.endswith(b":outbox")]


@pytest.mark.parametrize("mishap", ["crash", "another worker"])
def test_a_game_counts_exactly_once_whatever_happens_after_any_write_of_its_finish(api, interrupt, mishap):
    for nth in count(1):
        portal, player, win = one_move_from_winning(api)
        reached = interrupt(win, nth, crash if mishap == "crash" else api.sweep)
        api.sweep()
        assert counts(api, portal, player) == WON_ONCE
        assert is_settled(api)
        if not reached:
            break
    assert nth > 6


def test_a_start_that_a_crash_left_is_counted_before_its_finish(api, interrupt):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    interrupt(lambda: player.start("winnable"), 1, crash)
    assert player.get(f"{ME}/stats")["played"] == 0
    player.win(player.get(f"{ME}/games")["items"][0])
    assert counts(api, portal, player) == WON_ONCE


def test_a_late_write_cannot_bring_a_deleted_player_back(api, interrupt):
    for nth in count(1):
        portal, player, win = one_move_from_winning(api)
        if not interrupt(win, nth, lambda portal=portal: portal.delete("/v1/apps/me/players/u1")):
            break
        left = [key for key, value in contents(api.redis).items() if player.id in repr((key, value))]
        assert [key.startswith(keys.feed(portal.id).encode()) for key in left] == [True]
        assert [key for key in api.redis.scan_iter("{board*") if not key.endswith(b":fence")] == []
    assert nth > 6


def test_a_late_write_cannot_undo_an_exclusion(api, interrupt):
    for nth in count(1):
        portal, player, win = one_move_from_winning(api)
        if not interrupt(
            win, nth, lambda portal=portal: portal.put("/v1/apps/me/players/u1", {"excluded": True})
        ):
            break
        assert counts(api, portal, player) == ((1, 1), [[], []], 1)
    assert nth > 6


def test_the_sweep_finishes_a_deletion_that_crashed_at_any_point(api, interrupt):
    for nth in count(1):
        api.redis.flushall()
        player = api.player()
        player.act(player.start(), "resign")
        player.start()
        reached = interrupt(lambda player=player: player.delete(ME), nth, crash)
        player.get(ME, expect=401)
        api.sweep()
        left = {key for key in api.redis.scan_iter() if not key.endswith((b":fence", b"profiles-stamp"))}
        assert left == {b"settled-until", b"first-local-daily"}
        if not reached:
            break
    assert nth > 6


def test_a_game_that_ends_during_a_rebuild_counts_once(api, interrupt):
    portal, player, win = one_move_from_winning(api)
    api.services.store.outbox.add(player.id, "rebuild", api.clock())
    interrupt(win, 1, crash)
    interrupt(lambda: player.start(), 1, crash)
    outbox.drain(api.services, player.id)
    assert counts(api, portal, player) == ((1, 2), [[(1, 1)], [(1, 1)]], 1)


def test_rebuilding_restores_lost_totals_and_boards_and_drops_stray_rows(api):
    portal, player, win = one_move_from_winning(api)
    win()
    earned = player.get(f"{ME}/achievements")
    boards = sorted(api.redis.scan_iter(keys.BOARD_PATTERN), key=lambda name: (b"score" not in name, name))
    for key in (keys.totals(player.id), *boards[::2]):
        api.redis.delete(key)
    stray = api.redis.zrange(boards[1], 0, 0)[0]
    api.redis.zadd(boards[1], {bytes([stray[0] ^ 1]) + stray[1:]: 0})

    assert list(rebuilding.rebuild_players(api.services)) == [True]
    assert sum(rebuilding.prune_boards(api.services)) == 1
    assert counts(api, portal, player) == WON_ONCE
    assert player.get(f"{ME}/achievements") == earned
    assert [api.redis.zcard(board) for board in boards] == [1] * 48


def test_a_player_with_very_many_games_is_shut_out_at_once_and_erased_by_the_sweep(api, monkeypatch):
    monkeypatch.setattr("scorpion.usecases.players.profiles._ERASED_AT_ONCE", 1)
    player = api.player()
    games = [player.start(), player.start()]
    player.delete(ME, expect=204)
    assert (api.get("/v1/leaderboards/win_rate")["items"], is_settled(api)) == ([], False)
    api.sweep()
    assert [api.stored(game) for game in games] == [None, None]
