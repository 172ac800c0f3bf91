import json

import pytest
import redis

from tests.support.tournaments import make, make_series, start_edition, start_round

OWN, APPS = "/v1/players/me/export", "/v1/apps/me/players/u1/export"


def export(caller, path=OWN):
    with caller.send("GET", path) as response:
        assert (response.status_code, response.mimetype) == (200, "application/x-ndjson")
        return [json.loads(line) for line in response.data.splitlines()]


def test_an_export_has_the_tournaments_that_its_player_made_and_no_others(api):
    player = api.player()
    made = make(player, players=[player.id])
    start_round(player, make(api.player()))
    assert export(player)[0]["tournaments"] == [made]


def test_an_export_has_an_editions_game_with_its_history(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    game = player.win(start_edition(player, make_series(portal, time_limit=60)))
    assert export(player)[-1] == {
        "type": "game",
        **game,
        "history": player.read(game, "history", limit=1000)["items"],
    }


def test_an_export_holds_just_what_the_players_own_requests_show(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    player.patch("/v1/players/me", {"preferences": {"deck": "red"}})
    games = [
        player.win(player.start("winnable")),
        player.play_one(player.start("winnable")),
        player.act(player.start("daily"), "resign"),
        player.act(start_round(player, make(portal)), "resign"),
        player.start(1),
    ]
    expected = [
        {"type": "player", **player.get("/v1/players/me"), "tournaments": []},
        {"type": "stats", **player.get("/v1/players/me/stats")},
        *({"type": "achievement", **item} for item in player.get("/v1/players/me/achievements")["items"]),
        *({"type": "token", **item} for item in player.get("/v1/players/me/tokens")["items"]),
        *(
            {
                "type": "game",
                **player.read(game),
                "history": player.read(game, "history", limit=1000)["items"],
            }
            for game in reversed(games)
        ),
    ]
    assert export(player) == expected
    assert ["deck" in line["deal"] for line in expected[-5:]] == [False] * 4 + [True]

    expected[0] |= {"external_id": "u1", "excluded": False}
    expected[-6]["current"] = False
    assert export(portal, APPS) == expected


def test_an_export_has_every_page_of_games_and_ends_those_whose_time_is_up(api, monkeypatch):
    monkeypatch.setattr("scorpion.store.game_index._PAGE", 2)
    player = api.player()
    ranked = [player.start()["id"] for _ in range(5)]
    player.start(1)
    api.clock.advance(days=40)
    games = [(line["id"], line["end_reason"]) for line in export(player) if line["type"] == "game"]
    assert games == [(game_id, "expired") for game_id in reversed(ranked)]


def test_an_export_that_fails_on_the_way_ends_in_half_a_line(api, monkeypatch):
    player = api.player()
    player.start()

    def fail(_):
        raise redis.ConnectionError

    received = []
    with player.send("GET", OWN) as response:
        monkeypatch.setattr(api.services.store.games, "loaders", fail)
        with pytest.raises(redis.ConnectionError):
            received.extend(response.iter_encoded())
    assert not b"".join(received).endswith(b"\n")


def test_an_open_export_counts_as_one_of_the_callers_streams(make_api):
    player = make_api(rate_limits=True, max_streams_per_caller=1).player()
    with player.send("GET", OWN):
        player.get(OWN, expect=429)
    assert export(player)[0]["type"] == "player"
