"""Boards and results as spreadsheets."""

import csv
import io
from itertools import product

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from scorpion.api.resources.downloads import _cell
from scorpion.store import keys
from scorpion.store.damage import Damaged
from scorpion.store.players import Players
from tests.support.tournaments import make, make_series, start_edition, start_round

CSV = {"Accept": "text/csv"}


@pytest.fixture(autouse=True)
def _short_pieces(monkeypatch):
    monkeypatch.setattr("scorpion.api.resources.tournaments.tables.ROWS_A_PIECE", 2)


def stage(api, names):
    """The app, and the paths that answer CSV. Each name is also its player's external id."""
    portal = api.portal()
    series = make_series(portal, duration=60, deal={"kind": "random"})
    for name in names:
        player = api.player_of(portal, name, name=name)
        player.act(start_edition(player, series), "resign")
    edition = f"/v1/tournaments/{series['current']['id']}"
    return portal, [f"{edition}/leaderboard", f"/v1/series/{series['id']}/leaderboard", f"{edition}/results"]


def table(caller, path, delimiter=","):
    with caller.send("GET", path, headers=CSV) as response:
        assert (response.status_code, response.content_type) == (200, "text/csv; charset=utf-8")
        assert response.data.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(response.data.decode("utf-8-sig")), delimiter=delimiter))


def flat(item, prefix=""):
    cells = {}
    for name, value in item.items():
        text = str(value).lower() if isinstance(value, bool) else str(value)
        cells |= flat(value, f"{name}.") if isinstance(value, dict) else {prefix + name: text}
    return cells


@pytest.mark.parametrize("names", [[], ["Zoë", 'a "b", c', "山田", "d", "e"]])
def test_it_has_every_row_with_the_fields_that_the_caller_gets_in_json(api, names):
    portal, paths = stage(api, names)
    assert api.send("GET", paths[-1], headers=CSV).json["detail_code"] == "results_are_secret"
    api.clock.advance(seconds=120)
    for caller in (portal, api):
        for path in paths:
            header, *rows = table(caller, f"{path}?limit=1")
            found = [{name: cell for name, cell in zip(header, row, strict=True) if cell} for row in rows]
            finals = {row.pop("final", None) for row in found}
            assert (header[-1] == "final", finals - {None, "false"}) == (path != paths[-1], set())
            assert found == list(map(flat, caller.get(path)["items"]))
            assert ("external_id" in " ".join(header)) == (caller is portal)


def test_no_text_becomes_a_formula(api):
    names = ["=1+1", "+1", "-1", "@A1", " =1", "＝1", "a;=1;", 'a;"=1']
    portal, paths = stage(api, names)
    for path in paths:
        for delimiter in ",;":
            cells = [cell for row in table(portal, path, delimiter) for cell in row]
            assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []
        assert any("'=1+1" in row for row in table(portal, path))


def test_no_two_texts_give_one_cell():
    texts = ["".join(it) for size in range(7) for it in product("'+;\t\"a", repeat=size)]
    assert len(set(map(_cell, texts))) == len(texts)


def test_a_board_has_the_rows_of_one_moment_and_says_whether_they_are_final(api):
    portal = api.portal()
    cup = make(portal)
    path, players = f"/v1/tournaments/{cup['id']}/leaderboard", [api.player_of(portal, it) for it in "abcde"]
    games = [start_round(player, cup) for player in players]
    before = table(portal, path)
    with portal.send("GET", path, headers=CSV) as response:
        for player, game in zip(players, games, strict=True):
            player.win(game)  # each rises past the rows that have been sent
        assert list(csv.reader(io.StringIO(response.data.decode("utf-8-sig")))) == before
    assert [row[-1] for row in before] == ["final", *["false"] * 5]
    api.clock.advance(hours=2)
    api.sweep()
    assert [row[-1] for row in table(portal, path)] == ["final", *["true"] * 5]


def test_a_reply_that_fails_half_way_cannot_pass_for_whole(api, monkeypatch):
    portal, paths = stage(api, "abc")

    def fail(*_):
        raise RedisConnectionError

    received = b""
    with portal.send("GET", paths[0], headers=CSV) as response, pytest.raises(RedisConnectionError):
        monkeypatch.setattr(Players, "find", fail)
        for piece in response.iter_encoded():
            received += piece
    assert b"INCOMPLETE" in received.splitlines()[-1]
    with pytest.raises(csv.Error):
        list(csv.reader(io.StringIO(received.decode()), strict=True))
    assert portal.send("GET", paths[0], headers=CSV).status_code == 503


def test_results_that_lack_a_damaged_game_do_not_pass_for_whole(api):
    portal, paths = stage(api, "abcdef")
    api.redis.set(keys.game(portal.get(paths[-1])["items"][-1]["game_id"]), "garbage")
    pieces = []
    with portal.send("GET", paths[-1], headers=CSV) as response, pytest.raises(Damaged):
        pieces += response.iter_encoded()
    assert b"INCOMPLETE" in pieces[-1]


def test_it_counts_as_an_export_and_is_sent_only_to_who_names_it(make_api):
    api = make_api(rate_limits=True)
    portal, paths = stage(api, [])
    for accept, policy in {
        "Text/CSV; charset=utf-8, */*": "solver",
        "application/json;charset=utf-8, text/csv": "requests",
        "application/json, text/csv;q=0.5": "requests",
    }.items():
        with portal.send("GET", paths[0], headers={"Accept": accept}) as response:
            assert response.headers["RateLimit"].startswith(f'"{policy}"')
            assert response.is_json == (policy == "requests")
