"""With replicas awaited, nothing is acknowledged that only the primary has."""

import time
from contextlib import closing, contextmanager
from hashlib import sha1

import pytest
import redis

from scorpion.store.redis.connection import connect
from scorpion.store.redis.replicas import (
    NotReplicatedError,
    marker_key,
    replicas_in_sync,
    waiting_for_replicas,
)
from tests.support.api import Api
from tests.support.processes import wait_until
from tests.support.redis_servers import Cluster, Pair
from tests.support.store import succeeds

INCREMENT = "return redis.call('INCR', KEYS[1])"
CALLS = {
    "command": lambda client: client.incr("b"),
    "pipeline": lambda client: client.pipeline().incr("b").get("c").execute(),
    "script": lambda client: client.evalsha(sha1(INCREMENT.encode()).hexdigest(), 1, "b"),
    "uncached script": lambda client: client.eval(INCREMENT, 1, "b"),
}


@pytest.fixture(scope="module", params=["pair", "cluster"])
def store(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replicas")
    with Pair(folder) if request.param == "pair" else Cluster(folder, replicated=True) as store:
        wait_until(lambda: all(replicas_in_sync(it.replication()) for it, _ in store.pairs))
        yield store


@contextmanager
def replicas_behind(store):
    """They stay connected, and apply nothing."""
    for _, replica in store.pairs:
        replica.client.client_pause(60_000, all=False)
    try:
        yield
    finally:
        for _, replica in store.pairs:
            replica.client.client_unpause()


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_every_kind_of_write_waits(store, call):
    with connect(store.url, 1, wait_replicas=1) as client:
        wait_until(lambda: succeeds(lambda: client.script_load(INCREMENT) and client.set("b", 0)))
        with replicas_behind(store):
            with pytest.raises(redis.TimeoutError):
                call(client)
            with waiting_for_replicas(False):
                assert client.get("b") == b"1"
        assert wait_until(lambda: succeeds(lambda: call(client)))


def test_a_read_waits_for_what_another_connection_wrote(store):
    with connect(store.url, 1, wait_replicas=1) as client, connect(store.url, 20) as other:
        wait_until(lambda: succeeds(lambda: client.set("b", "old")))
        with replicas_behind(store):
            other.set("b", "new")
            with pytest.raises(redis.TimeoutError):
                client.get("b")


def test_waiting_leaves_no_key_and_works_on_a_full_redis(store):
    with connect(store.url, 20, wait_replicas=1) as client:
        client.set("b", 1)
        primary = store.pairs[0][0].client
        primary.config_set("maxmemory", 1)
        try:
            assert client.delete("b") == 1
        finally:
            primary.config_set("maxmemory", 0)
        assert not list(client.scan_iter("replication-marker*"))


def test_more_replicas_than_there_are_never_confirm(store):
    with connect(store.url, 3, wait_replicas=2) as client, pytest.raises(NotReplicatedError, match="of 2"):
        client.set("b", 1)


@pytest.mark.parametrize("store", ["cluster"], indirect=True)
def test_writes_are_confirmed_while_the_slots_of_their_key_and_of_the_marker_move(store, monkeypatch):
    with connect(store.url, 20, wait_replicas=1) as client:
        source = store.owner_of(client.keyslot("moving"))
        heir = next(node for node in store.primaries() if node is not source)
        number = next(n for n in range(100) if store.owner_of(client.keyslot(marker_key(n))) is source)
        with monkeypatch.context() as patch:
            patch.setattr("random.randrange", lambda _: number)
            assert client.incr("moving") == 1
        with store.moving(client.keyslot(marker_key(number)), to=heir):
            assert client.incr("moving") == 2
        with store.moving(client.keyslot("moving"), to=heir) as move_keys:
            assert client.incr("moving") == 3
            move_keys(100)
            assert client.incr("moving") == 4
        assert client.incr("moving") == 5
        assert heir.client.get("moving") == b"5"


def test_a_keyed_repeat_is_refused_until_a_replica_has_the_move_and_reading_goes_on(store):
    settings = {"redis_timeout_seconds": 1}
    with closing(Api(store.url, redis_wait_replicas=0)) as plain, closing(Api(store.url, **settings)) as api:
        game = plain.start(1)
        path, move, key = f"/v1/games/{game['id']}/moves", {"card": "7D"}, {"Idempotency-Key": "once"}
        with replicas_behind(store):
            api.post(path, move, key="once", expect=503)
            plain.post(path, move, key="once")  # now the primary has it for certain
            with closing(Api(store.url, **settings)) as fresh:  # whose connections have written nothing
                fresh.post(path, move, key="once", expect=503)
            assert api.read(game)["version"] == 1
        wait_until(lambda: api.send("POST", path, move, key).status_code == 200)
        assert api.read(game)["version"] == 1


def test_a_read_shows_no_daily_that_a_failover_could_take_back(store):
    with closing(Api(store.url, redis_timeout_seconds=2)) as api:
        known = wait_until(lambda: api.send("GET", "/v1/daily/2026-12-01").json.get("commitment"))
        with replicas_behind(store):
            assert [api.send("GET", "/v1/daily/2026-12-02").status_code for _ in range(2)] == [503, 503]
            assert api.get("/v1/daily/2026-12-01")["commitment"] == known


@pytest.mark.parametrize("leave", ["kill", "pause"])
def test_a_replica_that_has_left_is_awaited_for_a_while_even_by_an_idle_client(tmp_path, monkeypatch, leave):
    monkeypatch.setattr("scorpion.store.redis.replicas._READINGS", 32)
    with Pair(tmp_path) as pair, connect(pair.url, 1, wait_replicas=None) as client:
        wait_until(lambda: succeeds(lambda: client.set("b", 1)))
        time.sleep(2)
        getattr(pair.replica, leave)()
        time.sleep(1)
        with pytest.raises(NotReplicatedError):
            client.set("b", 2)
        pair.primary.restart()  # the replica may have been promoted meanwhile
        with pytest.raises(NotReplicatedError):
            client.set("b", 2)
        wait_until(lambda: succeeds(lambda: client.set("b", 3)), "writes to go on")


def test_only_a_replica_that_can_confirm_a_write_is_in_sync():
    def in_sync(**replica):
        replica = {"state": "online", "offset": 90, "lag": 1} | replica
        return replicas_in_sync({"connected_slaves": 1, "slave0": replica, "master_repl_offset": 99})

    assert in_sync() == 1
    assert in_sync(state="wait_bgsave") == in_sync(offset=0) == in_sync(lag=3) == 0
