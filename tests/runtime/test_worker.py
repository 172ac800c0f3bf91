"""`scorpion worker`, as a process of its own."""

import json
import signal
import subprocess
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import redis
from structlog.testing import capture_logs

from scorpion.model.time import DAY
from scorpion.runtime.worker import repeat
from scorpion.usecases.services import system_clock
from tests.support.api import Api
from tests.support.processes import wait_until
from tests.support.redis_servers import RedisServer
from tests.support.servers import SCORPION, environment
from tests.support.tournaments import make, read
from tests.webhooks.receiver import Receiver


@contextmanager
def running_worker(log, redis_url, **settings):
    """The process, and a function that gives the events that it has logged."""

    def events():
        return [json.loads(line)["event"] for line in log.read_text().split("\n")[:-1]]

    variables = environment(redis_url=redis_url, redis_timeout_seconds=10, **settings)
    with log.open("w") as out, subprocess.Popen([*SCORPION, "worker"], env=variables, stdout=out) as process:
        try:
            wait_until(lambda: "worker_started" in events(), "the worker to start")
            yield process, events
        finally:
            process.kill()


def subscribed_player(api, receiver):
    api.clock.now = system_clock()
    portal = api.portal()
    webhook = portal.post("/v1/webhooks", {"url": f"http://127.0.0.1:{receiver.port}/"})
    return api.player_of(portal, "u1"), lambda: portal.get(f"/v1/webhooks/{webhook['id']}/deliveries")[
        "items"
    ]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_it_ends_an_abandoned_game_and_when_stopped_finishes_sending_it(make_api, tmp_path, stop):
    api = make_api(webhooks_allow_private=True)
    with Receiver() as receiver:
        receiver.answering.clear()
        player, deliveries = subscribed_player(api, receiver)
        api.clock.now -= 31 * DAY
        player.start()
        with running_worker(tmp_path / "log", api.settings.redis_url, webhooks_allow_private="on") as (
            worker,
            events,
        ):
            [request] = wait_until(lambda: receiver.requests, "the webhook")
            worker.send_signal(stop)
            wait_until(lambda: "worker_stopping" in events(), "the worker to hear")
            receiver.answering.set()
            assert worker.wait(60) == 0
    assert request.event["data"]["end_reason"] == "expired"
    assert [delivery["status"] for delivery in deliveries()] == ["delivered"]
    assert events() == ["worker_started", "worker_stopping", "worker_stopped"]


def test_it_rides_out_an_outage_and_by_default_sends_nothing_to_loopback(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as store,
        closing(Api(store.url, webhooks_allow_private=True)) as api,
        Receiver() as receiver,
        running_worker(tmp_path / "log", store.url) as (_, events),
    ):
        store.kill()
        wait_until(lambda: "job_waits_for_redis" in events(), "the worker to notice")
        store.start()
        player, deliveries = subscribed_player(api, receiver)
        player.act(player.start(), "resign")
        attempt = wait_until(lambda: deliveries() and deliveries()[0]["last_attempt"], "an attempt")
        assert (attempt["error"], receiver.connections) == ("address_refused", 0)


def test_a_job_outlives_its_failures_and_logs_an_outage_once():
    stopping, faults = threading.Event(), [redis.ConnectionError("secret")] * 3 + [KeyError()]

    def work():
        if faults:
            raise faults.pop()
        stopping.set()

    with capture_logs() as logs:
        repeat(None, "sweep", work, 0, stopping)
    assert [line["event"] for line in logs] == ["job_failed", "job_waits_for_redis", "job_resumed"]
    assert "secret" not in str(logs)


def test_a_worker_whose_clock_is_far_ahead_removes_nothing_and_says_why(api, tmp_path, monkeypatch):
    api.clock.now = system_clock()
    guest, host = api.guest(), api.player()
    practice, cup = host.start(1), make(host)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "compatibility/clock"))
    monkeypatch.setenv("SECONDS_BEHIND", str(-90 * 86_400))
    with running_worker(tmp_path / "log", api.settings.redis_url, past_board_days=1) as (_, events):
        wait_until(lambda: events().count("clock_disagrees") >= 3, "a trim and two sweeps")
    assert read(host, cup)["status"] == "open"
    assert (host.read(practice), guest.get("/v1/players/me")["guest"]) == (practice, True)


def test_it_needs_no_folder_for_metrics(tmp_path, empty_redis_url, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path / "missing"))
    with running_worker(tmp_path / "log", empty_redis_url) as (process, _):
        assert process.poll() is None
