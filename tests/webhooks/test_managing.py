"""Testing, changing and rotating a webhook, and what its receiver's answers do to it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from email.utils import formatdate

import pytest
import standardwebhooks

from scorpion.model.webhooks import MAX_WEBHOOKS
from scorpion.usecases.webhooks.sending import queue_deliveries
from tests.support.feeds import store_as_format_1
from tests.support.processes import wait_until
from tests.support.store import contents
from tests.webhooks.receiver import Receiver


def signers(request, secrets):
    """Which of these secrets signed it. The library's own check would refuse a clock that was turned."""
    when = datetime.fromtimestamp(int(request.headers["webhook-timestamp"]), UTC)
    signed = request.headers["webhook-id"], when, request.body.decode()
    signatures = request.headers["webhook-signature"].split(" ")
    return [standardwebhooks.Webhook(secret).sign(*signed) in signatures for secret in secrets]


@pytest.mark.parametrize(("status", "error"), [(204, None), (500, "bad_status"), (410, "bad_status")])
def test_a_test_makes_one_signed_attempt_and_stores_nothing(stage, status, error):
    stage.portal.patch(stage.path, {"url": stage.receiver.direct_url})
    stage.receiver.status, before = status, contents(stage.api.redis)
    attempt = stage.portal.post(f"{stage.path}/test")
    assert (attempt["response_status"], attempt["error"]) == (status, error)
    [request] = stage.receiver.requests
    event = standardwebhooks.Webhook(stage.webhook["secret"]).verify(request.body, request.headers)
    assert (event["type"], event["data"]) == ("webhook.test", {"webhook_id": stage.webhook["id"]})
    assert contents(stage.api.redis) == before


def test_neither_a_test_nor_a_change_reaches_a_private_address_without_the_operators_leave(stage, make_api):
    stage.portal.patch(stage.path, {"url": stage.receiver.direct_url})
    portal = make_api().as_(stage.portal)
    assert portal.post(f"{stage.path}/test")["error"] == "address_refused"
    assert stage.receiver.connections == 0
    problem = portal.patch(stage.path, {"url": stage.receiver.direct_url}, expect=422)
    assert problem["errors"][0]["code"] == "private_address"


def test_each_old_secret_signs_for_24_hours_after_its_rotation(stage):
    secrets = [stage.webhook["secret"], stage.portal.post(f"{stage.path}/rotate")["secret"]]
    stage.finish()
    stage.deliver()
    for secret in secrets:
        standardwebhooks.Webhook(secret).verify(*reversed(stage.receiver.requests[0][1:]))
    stage.api.clock.advance(hours=12)
    secrets.append(stage.portal.post(f"{stage.path}/rotate")["secret"])
    for hours, expected in [(11.99, [True] * 3), (0.02, [False, True, True]), (12, [False, False, True])]:
        stage.api.clock.advance(hours=hours)
        stage.finish()
        stage.deliver()
        assert signers(stage.receiver.requests[-1], secrets) == expected


def test_rotations_are_limited_for_each_day(stage):
    for _ in range(stage.api.get("/v1/limits")["webhook_rotations"]):
        stage.portal.post(f"{stage.path}/rotate")
    assert stage.portal.post(f"{stage.path}/rotate", expect=409)["code"] == "limit_reached"
    stage.api.clock.advance(days=1)
    stage.portal.post(f"{stage.path}/rotate")


def test_a_repeated_key_gets_the_first_secret_whatever_has_happened_since(stage):
    portal, body = stage.portal, {"url": stage.receiver.url}
    made = portal.post("/v1/webhooks", body, key="make")
    path = f"/v1/webhooks/{made['id']}"
    rotated = portal.post(f"{path}/rotate", key="rotate")
    assert portal.post(f"{path}/rotate")["secret"] != rotated["secret"] != made["secret"]
    for _ in range(MAX_WEBHOOKS - 2):
        portal.post("/v1/webhooks", body)
    stage.api.clock.advance(hours=23)
    assert portal.post(f"{path}/rotate", key="rotate") == rotated
    portal.patch(path, {"enabled": False, "events": ["game.finished"]})
    assert portal.post("/v1/webhooks", body, key="make", expect=201) == made

    other_requests = [
        ("/v1/webhooks", body | {"events": ["game.finished"]}, "make"),
        (f"{stage.path}/rotate", None, "rotate"),
    ]
    for other_path, other_body, key in other_requests:
        assert portal.post(other_path, other_body, key=key, expect=422)["code"] == "idempotency_key_reused"
    assert stage.api.portal().post("/v1/webhooks", body, key="make")["id"] != made["id"]
    stage.api.clock.advance(hours=1)
    assert portal.post(f"{path}/rotate", key="rotate")["secret"] != rotated["secret"]


def test_one_key_sent_many_times_at_once_acts_once(stage, make_api):
    portals = [make_api().as_(stage.portal) for _ in range(4)] * 2
    for path, body in [("/v1/webhooks", {"url": stage.receiver.url}), (f"{stage.path}/rotate", None)]:
        with ThreadPoolExecutor(4) as pool:
            replies = [pool.submit(portal.post, path, body, key=path) for portal in portals]
        assert len({reply.result()["secret"] for reply in replies}) == 1
    stored = stage.api.services.store.webhooks.of_app(stage.portal.id)
    assert sorted(webhook.rotations for webhook in stored) == [0, 1]


def test_a_410_switches_a_webhook_off_and_what_is_pending_waits_for_its_new_url(stage):
    stage.receiver.status = 410
    games = stage.finish()
    stage.deliver()
    games += stage.finish(2)
    stage.api.clock.advance(days=5)
    stage.deliver()
    assert (stage.portal.get(stage.path)["enabled"], stage.receiver.connections) == (False, 1)
    assert len(stage.deliveries(status="pending")) == 3
    with Receiver() as moved:
        stage.portal.patch(stage.path, {"url": moved.url, "enabled": True})
        stage.deliver()
    assert stage.received(moved) == sorted(games)


def test_a_410_from_the_old_url_leaves_a_webhook_on_that_has_moved_meanwhile(stage):
    stage.receiver.status = 410
    stage.receiver.answering.clear()
    games = stage.finish()
    stage.dispatcher.dispatch()
    wait_until(lambda: stage.receiver.requests)
    with Receiver() as moved:
        stage.portal.patch(stage.path, {"url": moved.url})
        stage.receiver.answering.set()
        stage.dispatcher.wait(60)
    assert (stage.portal.get(stage.path)["enabled"], stage.received(moved)) == (True, games)


def test_an_empty_list_of_events_is_refused_without_promising_all_of_them(stage):
    refusal = stage.portal.patch(stage.path, {"events": []}, expect=422)
    assert refusal["errors"][0]["code"] == "no_events"


def test_a_change_of_events_holds_for_what_happens_after_it(stage):
    before = stage.finish()
    assert stage.portal.patch(stage.path, {"events": ["tournament.finished"]})["url"] == stage.receiver.url
    stage.finish()
    stage.deliver()
    assert stage.received() == before


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [("600", 600), (600, 600), ("1", 5), ("9" * 5000, 86400), ("-7", 5), ("soon", 5), ("\xb2", 5), (-600, 5)],
    ids=["seconds", "date", "short", "endless", "negative", "word", "superscript", "past"],
)
def test_a_retry_after_puts_the_next_attempt_off_for_up_to_a_day(stage, retry_after, seconds):
    if isinstance(retry_after, int):
        retry_after = formatdate(stage.api.clock() / 1000 + retry_after, usegmt=True)
    stage.receiver.reply = [f"HTTP/1.1 429 \r\nRetry-After: {retry_after}\r\n\r\n".encode("latin-1")]
    stage.finish()
    for wait, attempts in [(0, 1), (seconds - 1, 1), (1.6, 2)]:
        stage.api.clock.advance(seconds=wait)
        stage.deliver()
        assert stage.deliveries()[0]["attempts"] == attempts


def test_a_webhook_and_its_deliveries_in_format_1_can_be_sent_retried_and_changed(stage):
    games = stage.finish(2)
    queue_deliveries(stage.api.services, stage.stored)
    store_as_format_1(stage.api, stage.portal.id)
    stage.portal.post(f"{stage.path}/deliveries/{stage.deliveries()[0]['id']}/retry")
    stage.deliver()
    assert (stage.received(), len(stage.deliveries(status="delivered"))) == (sorted(games), 2)
    assert stage.portal.patch(stage.path, {"enabled": False})["enabled"] is False
