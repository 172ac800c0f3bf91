"""The faults. Each returns once all that it stopped runs again."""

import os
import re
import signal
import time
from contextlib import suppress
from functools import partial

import redis
from redis.crc import key_slot

from tests.faults.wire import PATIENCE_SECONDS
from tests.support.processes import wait_until, wait_until_dead
from tests.support.redis_servers import cut_off, roles_of
from tests.support.store import succeeds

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


def restart_a_primary(run):
    _a_primary(run).restart()


def pause_a_primary(run):
    """The writes that time out meanwhile still land afterwards."""
    with _a_primary(run).paused():
        _until_refused(run)
        time.sleep(REDIS_TIMEOUT_SECONDS / 2)


def pause_then_kill_a_primary(run):
    """The writes that time out meanwhile never land."""
    primary = _a_primary(run)
    primary.pause()
    try:
        _until_refused(run)
    finally:
        primary.restart()


def fill_a_primary(run):
    """Kept at the brim, so that of one request's writes some find room and some do not."""
    client, refused = _a_primary(run).client, run.counts["reply: 503"]
    ballast = wait_until(lambda: _in_a_used_slot(client), "a key with a hash tag") + b":ballast"
    client.config_set("maxmemory", client.info("memory")["used_memory"] + 200_000)
    try:
        while run.counts["reply: 503"] < refused + 40 and not run.is_over():
            with suppress(redis.OutOfMemoryError):
                while not run.is_over():
                    client.rpush(ballast, bytes(10_000))
            time.sleep(0.03)
            client.rpop(ballast, run.chance.randint(1, 3))
    finally:
        client.config_set("maxmemory", 0)
        client.delete(ballast)


def plan_a_failover(run):
    _, replica = _a_pair(run)

    def promoted():
        with suppress(redis.ResponseError):  # one is under way, or the last was too recent
            run.redis.promote(replica)
        return _becomes_primary(replica, seconds=6)

    wait_until(promoted, "the planned failover", PATIENCE_SECONDS)


def kill_a_primary_until_it_is_replaced(run):
    primary, replica = _a_pair(run)
    primary.kill()
    _await_promotion(replica)
    primary.start()


def freeze_a_primary_until_it_is_replaced(run):
    """It wakes with writes to answer, and believes for a moment that it is still the primary."""
    primary, replica = _a_pair(run)
    with primary.paused():
        _await_promotion(replica)


def kill_a_primary_whose_replica_is_behind(run):
    """What the primary took meanwhile is gone for good. Without the wait for replicas, this fails the run."""
    primary, replica = _a_pair(run)
    with cut_off(replica, primary):
        time.sleep(REDIS_TIMEOUT_SECONDS)
        primary.kill()
    _await_promotion(replica)
    primary.start()


def kill_a_replica(run):
    _, replica = _a_pair(run)
    replica.kill()
    _until_refused(run)
    replica.start()


def move_slots(run):
    """A few keys at a time, so that requests meet slots whose keys are on two nodes."""
    source, heir = run.chance.sample(run.redis.primaries(), 2)
    for _ in range(5):
        key = wait_until(lambda: _in_a_used_slot(source.client), "a key with a hash tag")
        with run.redis.moving(key_slot(key), to=heir) as move_keys:
            for _ in range(4):
                move_keys(2)
                time.sleep(0.05)
        run.counts.add("slots moved")


_OF_THE_SERVER = (kill_a_web_worker, kill_every_web_worker, kill_the_background_worker, kill_the_whole_server)
_OF_A_PRIMARY = (restart_a_primary, pause_a_primary, pause_then_kill_a_primary, fill_a_primary)
_OF_A_PAIR = (
    plan_a_failover,
    kill_a_primary_until_it_is_replaced,
    freeze_a_primary_until_it_is_replaced,
    kill_a_primary_whose_replica_is_behind,
    kill_a_replica,
)
FAULTS = {
    "single": (*_OF_THE_SERVER, *_OF_A_PRIMARY),
    "sentinel": (*_OF_THE_SERVER, *_OF_A_PRIMARY, *_OF_A_PAIR),
    "cluster": (*_OF_THE_SERVER, *_OF_A_PRIMARY, *_OF_A_PAIR, move_slots),
}


def _a_primary(run):
    return run.chance.choice(run.redis.primaries())


def _a_pair(run):
    return wait_until(partial(roles_of, run.chance.choice(run.redis.pairs)), "a primary with its replica")


def _in_a_used_slot(client):
    tag = re.search(rb"\{.+?\}", client.randomkey() or b"")
    return tag and tag[0]


def _becomes_primary(replica, seconds):
    with suppress(TimeoutError):
        return wait_until(lambda: succeeds(replica.is_primary), seconds=seconds)
    return False


def _await_promotion(replica):
    assert _becomes_primary(replica, PATIENCE_SECONDS), "the replica was not promoted"


def _kill(pids):
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    wait_until_dead(pids)


def _until_refused(run):
    refused = run.counts["reply: 503"]
    time.sleep(REDIS_TIMEOUT_SECONDS)
    wait_until(lambda: run.counts["reply: 503"] > refused or run.is_over(), "a caller to get a 503")
