"""From a finished game to a receiver on loopback, through a real Redis."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
import standardwebhooks
from structlog.testing import capture_logs

from scorpion.model.achievements import ACHIEVEMENTS
from scorpion.model.time import DAY
from scorpion.model.webhooks import MAX_FINISHED
from scorpion.store import keys
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.apps import accounts
from scorpion.usecases.webhooks import sending
from scorpion.usecases.webhooks.dispatch import MAX_AT_ONCE, Dispatcher
from scorpion.usecases.webhooks.sending import LEASE, queue_deliveries
from tests.support.processes import wait_until
from tests.webhooks.receiver import Receiver


def test_a_result_arrives_once_signed_and_just_as_the_feed_has_it(stage):
    stage.finish()
    stage.deliver()
    stage.api.clock.advance(days=1)
    stage.deliver()
    [request], [result] = stage.receiver.requests, stage.portal.get("/v1/results")["items"]
    event = standardwebhooks.Webhook(stage.webhook["secret"]).verify(request.body, request.headers)
    assert event == {"type": "game.finished", "timestamp": result["finished_at"], "data": result}
    [delivery] = stage.deliveries()
    assert (delivery["id"], delivery["status"]) == (request.headers["webhook-id"], "delivered")
    assert (delivery["last_attempt"]["response_status"], delivery["next_attempt_at"]) == (204, None)


def test_a_webhook_gets_only_its_own_apps_later_results_and_the_events_that_it_chose(stage):
    stage.finish()
    with Receiver() as games, Receiver() as achievements, Receiver() as rival:
        stage.portal.post("/v1/webhooks", {"url": games.url, "events": ["game.finished"]})
        stage.portal.post("/v1/webhooks", {"url": achievements.url, "events": ["achievement.earned"]})
        stage.api.portal().post("/v1/webhooks", {"url": rival.url})
        won = stage.player.win(stage.player.start("winnable"))
        stage.deliver()
    earned = stage.player.get("/v1/players/me/achievements")["items"]
    sent = [request.event["data"] for request in achievements.requests]
    assert sorted(data["achievement"]["id"] for data in sent) == sorted(item["id"] for item in earned)
    assert {(data["game_id"], data["external_id"]) for data in sent} == {(won["id"], "user-42")}
    assert (stage.received(games), rival.connections) == ([won["id"]], 0)
    ids = {request.headers["webhook-id"] for request in stage.receiver.requests}
    assert len(ids) == 2 + len(earned)
    assert games.requests[0].headers["webhook-id"] in ids


def test_a_game_that_earns_every_achievement_keeps_its_place_in_the_order(stage):
    stage.finish()
    feeds = stage.api.services.store.feeds
    result = feeds.read(stage.portal.id, Position(), 1).items[0].result._replace(game_id="all")
    feeds.append(
        stage.portal.id, FeedItem(Position(), result, "user-42", list(ACHIEVEMENTS)), stage.api.clock()
    )
    stage.finish()
    stage.deliver()
    assert [item["achievement_id"] for item in stage.deliveries()] == [
        None,
        *reversed(ACHIEVEMENTS),
        None,
        None,
    ]


def test_retries_back_off_for_two_days_with_one_id_and_body_and_then_fail(stage):
    stage.receiver.status = 500
    stage.finish()
    clock, times = stage.api.clock, []
    while not stage.deliveries(status="failed"):
        stage.deliver()
        times.append(clock.now)
        if next_attempt := stage.deliveries()[0]["next_attempt_at"]:
            clock.set(next_attempt)
            clock.now -= 5
            stage.deliver()
            clock.now += 10
        assert len(stage.receiver.requests) == len(times)
    pauses = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert (len(times), pauses) == (10, sorted(pauses))
    assert 2 * DAY < sum(pauses) < 3 * DAY
    assert len({(request.headers["webhook-id"], request.body) for request in stage.receiver.requests}) == 1
    assert [int(request.headers["webhook-timestamp"]) for request in stage.receiver.requests] == [
        time // 1000 for time in times
    ]

    retry = f"{stage.path}/deliveries/{stage.deliveries()[0]['id']}/retry"
    for status, outcome in [(500, "failed"), (200, "delivered")]:
        stage.receiver.status = status
        assert stage.portal.post(retry, expect=202)["status"] == "pending"
        stage.deliver()
        assert [item["status"] for item in stage.deliveries()] == [outcome]
    assert stage.deliveries()[0]["attempts"] == 12


def test_a_name_that_leads_to_a_private_address_gets_nothing_and_the_delivery_says_why(stage):
    stage.dispatcher = stage.new_dispatcher(allow_private=False)
    stage.finish()
    stage.deliver()
    assert stage.deliveries()[0]["last_attempt"]["error"] == "address_refused"
    assert stage.receiver.connections == 0


def test_a_receiver_that_hangs_holds_up_no_other(stage):
    stage.receiver.answering.clear()
    games = stage.finish(MAX_AT_ONCE + 1)
    stage.dispatcher.dispatch()
    wait_until(lambda: len(stage.receiver.requests) == MAX_AT_ONCE)
    with Receiver() as quick:
        stage.portal.post("/v1/webhooks", {"url": quick.url})
        later = stage.finish(3)
        stage.dispatcher.dispatch()
        wait_until(lambda: stage.received(quick) == sorted(later))
    assert stage.receiver.connections == MAX_AT_ONCE
    stage.receiver.answering.set()
    stage.dispatcher.wait(60)
    assert stage.received() == sorted(games + later)


def test_workers_at_once_send_each_result_once(stage):
    stage.flood(60)
    dispatchers = [stage.new_dispatcher() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Dispatcher.dispatch, dispatchers))
    for dispatcher in dispatchers:
        dispatcher.wait(60)
    assert len(stage.received()) == len(set(stage.received())) == 60


def test_what_a_dead_worker_had_claimed_is_sent_when_its_lease_ends(stage):
    games = stage.finish()
    queue_deliveries(stage.api.services, stage.stored)
    assert stage.api.services.store.deliveries.claim(stage.stored, stage.api.clock(), LEASE)
    stage.api.clock.now += LEASE - 1
    stage.deliver()
    assert stage.received() == []
    stage.api.clock.now += 1
    stage.deliver()
    assert stage.received() == games


def test_a_revoked_app_is_sent_nothing_until_it_has_a_key_again(stage):
    services = stage.api.services
    games = stage.finish()
    queue_deliveries(services, stage.stored)
    accounts.revoke_app(services, stage.portal.id)
    games += stage.finish()
    stage.deliver()
    assert services.store.deliveries.claim(stage.stored, stage.api.clock(), LEASE) is None
    assert stage.receiver.connections == 0
    accounts.rotate_key(services, stage.portal.id)
    stage.deliver()
    assert stage.received() == sorted(games)


def test_a_webhook_deleted_during_an_attempt_leaves_nothing_behind(stage):
    stage.receiver.answering.clear()
    stage.finish()
    stage.dispatcher.dispatch()
    wait_until(lambda: stage.receiver.requests)
    stage.portal.delete(stage.path)
    stage.receiver.answering.set()
    stage.finish()
    assert queue_deliveries(stage.api.services, stage.stored) == 0
    stage.deliver()
    assert (len(stage.received()), stage.kept()) == (1, 0)
    assert not stage.api.redis.exists(keys.webhooks(stage.portal.id), keys.webhook_cursors(stage.portal.id))


def test_deliveries_lapse_with_their_results(stage):
    stage.finish()
    stage.deliver()
    stage.receiver.status = 500
    stage.finish()
    stage.deliver()
    stage.api.clock.advance(days=29)
    later = stage.finish()
    for kept in (later, []):
        stage.api.clock.advance(days=20)
        stage.api.sweep()
        stage.deliver()
        assert [item["game_id"] for item in stage.deliveries()] == kept
    assert (len(stage.received()), stage.kept()) == (3, 0)


def test_past_the_limit_of_pending_deliveries_results_wait_in_the_feed(stage, monkeypatch):
    monkeypatch.setattr(sending, "MAX_PENDING", 5)
    stage.receiver.status = 500
    games = stage.finish(6)
    for _ in range(2):
        stage.deliver()
    assert len(stage.deliveries()) == 5
    stage.receiver.status = 200
    stage.api.clock.advance(seconds=6)
    for _ in range(2):
        stage.deliver()
    assert [item["game_id"] for item in stage.deliveries(status="delivered")] == games[::-1]


def test_only_the_newest_finished_deliveries_are_kept(stage):
    stage.flood(MAX_FINISHED + 1)
    for _ in range(3):
        stage.deliver()
    assert len(set(stage.received())) == MAX_FINISHED + 1
    assert stage.api.redis.hlen(keys.deliveries(stage.stored)) == MAX_FINISHED
    assert stage.deliveries(limit=1)[0]["game_id"] == str(MAX_FINISHED - 1)


def test_an_unreadable_webhook_holds_up_no_other_app(stage):
    broken = stage.api.portal()
    webhook = broken.post("/v1/webhooks", {"url": stage.receiver.url})
    stage.api.redis.hset(keys.webhooks(broken.id), webhook["id"], '{"format": 99}')
    games = stage.finish()
    stage.deliver()
    assert stage.received() == games


def test_deliveries_and_logs_hold_nothing_of_the_player_and_no_secret(stage):
    stage.receiver.status = 500
    [game_id] = stage.finish()
    with capture_logs() as logs:
        stage.deliver()
    stored = str(stage.api.redis.hgetall(keys.deliveries(stage.stored)))
    assert game_id in stored
    assert [word for word in ("Zenobia", "user-42", stage.player.id) if word in stored] == []
    assert [(line["event"], line["response_status"]) for line in logs] == [("webhook_attempted", 500)]
    assert [
        word for word in (stage.webhook["secret"], "/hook", "user-42", game_id) if word in str(logs)
    ] == []


@pytest.mark.parametrize("status", [429, 502, 504])
def test_an_overloaded_receiver_gets_one_attempt_after_each_longer_pause_until_it_recovers(stage, status):
    def attempts_after(seconds):
        before = len(stage.receiver.requests)
        stage.api.clock.advance(seconds=seconds)
        stage.deliver()
        return len(stage.receiver.requests) - before

    stage.receiver.status = status
    stage.flood(40)
    assert 1 <= attempts_after(0) <= MAX_AT_ONCE
    assert [attempts_after(seconds) for seconds in (4, 1, 9, 1)] == [0, 1, 0, 1]
    stage.receiver.status = 204
    attempts_after(100)
    assert stage.deliveries(status="pending") == []


def test_a_pause_lasts_as_long_as_the_receiver_asks_but_ends_with_a_new_url(stage):
    stage.receiver.reply = [b"HTTP/1.1 429 \r\nRetry-After: 600\r\n\r\n"]
    stage.finish()
    stage.deliver()
    later = stage.finish()
    stage.api.clock.advance(seconds=599)
    stage.deliver()
    assert len(stage.receiver.requests) == 1
    with Receiver() as other:
        stage.portal.patch(stage.path, {"url": other.url})
        stage.deliver()
    assert stage.received(other) == later
