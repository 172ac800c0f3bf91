"""Reaching Redis: one server, a primary watched by sentinels, or a cluster, as the URL says."""

from functools import partial
from typing import Any, TypeAlias, cast

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from scorpion.store.redis.address import Address, parse_address
from scorpion.store.redis.cluster import Cluster, LazyCluster
from scorpion.store.redis.pool import Pool
from scorpion.store.redis.replicas import Quorum
from scorpion.store.redis.sentinel import SentinelPool, Sentinels
from scorpion.store.redis.single import SinglePrimary

Client: TypeAlias = redis.Redis | redis.RedisCluster

# What a call raises when Redis cannot do it now. Whether a write landed is then unknown.
STORE_ERRORS = (redis.RedisError, redis.exceptions.RedisClusterException)
StoreFullError = redis.exceptions.OutOfMemoryError


def connect(url: str, timeout: float, wait_replicas: int | None = 0) -> Client:
    """A client that never repeats a command by itself. It does not connect until it is used.

    With `wait_replicas`, a call returns only once that many replicas have all that it wrote or read.
    None stands for every replica that is in sync.
    """
    address, quorum = parse_address(url), Quorum(wait_replicas, timeout)
    options: dict[str, Any] = {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        **(address.tls or {}),
    }
    tls = {"ssl": True} if address.tls else {}
    if address.topology == "cluster":
        make_cluster = partial(Cluster, address.nodes, quorum, options | tls | address.login)
        return cast(redis.RedisCluster, LazyCluster(make_cluster, timeout))
    if address.topology == "sentinel":
        sentinels = Sentinels(address.nodes, options | tls | address.sentinel_login)
        options |= tls | address.login
        pool: Pool = SentinelPool(address.name, sentinels, db=address.db, **options)
    else:
        pool = Pool(db=address.db, **_endpoint(address), **options, **address.login)
    return SinglePrimary(pool, quorum)


def _endpoint(address: Address) -> dict[str, Any]:
    if not address.nodes:
        return {"connection_class": redis.UnixDomainSocketConnection, "path": address.name}
    host, port = address.nodes[0]
    kind = redis.SSLConnection if address.tls else redis.Connection
    return {"connection_class": kind, "host": host, "port": port}
