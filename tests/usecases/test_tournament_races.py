"""Whatever interrupts a tournament's game, and wherever, its final board equals a recount."""

from contextlib import suppress
from copy import copy
from itertools import count

import pytest

from scorpion.store import keys
from scorpion.usecases.upkeep import rebuilding
from tests.support.feeds import restore, snapshot
from tests.support.interruptions import Crash, crash
from tests.support.tournaments import make, read, recount, rows, start_round


class Cup:
    """A rival has resigned, and the player is one move from winning."""

    def __init__(self, api):
        self.api, self.portal = api, api.portal()
        self.cup = make(self.portal)
        self.player, self.rival = api.player_of(self.portal, "u1"), api.player_of(self.portal, "u2")
        self.rival.act(start_round(self.rival, self.cup), "resign")
        self.game = start_round(self.player, self.cup)
        *line, self._last = api.winning_line(self.game)
        for action in line:
            self.player.play(self.game, action)
        self.on_board = [self.player, self.rival]
        self.in_results = [self.player, self.rival]

    def copies(self):
        """This cup again and again, each time as it is now."""
        now, stored = self.api.clock.now, snapshot(self.api.redis)
        while True:
            yield copy(self)
            self.api.clock.now = now
            restore(self.api.redis, stored)

    def win(self):
        self.player.send("POST", f"/v1/games/{self.game['id']}/actions", {"actions": [self._last]})

    def start_another(self):
        self.player.send("POST", "/v1/games", {"deal": {"id": self.cup["id"], "round": 2}})

    def crash(self):
        crash()

    def end(self):
        self.api.clock.advance(hours=1)
        self.api.sweep()

    def delete(self):
        self.portal.delete("/v1/apps/me/players/u1")
        self.on_board = self.in_results = [self.rival]

    def exclude(self):
        self.portal.put("/v1/apps/me/players/u1", {"excluded": True})
        self.on_board = [self.rival]

    def games_of(self, players):
        return [game for player in players for game in player.get("/v1/players/me/games")["items"]]

    def check_final(self):
        self.api.clock.advance(hours=2)
        self.api.sweep()
        assert read(self.api, self.cup)["status"] == "final"
        board, results = rows(self.api, self.cup), read(self.api, self.cup, "results")["items"]
        assert board == recount(self.games_of(self.on_board))
        assert sorted((result["game_id"], result["score"]) for result in results) == sorted(
            (game["id"], game["score"]) for game in self.games_of(self.in_results)
        )


@pytest.mark.parametrize("request_name", ["win", "start_another"])
@pytest.mark.parametrize("mishap", ["crash", "end", "delete", "exclude"])
def test_after_any_script_of_a_start_or_a_finish(api, interrupt, request_name, mishap):
    for nth, cup in enumerate(Cup(api).copies(), 1):
        reached = interrupt(getattr(cup, request_name), nth, getattr(cup, mishap))
        cup.check_final()
        if not reached:
            break
    assert nth > 4


def test_a_finish_that_was_decided_in_time_but_saved_too_late_loses_to_the_expiry(api, monkeypatch):
    cup, games = Cup(api), api.services.store.games
    save = games.save

    def late(*arguments):
        monkeypatch.undo()
        cup.end()
        save(*arguments)

    monkeypatch.setattr(games, "save", late)
    cup.win()
    assert cup.player.read(cup.game)["end_reason"] == "expired"
    cup.check_final()


def test_a_board_is_not_final_while_the_closing_has_crashed(api, interrupt):
    for nth, cup in enumerate(Cup(api).copies(), 1):
        api.clock.advance(hours=2)
        reached = interrupt(api.sweep, nth, crash)
        if read(api, cup.cup)["status"] == "final":
            assert rows(api, cup.cup)[cup.player.id]["score"] == cup.player.read(cup.game)["score"] > 0
        cup.check_final()
        if not reached:
            break
    assert nth > 6


def test_a_repeat_finishes_making_a_tournament_that_a_crash_cut_short(api):
    portal = api.portal()
    with suppress(Crash), pytest.MonkeyPatch.context() as patch:
        patch.setattr(api.services.store.tournaments, "save", lambda _: crash())
        make(portal, key="a")
    assert portal.get("/v1/tournaments")["items"] == []
    cup = make(portal, key="a")
    assert portal.get("/v1/tournaments")["items"] == [cup]


def test_a_rebuild_restores_the_board_the_results_and_an_entrants_list(api):
    maker, entrant = api.player(), api.player()
    cup = make(maker)
    games = [entrant.win(start_round(entrant, cup)), start_round(entrant, cup), start_round(maker, cup)]
    api.clock.advance(hours=2)
    api.sweep()
    parts = ("", "leaderboard", "results")
    before = [read(entrant, cup, part) for part in parts]
    (board,) = api.redis.scan_iter(keys.BOARD_PATTERN)
    api.redis.zadd(board, {bytes(35): 0})
    lost = [
        keys.totals(entrant.id),
        keys.tournament_results(cup["id"]),
        *api.redis.scan_iter("{board*:until:*[0-9]"),
    ]
    for key in (*lost, *api.redis.scan_iter(f"*:tournaments:{entrant.id}")):
        api.redis.delete(key)

    list(rebuilding.rebuild_players(api.services))
    assert sum(rebuilding.prune_boards(api.services)) == 1
    after = [read(entrant, cup, part) for part in parts]
    assert after[:2] == before[:2]
    assert sorted(after[2]["items"], key=str) == sorted(before[2]["items"], key=str)
    assert len(after[2]["items"]) == len(games)
    assert entrant.get("/v1/tournaments")["items"] == [before[0]]


def test_a_board_is_not_final_without_a_game_that_a_worker_with_a_faster_clock_has_ended(api, interrupt):
    cup = Cup(api)
    api.clock.advance(hours=2, seconds=5)
    for nth in count(1):
        assert interrupt(api.sweep, nth, crash)
        if api.stored(cup.game).end_reason:
            break
    api.clock.advance(seconds=-5)
    api.sweep()
    assert read(api, cup.cup)["status"] == "final"
    assert rows(api, cup.cup) == recount(cup.games_of(cup.on_board))
