"""The client finds the new primary, however it came to be one."""

import itertools
import time

import pytest
import redis

from scorpion.store.redis.connection import STORE_ERRORS, connect
from tests.support.failovers import Starter, replicated
from tests.support.forwarder import Forwarder
from tests.support.processes import wait_until
from tests.support.redis_servers import Cluster, Pair, Sentinels, cut_off, roles_of
from tests.support.servers import Server
from tests.support.store import succeeds

WRITES = {
    "command": lambda client: client.incr("count"),
    "pipeline": lambda client: client.pipeline().incr("count").execute(),
    "script": lambda client: client.eval("#!lua\nreturn redis.call('INCR', KEYS[1])", 1, "count"),
}


def test_a_planned_failover_is_followed_while_the_old_primary_still_takes_writes(tmp_path):
    with Sentinels(tmp_path) as group, connect(group.url, 20) as client:
        client.set("before", 1)
        # Sentinels demote the old primary after ten seconds. Here they never can, so no error gives it away.
        group.primary.client.execute_command("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
        group.sentinels[0].pause()  # the one that the client asked first
        group.sentinels[1].client.execute_command("SENTINEL", "FAILOVER", group.NAME)
        wait_until(group.replica.is_primary, "the promotion")
        wait_until(lambda: client.set("after", 2) and group.replica.client.get("after"), "a write to follow")
        assert group.primary.is_primary()


def test_the_client_leaves_a_primary_that_has_frozen_for_its_successor(tmp_path):
    with Sentinels(tmp_path) as group, connect(group.url, 0.5) as client:
        wait_until(lambda: succeeds(lambda: client.set("before", 1)))
        wait_until(lambda: group.replica.client.get("before"))
        with group.primary.paused():
            wait_until(lambda: succeeds(lambda: client.set("after", 2)), "the failover")
        assert group.replica.client.mget("before", "after") == [b"1", b"2"]


def test_behind_one_address_one_refused_write_drops_every_connection_to_the_old_primary(tmp_path):
    with (
        Pair(tmp_path) as pair,
        Forwarder(pair.primary.port) as address,
        connect(f"redis://127.0.0.1:{address.port}", 20) as client,
    ):
        pool = client.connection_pool
        for write in WRITES.values():
            for connection in [pool.get_connection() for _ in range(3)]:
                pool.release(connection)
            old, new = roles_of(pair.nodes)
            old.client.execute_command("FAILOVER")
            wait_until(lambda: roles_of(pair.nodes) == (new, old), "the failover")  # noqa: B023
            address.target = new.port
            with pytest.raises(redis.ReadOnlyError):
                write(client)
            held = [pool.get_connection() for _ in range(2)]
            assert write(client)
            for connection in held:
                pool.release(connection)
        assert client.get("count") == b"3"


def test_a_cluster_is_followed_through_a_planned_failover_and_a_kill_with_nothing_lost(tmp_path):
    with Cluster(tmp_path, replicated=True, cluster_node_timeout=1000) as cluster:
        client, numbers, acknowledged = connect(cluster.url, 5, wait_replicas=1), itertools.count(), set()

        def write():
            number = next(numbers)
            if succeeds(lambda: client.sadd("b", number)):
                acknowledged.add(str(number).encode())
                return True
            return False

        first, second = cluster.pairs[0]
        wait_until(write)
        assert client.get_node_from_key("b").port == first.port
        second.client.execute_command("CLUSTER", "FAILOVER")
        wait_until(lambda: write() and second.is_primary() and cluster.is_whole(), "the planned failover")
        second.kill()
        wait_until(lambda: not write() and first.is_primary(), "the promotion, with no write acknowledged")
        second.start()
        wait_until(write, "writes to resume")
        assert client.smembers("b") >= acknowledged
        client.close()


def test_a_script_that_a_moving_slot_cuts_short_is_an_outage_and_not_a_damaged_record(tmp_path):
    replace_only_row = "#!lua\nredis.call('ZREM', KEYS[1], 'old') redis.call('ZADD', KEYS[1], 0, 'new')"
    with Cluster(tmp_path) as cluster, connect(cluster.url, 20) as client:
        client.zadd("board", {"old": 0})
        slot = client.keyslot("board")
        heir = next(node for node in cluster.primaries() if node is not cluster.owner_of(slot))
        with cluster.moving(slot, to=heir), pytest.raises(redis.ResponseError) as raised:
            client.eval(replace_only_row, 1, "board")
        assert isinstance(raised.value, STORE_ERRORS)


@pytest.mark.parametrize(("topology", "replicas"), [("sentinel", 1), ("sentinel", 2), ("cluster", 2)])
def test_with_no_setting_a_failover_loses_no_game_and_play_goes_on_without_the_old_primary(
    tmp_path, topology, replicas
):
    with (
        replicated(tmp_path, topology, replicas) as store,
        Server(tmp_path, redis_url=store.url) as server,
        Starter(server.url) as starter,
    ):
        old, new = store.pairs[0]
        starter.await_games()
        # It falls behind, so that it lacks whatever was acknowledged without it.
        with cut_off(new, old):
            time.sleep(1)
            old.pause()
        if topology == "sentinel":
            wait_until(new.is_primary, "the promotion")
        else:
            new.client.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")
        old.kill()
        starter.await_games()
    assert starter.lost == 0
