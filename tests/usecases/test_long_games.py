"""Reading a long game costs no more than the game is long."""

import tracemalloc

import pytest

from scorpion.model import history
from scorpion.store import keys
from tests.support.long_games import long_game, read_history


@pytest.fixture
def replayed(monkeypatch):
    actions, act = [], history.act
    monkeypatch.setattr(history, "act", lambda *given: actions.append(None) or act(*given))
    return actions


def test_paging_a_history_replays_each_action_once_and_gives_what_one_page_does(make_api, replayed):
    api = make_api()
    game = long_game(api, 1000, with_undos=True)
    paged = read_history(api, game, limit=50)
    assert len(replayed) == 1000
    assert paged == read_history(make_api(), game, limit=1000)
    assert [item["version"] for item in paged] == list(range(1, 1001))


def test_stepping_back_through_a_replay_does_not_start_from_the_opening_each_time(make_api, replayed):
    api = make_api()
    game = long_game(api, 1000, with_undos=True)
    versions = {version: api.read(game, version=version) for version in range(999, 0, -37)}
    assert len(replayed) < 1000 + 50 * len(versions)
    assert versions[481] == make_api().read(game, version=481)


def test_actions_that_the_store_has_lost_are_not_replayed_from_memory(make_api):
    api = make_api()
    game = long_game(api, 240)
    names = keys.game(game["id"]), keys.undo_line(game["id"])
    backup = [api.redis.get(name) for name in names]
    api.act(game, "actions", {"actions": [{"type": "undo"}] * 20})
    read_history(api, game)
    for name, stored in zip(names, backup, strict=True):
        api.redis.set(name, stored)
    api.act(game, "actions", {"actions": [{"type": "restart"}] * 20})
    assert api.read(game, version=255) == make_api().read(game, version=255)


def test_the_checkpoints_of_many_long_games_stay_within_their_bound(make_api, replayed, monkeypatch):
    monkeypatch.setattr("scorpion.usecases.games.replays._MOST_ACTIONS_KEPT", 700)
    api = make_api()
    games = [long_game(api, 300) for _ in range(3)]
    costs = []
    for game in (*games, games[1], games[0]):
        replayed.clear()
        api.read(game, version=250)
        costs.append(len(replayed))
    assert costs == [250, 250, 250, 0, 250]


def test_a_review_holds_no_copy_of_the_line_for_each_undo(api):
    def peak(actions):
        game = api.act(long_game(api, actions, with_undos=True), "resign")
        tracemalloc.start()
        try:
            api.read(game, "review")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(100)
    assert peak(3000) - peak(100) < 3000 * 2000
