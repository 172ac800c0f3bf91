"""Signing a second device in with a code."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from structlog.testing import capture_logs

from scorpion.api.http.rates import Rate
from scorpion.usecases.players import pairings
from tests.support.api import Caller

ME = "/v1/players/me"


def code_of(player):
    return player.post(f"{ME}/pairings", expect=201)["code"]


def redeem(api, code, expect=201, **fields):
    return api.post("/v1/pairings", {"code": code, **fields}, expect=expect)


def test_a_code_gives_one_new_device(api):
    player = api.player()
    pairing = player.post(f"{ME}/pairings", expect=201)
    assert re.fullmatch("[2-9AC-FHJKMNP-RTV-Y]{8}", pairing["code"])
    assert pairing["expires_at"] == "2026-12-25T09:10:00.000Z"
    assert len(player.get(f"{ME}/tokens")["items"]) == 1

    api.clock.advance(seconds=599)
    phone = redeem(api, pairing["code"], name="Phone")
    assert (phone["player_id"], phone["expires_at"]) == (player.id, None)
    devices = Caller(api, phone["token"]).get(f"{ME}/tokens")["items"]
    assert [(device["name"], device["current"]) for device in devices] == [(None, False), ("Phone", True)]


@pytest.mark.parametrize("gap", ["-", " ", " \N{EN DASH} ", "\N{NO-BREAK SPACE}", "\N{ZERO WIDTH SPACE}"])
def test_case_spaces_and_dashes_do_not_matter(api, gap):
    player = api.player()
    code = code_of(player)
    assert redeem(api, f" {code[:4].lower()}{gap}{code[4:]}\n")["player_id"] == player.id


def test_a_wrong_used_lapsed_or_voided_code_gets_the_same_404(api):
    player, leaver = api.player(), api.player()
    lapsed = code_of(player)
    api.clock.advance(seconds=599)
    used, orphaned = code_of(player), code_of(leaver)
    second = redeem(api, used)
    voided = code_of(Caller(api, second["token"]))
    outlived = code_of(Caller(api, player.post(f"{ME}/tokens", {"expires_in": 1})["token"]))
    player.delete(f"{ME}/tokens/{second['id']}")
    leaver.delete(ME)
    api.clock.advance(seconds=1)
    problems = [
        redeem(api, code, 404)
        for code in ("22222222", "", "é" * 999, lapsed, used, orphaned, voided, outlived)
    ]
    assert problems == problems[:1] * 8


def test_a_code_works_once_when_several_redeem_it_at_the_same_moment(make_api):
    workers = [make_api(), make_api()] * 4
    player = workers[0].player()
    with ThreadPoolExecutor(8) as pool:
        for _ in range(5):
            bodies = [{"code": code_of(player)}] * 8
            replies = pool.map(lambda api, body: api.send("POST", "/v1/pairings", body), workers, bodies)
            assert sorted(reply.status_code for reply in replies) == [201] + [404] * 7
    assert len(player.get(f"{ME}/tokens")["items"]) == 6


def test_a_paired_token_expires_with_the_one_that_made_the_code(api):
    brief = api.player().post(f"{ME}/tokens", {"expires_in": 60})
    pairing = Caller(api, brief["token"]).post(f"{ME}/pairings")
    assert redeem(api, pairing["code"])["expires_at"] == pairing["expires_at"] == brief["expires_at"]


def test_at_the_limit_of_tokens_a_code_is_refused_and_kept(api):
    player = api.player()
    last = [player.post(f"{ME}/tokens") for _ in range(19)][-1]
    code = code_of(player)
    assert redeem(api, code, 409)["code"] == "limit_reached"
    player.delete(f"{ME}/tokens/{last['id']}")
    redeem(api, code)


def test_a_players_oldest_code_makes_way_for_the_twenty_first(api):
    player, codes = api.player(), []
    for _ in range(21):
        codes.append(code_of(player))
        api.clock.advance(seconds=1)
    assert len(list(api.redis.scan_iter("pairing:*"))) == 20
    redeem(api, codes[0], 404)
    redeem(api, codes[1])


def test_two_players_never_hold_the_same_code(api, monkeypatch):
    drawn = iter(["22222222", "22222222", "33333333"])
    monkeypatch.setattr(pairings, "pairing_code", lambda *_: next(drawn))
    players = [api.player(), api.player()]
    codes = [code_of(player) for player in players]
    assert [redeem(api, code)["player_id"] for code in codes] == [player.id for player in players]


def test_a_code_is_never_logged(make_api):
    with capture_logs() as logs:
        api = make_api()
        code = code_of(api.player())
        redeem(api, code, 422, name="")
        redeem(api, code)
        redeem(api, code, 404)
    assert [line["status"] for line in logs if line.get("route") == "/v1/pairings"] == [422, 201, 404]
    assert code not in repr(logs)


def test_wrong_codes_are_limited_for_an_address_across_workers_and_right_ones_are_not(make_api):
    one, two = (make_api(rate_limits=True, rate_wrong_codes=Rate(3, 3600)) for _ in range(2))
    player = one.player()
    for worker in [one, two] * 3:
        redeem(worker, code_of(player))
    for guesser in (one, two, two.player()):
        redeem(guesser, "22222222", 404)
    assert "wrong_codes" in redeem(one, code_of(player), 429)["detail"]


def test_using_a_code_counts_as_making_a_token(make_api):
    api = make_api(rate_limits=True, rate_signups=Rate(2, 3600))
    player = api.player()
    codes = [code_of(player) for _ in range(3)]
    redeem(api, codes[0])
    assert "signups" in redeem(api, codes[1], 429)["detail"]
