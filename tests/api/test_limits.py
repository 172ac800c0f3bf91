"""Each limit takes what is just within it, and refuses what is just past it."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from scorpion.api.http import fair_queue
from scorpion.api.http.rates import Rate
from scorpion.refusals import Refusal
from tests.support.api import Caller
from tests.support.processes import wait_until

ME = "/v1/players/me"


def nested(levels):
    return {"a": nested(levels - 1)} if levels else 1


def edge(send, limit):
    return send(limit).status_code // 100 * 100, send(limit + 1).status_code


def test_body(api):
    assert edge(lambda size: api.send("POST", "/v1/games", data=b" " * size), 64 * 1024) == (200, 413)


def test_nesting(api):
    player = api.player()
    assert edge(lambda levels: player.send("PATCH", ME, {"preferences": nested(levels - 1)}), 16) == (
        200,
        422,
    )
    assert "nests" in api.send("POST", "/v1/games", data="[" * 60_000).json["detail"]
    in_disguise = {"preferences": {"b": "},{" * 50, "a": nested(20)}}
    assert "nests" in player.patch(ME, in_disguise, expect=422)["detail"]


def test_batch(api):
    path = f"/v1/games/{api.start()['id']}/actions"
    assert edge(lambda size: api.send("POST", path, {"actions": [{"type": "restart"}] * size}), 500) == (
        200,
        422,
    )
    api.post(path, {"actions": []}, expect=422)


def test_text(api):
    player, portal = api.player(), api.portal()
    assert edge(lambda size: player.send("PATCH", ME, {"name": "é" * size}), 40) == (200, 422)
    assert edge(lambda size: player.send("PATCH", ME, {"preferences": {"a": "x" * (size - 8)}}), 4096) == (
        200,
        422,
    )
    assert edge(lambda size: portal.send("PUT", "/v1/apps/me/players/" + "x" * size), 200) == (200, 422)
    assert edge(lambda size: player.send("POST", "/v1/games", {}, {"Idempotency-Key": "k" * size}), 255) == (
        200,
        422,
    )


def test_pages_friends_and_calendar(api):
    player, board = api.player(), "/v1/leaderboards/wins"
    history = f"/v1/games/{api.start()['id']}/history"
    pages = [(api, board, 200), (api, history, 1000), (api.portal(), "/v1/results", 1000)]
    for caller, path, most in [*pages, (player, f"{ME}/games", 100), (player, f"{ME}/dailies", 1500)]:
        assert [caller.send("GET", f"{path}?limit={size}").status_code for size in (most, most + 1)] == [
            200,
            422,
        ]
    assert edge(lambda size: api.send("GET", f"{board}?players={','.join([player.id] * size)}"), 200) == (
        200,
        422,
    )
    assert edge(lambda day: player.send("GET", f"{ME}/dailies?from=2025-01-01&to=2026-01-{day}"), 1) == (
        200,
        422,
    )


def test_open_games(make_api):
    player = make_api(max_open_games=2).player()
    games = [player.start(), player.start(ranked=False)]
    assert player.post("/v1/games", expect=409)["code"] == "limit_reached"
    assert player.get(f"{ME}/stats")["played"] == 1
    player.act(games[0], "resign")
    player.delete(f"/v1/games/{games[1]['id']}")
    assert [player.start()["version"], player.start()["version"]] == [0, 0]


def test_tokens(api):
    portal = api.portal()
    oldest = api.player_of(portal, "u1")
    api.clock.advance(seconds=1)
    for _ in range(19):
        oldest.post(f"{ME}/tokens")
    assert oldest.post(f"{ME}/tokens", expect=409)["code"] == "limit_reached"
    assert len(api.player_of(portal, "u1").get(f"{ME}/tokens")["items"]) == 20
    oldest.get(ME, expect=401)


def test_a_rate_limit_is_published_counted_down_and_renewed(make_api):
    api = make_api(rate_limits=True, rate_requests=Rate(2, 60))
    api.clock.advance(seconds=15)
    replies = [api.send("GET", "/v1/limits") for _ in range(3)]
    assert {"policy": "requests", "requests": 2, "seconds": 60} in replies[0].json["rates"]
    assert [rate["policy"] for rate in replies[0].json["guest_rates"]] == ["guests", "wrong_codes"]
    assert [reply.headers["RateLimit"] for reply in replies] == [
        f'"requests";r={left};t=45' for left in (1, 0, 0)
    ]
    assert replies[0].headers["RateLimit-Policy"] == '"requests";q=2;w=60'
    assert (replies[2].status_code, replies[2].json["code"], replies[2].headers["Retry-After"]) == (
        429,
        "rate_limited",
        "45",
    )
    assert api.get("/healthz") == {"status": "ok"}
    api.clock.advance(seconds=45)
    api.get("/v1/limits", expect=200)


@pytest.mark.parametrize(
    ("setting", "route"), [("rate_games", "/v1/games"), ("rate_solver", "/v1/games/{}/hint")]
)
def test_tighter_limits_are_shared_by_workers_and_kept_for_each_token(make_api, setting, route):
    one, two = (make_api(rate_limits=True, **{setting: Rate(2, 60)}) for _ in range(2))
    greedy, other, path = one.player(), one.player(), route.format(one.start(1)["id"])
    replies = [worker.as_(greedy).send("POST", path).status_code for worker in (one, two, one, two)]
    assert [status == 429 for status in replies] == [False, False, True, True]
    assert other.send("POST", path).status_code < 300
    assert greedy.get(ME)["id"] == greedy.id


def test_a_large_quota_is_added_up_across_workers_in_the_background(make_api):
    one, two = (make_api(rate_limits=True, rate_requests=Rate(5000, 60)) for _ in range(2))
    for _ in range(300):
        one.get("/v1/limits")
    sent = []

    def others_count():
        sent.append(two.send("GET", "/v1/limits"))
        return 5000 - len(sent) - int(sent[-1].headers["RateLimit"].split(";")[1][2:])

    wait_until(lambda: others_count() == 300, "the other worker's count")


def test_sign_ups_new_tokens_and_wrong_tokens_count_against_the_address(make_api):
    api = make_api(rate_limits=True, rate_signups=Rate(1, 3600), rate_requests=Rate(2, 60))
    player = api.player()
    player.post("/v1/players", {"name": "x"}, expect=429)
    player.post(f"{ME}/tokens", expect=429)
    guesses = [Caller(api, f"sp_{guess:050}").send("GET", ME).status_code for guess in range(3)]
    assert guesses == [401, 401, 429]
    assert player.get(ME)["id"] == player.id


def test_made_up_tokens_leave_nothing_in_redis(make_api):
    api = make_api(rate_limits=True, rate_requests=Rate(2, 86400))
    player = api.player()
    assert Caller(api, f"sp_{0:050}").send("GET", ME).status_code == 401
    guesses = [Caller(api, f"sp_{guess:050}").send("GET", ME).status_code for guess in range(1, 20)]
    assert guesses == [401] + [429] * 18
    counters = [key for key in api.redis.scan_iter("rate:requests:*") if api.redis.ttl(key) > 3600]
    assert len(counters) == 1  # the address's
    assert player.get(ME)["id"] == player.id


@pytest.mark.parametrize("token", [None, "nonsense", f"sp_{0:050}"])
@pytest.mark.parametrize("path", ["/v1/players", f"{ME}/tokens", "/v1/games"])
def test_a_request_counts_once_against_its_address_whatever_its_token(make_api, path, token):
    api = make_api(rate_limits=True, rate_signups=Rate(9, 60), rate_games=Rate(9, 60))
    replies = [Caller(api, token).send("POST", path) for _ in range(2)]
    assert [reply.headers["RateLimit"].split(";")[1] for reply in replies] == ["r=8", "r=7"]


@pytest.mark.parametrize(
    ("proxies", "addresses", "refused"),
    [
        (0, ["192.0.2.1", "192.0.2.2"], True),
        (1, ["192.0.2.1", "192.0.2.2"], False),
        (1, ["192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1"], True),
        (1, ["2001:db8::1", "2001:db8::2"], True),
        (1, ["2001:db8:0:1::1", "2001:db8:0:2::1"], False),
        (1, ["::ffff:192.0.2.1", "::ffff:192.0.2.2"], False),
    ],
)
def test_a_forwarded_address_is_believed_only_from_trusted_proxies(make_api, proxies, addresses, refused):
    api = make_api(rate_limits=True, rate_requests=Rate(1, 60), trusted_proxies=proxies)
    replies = [api.send("GET", "/v1/limits", headers={"X-Forwarded-For": address}) for address in addresses]
    assert [reply.status_code for reply in replies] == [200, 429 if refused else 200]


def test_a_greedy_caller_waits_for_its_own_turns_only(monkeypatch):
    monkeypatch.setattr(fair_queue, "MAX_WAITING", 1)
    line, greedy = fair_queue.FairQueue(), ("requests", "greedy")
    for _ in range(fair_queue.AT_ONCE["requests"]):
        line.acquire(greedy)
    with ThreadPoolExecutor(1) as pool:
        admitted = threading.Event()
        pool.submit(lambda: line.acquire(greedy) or admitted.set())
        wait_until(lambda: line._waiting.get(greedy), "a request to wait")
        line.acquire(("requests", "other"))
        with pytest.raises(Refusal, match="in progress"):
            line.acquire(greedy)
        assert not admitted.is_set()
        line.release(greedy)
        assert admitted.wait(30)

    monkeypatch.setattr(fair_queue, "MAX_WAIT_SECONDS", 0)
    with pytest.raises(Refusal, match="in progress"):
        line.acquire(greedy)
    for lane in [greedy] * fair_queue.AT_ONCE["requests"] + [("requests", "other")]:
        line.release(lane)
    assert line._running == line._waiting == {}


def test_streams(make_api):
    api = make_api(rate_limits=True, max_streams=3, max_streams_per_caller=2)
    game, player = api.start(1), api.player()
    replies = [
        caller.send("GET", f"/v1/games/{game['id']}/events") for caller in (api, api, api, player, player)
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 200, 503]
    assert api.act(game, "moves", {"card": "7D"})["version"] == 1
    replies[0].close()
    replies.append(player.send("GET", f"/v1/games/{game['id']}/events"))
    assert replies[-1].status_code == 200
    for reply in replies:
        reply.close()


def test_a_board_of_200_friends_fits_a_real_servers_request_line(server):
    friends = ",".join(f"{number:026}" for number in range(200))
    assert httpx.get(f"{server.url}/v1/leaderboards/wins", params={"players": friends}).json()["total"] == 0
