"""Reaching Redis."""

from typing import TypeAlias

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

Client: TypeAlias = redis.Redis | redis.RedisCluster

# What a call raises when Redis cannot do it now. Whether a write landed is then unknown.
STORE_ERRORS = (redis.RedisError, redis.exceptions.RedisClusterException)


def connect(url: str, timeout: float) -> Client:
    """A client that never repeats a command by itself. It does not connect until it is used."""
    pool = redis.BlockingConnectionPool.from_url(
        url,
        max_connections=128,
        timeout=timeout,
        socket_timeout=timeout,
        socket_connect_timeout=timeout,
        retry=Retry(NoBackoff(), 0),
        protocol=2,
    )
    return redis.Redis.from_pool(pool)
