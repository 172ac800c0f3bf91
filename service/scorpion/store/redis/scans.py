"""Scans that are whole, or fail.

A cursor means something only to the process that gave it. After a failover, another would take it without
an error and miss keys. So a scan keeps to one connection, which is never dialled again.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from scorpion.store.redis.scripts import Redis

_PAGE = 1000

_Call: TypeAlias = Callable[..., Any]


def scan_keys(client: Redis, match: str = "*") -> Iterator[list[str]]:
    """Pages of keys. As with any SCAN, one may repeat. Only a scan that ends without an error was whole."""
    is_cluster = hasattr(client, "get_primaries")
    nodes = list(map(client.get_redis_connection, client.get_primaries())) if is_cluster else [client]
    with ExitStack() as stack:
        calls = [stack.enter_context(_connected_to(node)) for node in nodes]
        slots = is_cluster and _slots(calls)
        for call in calls:
            for page in _pages(call, "SCAN", match=match):
                yield [key.decode(errors="replace") for key in page]
        if is_cluster and _slots(calls) != slots:
            raise _slots_moved()


def scan_key(client: Redis, command: str, key: str, match: str = "*") -> Iterator[Any]:
    """Pages of one key's contents by HSCAN, SSCAN or ZSCAN, as redis-py parses them."""
    cursor, page = client.execute_command(command, key, 0, "MATCH", match, "COUNT", _PAGE)
    if not cursor:
        yield page
        return
    is_cluster = hasattr(client, "get_primaries")
    node = client.get_redis_connection(client.get_node_from_key(key)) if is_cluster else client
    with _connected_to(node) as call:
        yield from _pages(call, command, key, match=match)


def _pages(call: _Call, *command: str, match: str) -> Iterator[Any]:
    cursor = None
    while cursor != 0:
        cursor, page = call(*command, cursor or 0, "MATCH", match, "COUNT", _PAGE)
        if page:
            yield page


@contextmanager
def _connected_to(node: Redis) -> Iterator[_Call]:
    connection = node.connection_pool.make_connection()  # not the pool's to lend, or to reconnect

    def call(*command: Any) -> Any:
        connection.send_command(*command, check_health=False)
        return node.parse_response(connection, command[0])

    try:
        connection.connect()
        yield call
    finally:
        connection.disconnect()


def _slots(primaries: list[_Call]) -> list[list[bytes]]:
    """Each one's own word on its epoch and slots. A key that moves between them could be missed on both."""
    found, served = [], 0
    for call in primaries:
        own = next(line.split() for line in call("CLUSTER", "NODES").splitlines() if b"myself" in line)
        epoch, ranges = own[6], own[8:]
        if any(slots.startswith(b"[") for slots in ranges):
            raise _slots_moved()
        served += sum(int(slots.split(b"-")[-1]) - int(slots.split(b"-")[0]) + 1 for slots in ranges)
        found.append([epoch, *ranges])
    if served != REDIS_CLUSTER_HASH_SLOTS:
        raise _slots_moved()
    return found


def _slots_moved() -> redis.RedisError:
    return redis.RedisError("the cluster's slots are moving, so a scan could miss keys")
