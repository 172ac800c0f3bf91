"""A healthy webhook beside many whose receivers never answer."""

import socket
import time
from dataclasses import replace
from statistics import median

import psutil

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.stack import Target, service
from scorpion.model.results import Result
from scorpion.model.webhooks import DELIVERY_STATUSES, Webhook
from scorpion.rules.variants import Rules
from scorpion.store.ids import new_game_id, new_player_id
from scorpion.usecases.apps import create_app
from scorpion.usecases.services import Services
from scorpion.usecases.webhooks import create_webhook
from tests.support.processes import wait_until
from tests.webhooks.receiver import Receiver

DESCRIPTORS = 1024
BACKLOG = 20
RESULTS_A_SECOND = 4


def run(effort: Effort) -> None:
    seconds = effort.size(40, 2)
    report.heading(
        "Hanging receivers",
        f"""Each hanging webhook has {BACKLOG} deliveries due, and a receiver on loopback that never answers.
        Meanwhile another app gets {RESULTS_A_SECOND} results a second for {seconds} s. The background worker
        may have {DESCRIPTORS:,} descriptors. A wait runs from a result to the start of its attempt.""",
    )
    shapes = [(14, 10)] if effort.quick else [(0, 0), (14, 1), (14, 10), (140, 1), (140, 10)]
    header = ["hanging: apps, webhooks each", "most threads", "most descriptors", "healthy attempts"]
    report.table(
        [*header, "of those failed", "median wait, s", "longest wait, s"],
        [[f"{apps}, {each}", *_measure(effort, apps, each, seconds)] for apps, each in shapes],
    )


def _measure(effort: Effort, apps: int, each: int, seconds: int) -> list[str]:
    with (
        socket.create_server(("127.0.0.1", 0), backlog=4096) as silent,
        Receiver() as receiver,
        service(replace(effort, workers=1), webhooks_allow_private="on") as target,
    ):
        services, worker = replace(target.store.services, webhooks_allow_private=True), _worker(target)
        worker.rlimit(psutil.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))
        [healthy] = _new_app(services, receiver.direct_url, 1)
        with target.store.filling():
            hanging = [
                _new_app(services, f"http://127.0.0.1:{silent.getsockname()[1]}", each) for _ in range(apps)
            ]
            for webhook, *_ in hanging * BACKLOG:
                _add_result(services, webhook.app_id)
        threads, descriptors, results = 0, 0, seconds * RESULTS_A_SECOND
        for _ in range(results):
            _add_result(services, healthy.app_id)
            threads, descriptors = max(threads, worker.num_threads()), max(descriptors, worker.num_fds())
            time.sleep(1 / RESULTS_A_SECOND)
        newest = services.store.deliveries.newest
        wait_until(lambda: len(newest(healthy, ["delivered"], None, results)) == results, "every delivery")
        deliveries = newest(healthy, DELIVERY_STATUSES, None, results)
    attempts = sum(delivery.attempts for delivery in deliveries)
    waits = [(one.last_attempt.at - one.created_at) / 1000 for one in deliveries if one.last_attempt]
    counts = threads, descriptors, attempts, attempts - results
    return [*map(str, counts), f"{median(waits):.1f}", f"{max(waits):.1f}"]


def _worker(target: Target) -> psutil.Process:
    return next(child for child in psutil.Process(target.pid).children() if "worker" in child.cmdline())


def _new_app(services: Services, url: str, webhooks: int) -> list[Webhook]:
    app, _ = create_app(services, "Benchmark")
    return [create_webhook(services, app.id, url, ["game.finished"]) for _ in range(webhooks)]


def _add_result(services: Services, app_id: str) -> None:
    now = services.clock()
    result = Result(
        new_game_id("00"), new_player_id(), Rules(), "random", None, None, True, now, now, "resigned"
    )
    services.store.feeds.append(app_id, result, "user", [], now)
