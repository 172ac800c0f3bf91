"""A worker's senders are capped and shared, and its own failures are charged to no receiver."""

import errno
import socket

import pytest

from scorpion.usecases.webhooks import dispatch
from scorpion.usecases.webhooks.sending import LEASE
from scorpion.webhooks.courier import Courier
from scorpion.webhooks.exhaustion import Exhausted
from scorpion.webhooks.targets import parse_target
from tests.support.processes import wait_until
from tests.webhooks.receiver import FakeResolver, Receiver
from tests.webhooks.stage import Stage


def busy_apps(api, receiver, apps, webhooks, results):
    stages = [Stage(api, receiver) for _ in range(apps)]
    for stage in stages:
        for _ in range(webhooks - 1):
            stage.portal.post("/v1/webhooks", {"url": receiver.url})
        stage.flood(results)
    return stages


def test_hanging_receivers_get_equal_shares_and_leave_senders_for_a_newcomer(stage):
    stage.dispatcher = stage.new_dispatcher(most=16)
    with Receiver() as hanging:
        hanging.answering.clear()
        apps = [*busy_apps(stage.api, hanging, 2, 10, 3), *busy_apps(stage.api, hanging, 1, 6, 3)]
        for _ in range(3):
            stage.dispatcher.dispatch()
        games = stage.finish(5)
        stage.dispatcher.dispatch()
        wait_until(lambda: stage.received() == sorted(games) and len(hanging.requests) >= 12)
        players = [request.event["data"]["player_id"] for request in hanging.requests]
        assert [players.count(app.player.id) for app in apps] == [4, 4, 4]
        hanging.answering.set()
        stage.dispatcher.wait(60)


def test_with_more_apps_than_senders_each_takes_its_turn(stage, monkeypatch):
    monkeypatch.setattr(dispatch, "TURN_SECONDS", 0)
    apps = busy_apps(stage.api, stage.receiver, 6, 1, 20)
    stage.dispatcher = stage.new_dispatcher(most=2)
    for _ in range(3):
        stage.receiver.answering.clear()
        stage.dispatcher.dispatch()
        stage.receiver.answering.set()
        stage.dispatcher.wait(60)
    players = [request.event["data"]["player_id"] for request in stage.receiver.requests]
    assert sorted(players) == sorted(app.player.id for app in apps)


def out_of_descriptors(*_):
    raise OSError(errno.EMFILE, "Too many open files")


def test_an_attempt_that_the_worker_could_not_make_is_not_counted(stage, monkeypatch):
    games = stage.finish()
    stage.portal.patch(stage.path, {"url": stage.receiver.direct_url})
    with monkeypatch.context() as exhausted:
        exhausted.setattr(socket, "create_connection", out_of_descriptors)
        stage.deliver()
        stage.portal.post(f"{stage.path}/test", expect=503)
    assert [(item["attempts"], item["last_attempt"]) for item in stage.deliveries()] == [(0, None)]
    stage.api.clock.now += LEASE
    stage.deliver()
    assert stage.received() == games


@pytest.mark.parametrize("lacking", ["socket.socket", "threading.Thread.start"])
def test_a_look_up_that_fails_for_want_of_a_descriptor_or_a_thread_is_no_dns_failure(monkeypatch, lacking):
    def out_of_threads(_):
        raise RuntimeError("can't start new thread")

    courier, target = Courier(True, FakeResolver()), parse_target("http://portal.example")
    assert courier.post(target, {}, b"{}").error == "dns_failed"
    monkeypatch.setattr(lacking, out_of_descriptors if "socket" in lacking else out_of_threads)
    with pytest.raises(Exhausted):
        courier.post(target, {}, b"{}")
