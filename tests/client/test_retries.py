import pickle
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from scorpion.client import (
    ApiError,
    Client,
    Conflict,
    ConnectionFailed,
    IllegalMove,
    NotFound,
    RateLimited,
    Unauthorized,
    Unavailable,
    UnexpectedReply,
)
from tests.client.proxy import answer, cut_reply, cut_stream, drop_reply, drop_request, hold_reply, rewrite
from tests.support.processes import free_port
from tests.support.servers import Server

FAULTS = {
    "a lost request": drop_request,
    "a lost reply": drop_reply,
    "half a reply": cut_reply,
    "a 503 after acting": answer(503, {"code": "unavailable"}, forward=True),
    "a proxy's 502 after acting": answer(502, b"<h1>Bad gateway</h1>", forward=True),
    "Cloudflare's 524 after acting": answer(524, b"<h1>A timeout occurred</h1>", forward=True),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_start_and_a_move_each_happen_once_despite(fault, proxy, proxied, player):
    proxy.faults += [FAULTS[fault]] * 2
    game = proxied.start_game(deal=1)
    proxy.faults += [FAULTS[fault]] * 2
    moved = proxied.move(game, "7D")
    assert moved.version == 1
    assert [(found.id, found.version) for found in player.my_games()] == [(game.id, 1)]
    keys = [seen.key for seen in proxy.seen]
    assert keys == [keys[0]] * 3 + [keys[3]] * 3
    assert keys[0] != keys[3]


def test_an_undo_that_times_out_goes_back_one_step_only(proxy, player, token):
    game = player.move(player.move(player.start_game(deal=1), "7D"), "7C")
    proxy.faults.append(hold_reply)
    with Client(proxy.url, token=token, timeout=1) as hasty:
        assert hasty.undo(game.id).moves == 1
    assert len(proxy.seen) >= 2


def test_a_whole_game_takes_one_connection(proxy, proxied):
    proxied.play(proxied.start_game(deal=1), lambda game: game.useful_actions[0])
    assert len(proxy.seen) > 3
    assert len({seen.port for seen in proxy.seen}) == 1


@pytest.mark.parametrize("status", [429, 503])
def test_it_waits_as_long_as_retry_after_says(status, proxy, proxied):
    proxy.faults.append(answer(status, {}, retry_after=1))
    proxied.start_game()
    first, second = proxy.seen
    assert second.at - first.at >= 1


def test_a_wait_longer_than_allowed_is_raised_at_once(proxy, proxied):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    proxy.faults.append(answer(429, {}, retry_after=in_an_hour))
    with pytest.raises(RateLimited) as refused:
        proxied.start_game()
    assert refused.value.retry_after == pytest.approx(3600, abs=120)
    assert len(proxy.seen) == 1


@pytest.mark.parametrize(
    ("fault", "error"), [(drop_request, ConnectionFailed), (answer(503, {}), Unavailable)]
)
def test_retries_end(fault, error, proxy):
    proxy.faults += [fault] * 50
    with Client(proxy.url, retry_seconds=0.5) as client, pytest.raises(error):
        client.start_game()
    assert 2 <= len(proxy.seen) < 10


@pytest.mark.parametrize("fault", FAULTS)
def test_a_sign_up_a_token_and_a_pairing_each_happen_once_despite(fault, proxy, proxied, player):
    def despite_it(call, *arguments):
        proxy.faults.append(FAULTS[fault])
        return call(*arguments)

    despite_it(proxied.add_token, "second")
    despite_it(proxied.redeem_pairing, despite_it(proxied.make_pairing).code, "third")
    assert [token.name for token in player.tokens()][1:] == ["second", "third"]

    newcomer = despite_it(proxied.sign_up, "Once")
    first_key, second_key = (seen.key for seen in proxy.seen[-2:])
    assert first_key == second_key
    assert player.sign_up("Once", idempotency_key=first_key) == newcomer


def test_a_deletion_whose_reply_is_lost_succeeds(proxy, proxied):
    game = proxied.start_game(deal=1)
    proxy.faults.append(drop_reply)
    proxied.delete_game(game)
    with pytest.raises(NotFound):
        proxied.delete_game(game)
    proxy.faults.append(drop_reply)
    proxied.delete_me()
    with pytest.raises(Unauthorized):
        proxied.me()


def test_a_refusal_is_not_repeated(proxy, proxied, player):
    with pytest.raises(IllegalMove) as refused:
        proxied.move(player.start_game(deal=1), "7D", 1)
    assert len(proxy.seen) == 1
    assert pickle.loads(pickle.dumps(refused.value)).problem["reason"] == "does_not_fit"


def test_an_address_that_never_answered_fails_without_retries(caplog):
    caplog.set_level("INFO", "scorpion.client")
    with Client(f"http://127.0.0.1:{free_port()}") as client, pytest.raises(ConnectionFailed, match="127"):
        client.start_game()
    assert not caplog.records


def test_new_fields_and_values_in_a_reply_are_tolerated(proxy, proxied):
    novelties = {"mood": "sunny", "status": "paused", "changes": [{"type": "shuffled", "times": 2}]}
    proxy.faults.append(rewrite(lambda game: game | novelties))
    game = proxied.start_game()
    assert (game.status, game.changes[0].type) == ("paused", "shuffled")


@pytest.mark.parametrize(("status", "kind"), [(409, Conflict), (418, ApiError)])
def test_a_new_error_code_falls_back_to_its_status(status, kind, proxy, proxied):
    proxy.faults.append(answer(status, {"code": "novel", "detail": "Something new."}))
    with pytest.raises(ApiError, match="Something new") as refused:
        proxied.start_game()
    assert (type(refused.value), refused.value.code) == (kind, "novel")


@pytest.mark.parametrize("body", [b"<html>", b"{}", b""])
def test_another_kind_of_server_is_named_as_such(body, proxy, proxied):
    proxy.faults += [answer(200, body)] * 2
    with pytest.raises(UnexpectedReply):
        proxied.start_game()
    with pytest.raises(UnexpectedReply):
        next(proxied.follow("game"))


def test_a_stream_that_breaks_resumes_without_repeating_a_version(proxy, proxied, player):
    game = player.start_game(deal=1)

    def resign_meanwhile(handler):
        player.resign(game)
        drop_request(handler)

    proxy.faults += [cut_stream, cut_stream, answer(503, {}, retry_after=0), resign_meanwhile]
    assert [(seen.version, seen.status) for seen in proxied.follow(game)] == [(0, "playing"), (1, "lost")]
    assert len(proxy.seen) == 5


def test_a_client_sits_out_a_real_rate_limit_and_its_stream_outlives_a_restart(tmp_path, caplog):
    caplog.set_level("INFO", "scorpion.client")
    with Server(tmp_path, port=free_port(), rate_games="1/second") as server, Client(server.url) as client:
        for _ in range(20):
            game = client.start_game(deal=1)
            if "rate_limited" in caplog.text:
                break
        assert "429 rate_limited" in caplog.text
        stream = client.follow(game)
        assert next(stream).version == 0
        server.stop()
        server.start()
        client.move(game, "7D")
        assert next(stream).version == 1
        stream.close()
