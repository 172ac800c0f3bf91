"""A Redis Cluster client that connects when it is first used, and never repeats a write."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self

import redis
from redis.cluster import ClusterNode, ClusterPipeline
from redis.exceptions import AskError, MovedError, RedisClusterException, TryAgainError

from scorpion.store.redis.pool import Pool

# Whatever `retry` says, a pipeline would send again the commands whose replies were lost.
# These three errors mean that a command was not run.
ClusterPipeline.ERRORS_ALLOW_RETRY = (MovedError, AskError, TryAgainError)  # type: ignore[assignment]


class LazyCluster:
    """Has the methods of RedisCluster, whose constructor would need the cluster to be up."""

    def __init__(self, nodes: Sequence[tuple[str, int]], options: dict[str, Any]) -> None:
        self._nodes, self._options = nodes, options
        self._cluster: redis.RedisCluster | None = None
        self._connecting = threading.Lock()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if not callable(getattr(redis.RedisCluster, name, None)):
            raise AttributeError(name)
        if self._cluster:
            method: Callable[..., Any] = getattr(self._cluster, name)
            return method

        def call(*args: Any, **options: Any) -> Any:
            return getattr(redis.RedisCluster, name)(self._cluster or self._connect(), *args, **options)

        return call

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        cluster, self._cluster = self._cluster, None
        if cluster:
            cluster.close()

    def _connect(self) -> redis.RedisCluster:
        if not self._connecting.acquire(timeout=self._options["socket_timeout"]):
            raise redis.ConnectionError("The cluster has not answered yet.")
        try:
            if self._cluster is None:
                seeds = [ClusterNode(*node) for node in self._nodes]  # type: ignore[no-untyped-call]
                self._cluster = redis.RedisCluster(
                    startup_nodes=seeds,
                    dynamic_startup_nodes=False,  # the names in the URL outlive the nodes' addresses
                    connection_pool_class=Pool,
                    **self._options,
                )
                nodes: Any = self._cluster.nodes_manager
                nodes.initialize = _in_background(nodes.initialize)
            return self._cluster
        finally:
            self._connecting.release()


def _in_background(refresh: Callable[..., None]) -> Callable[..., None]:
    """One refresh of the slot map at a time, and nobody waits for it.

    Otherwise, while nodes are silent, every caller queues up to wait for each node in turn.
    A stale map costs a redirection or one more failure, and either asks for another refresh.
    """
    running = threading.Lock()

    def run(*args: Any, **options: Any) -> None:
        try:
            with suppress(redis.RedisError, RedisClusterException):
                refresh(*args, **options)
        finally:
            running.release()

    def start(*args: Any, **options: Any) -> None:
        if running.acquire(blocking=False):
            threading.Thread(target=run, args=args, kwargs=options, daemon=True).start()

    return start
