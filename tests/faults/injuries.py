"""The faults. Each returns once the service could work again."""

import os
import signal
import time
from contextlib import suppress

import redis

from tests.support.processes import wait_until, wait_until_dead

REDIS_TIMEOUT_SECONDS = 1


def kill_a_web_worker(run):
    _kill([run.chance.choice(wait_until(run.server.web_worker_pids, "a web worker"))])


def kill_every_web_worker(run):
    _kill(wait_until(run.server.web_worker_pids, "a web worker"))


def kill_the_background_worker(run):
    _kill([wait_until(run.server.background_worker_pid, "the background worker")])


def kill_the_whole_server(run):
    run.server.kill()
    run.earlier_logs += run.server.output()
    run.server.start()


def kill_redis(run):
    run.redis.restart()


def pause_redis(run):
    """The writes that time out meanwhile still land afterwards."""
    with run.redis.paused():
        _until_refused(run)
        time.sleep(REDIS_TIMEOUT_SECONDS / 2)


def pause_then_kill_redis(run):
    """The writes that time out meanwhile never land."""
    run.redis.pause()
    try:
        _until_refused(run)
    finally:
        run.redis.restart()


def fill_redis(run):
    """Kept at the brim, so that of one request's writes some find room and some do not."""
    client, refused = run.redis.client, run.counts["reply: 503"]
    client.config_set("maxmemory", client.info("memory")["used_memory"] + 200_000)
    try:
        while run.counts["reply: 503"] < refused + 40 and not run.is_over():
            with suppress(redis.OutOfMemoryError):
                while not run.is_over():
                    client.rpush("ballast", bytes(10_000))
            time.sleep(0.03)
            client.rpop("ballast", run.chance.randint(1, 3))
    finally:
        client.config_set("maxmemory", 0)
        client.delete("ballast")


FAULTS = (
    kill_a_web_worker,
    kill_every_web_worker,
    kill_the_background_worker,
    kill_the_whole_server,
    kill_redis,
    pause_redis,
    pause_then_kill_redis,
    fill_redis,
)


def _kill(pids):
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    wait_until_dead(pids)


def _until_refused(run):
    refused = run.counts["reply: 503"]
    time.sleep(REDIS_TIMEOUT_SECONDS)
    wait_until(lambda: run.counts["reply: 503"] > refused or run.is_over(), "a caller to get a 503")
