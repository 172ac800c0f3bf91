"""A Redis Cluster client that connects when it is first used, and never repeats a write.

redis-py keeps the map of slots, and runs the commands that have no key. Commands on keys go through each
node's Sender, since redis-py can neither wait for replicas nor be kept from repeating part of a pipeline.
"""

import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

import redis
from redis.cluster import ClusterNode
from redis.exceptions import (
    AskError,
    ClusterDownError,
    MovedError,
    RedisClusterException,
    SlotNotCoveredError,
    TryAgainError,
)

from scorpion.store.redis.pipeline import Pipeline
from scorpion.store.redis.pool import Pool
from scorpion.store.redis.replicas import Quorum, marker_key
from scorpion.store.redis.sender import Command, Sender, command_of, raw_command, result_of

_NOT_RUN = (AskError, TryAgainError)  # MovedError is an AskError
_MAP_MAY_BE_STALE = (redis.ConnectionError, redis.TimeoutError, ClusterDownError)
_REDIRECTIONS = 8
_TRY_AGAIN_SECONDS = 0.05
_REFRESH_GAP_SECONDS = 0.25
_MARKERS = 20_000  # tried in a search for one on a given node
_ASKING = raw_command("ASKING")


class Cluster(redis.RedisCluster):
    def __init__(self, nodes: Sequence[tuple[str, int]], quorum: Quorum, options: dict[str, Any]) -> None:
        self._quorum = quorum
        self._senders: dict[str, tuple[redis.Redis, Sender]] = {}
        self._refreshing = threading.Lock()
        super().__init__(
            startup_nodes=[ClusterNode(*node) for node in nodes],  # type: ignore[no-untyped-call]
            dynamic_startup_nodes=False,  # the names in the URL outlive the nodes' addresses
            connection_pool_class=Pool,
            **options,
        )

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if "target_nodes" in options or args[0].upper() in self.command_flags:
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        return result_of(self._send_all([command_of(args, options)])[0])

    def evalsha(self, *args: Any) -> Any:
        script = raw_command("EVALSHA", *args)
        node = self._node_for(script)
        try:
            reply = self._sender_to(node).send_in_batch(script)
        except _MAP_MAY_BE_STALE as error:
            reply = error
        return result_of(self._follow(script, node, reply))

    def pipeline(self) -> Any:  # type: ignore[override]
        return Pipeline(self._send_all)

    def _send_all(self, commands: Sequence[Command]) -> list[Any]:
        """One round trip to each node concerned."""
        places: dict[ClusterNode, list[int]] = defaultdict(list)
        for place, command in enumerate(commands):
            places[self._node_for(command)].append(place)
        replies: list[Any] = [None] * len(commands)
        for node, own in places.items():
            for place, reply in zip(own, self._send(node, [commands[place] for place in own]), strict=True):
                replies[place] = self._follow(commands[place], node, reply)
        return replies

    def _send(self, node: ClusterNode, commands: list[Command]) -> list[Any]:
        try:
            return self._sender_to(node).send(commands)
        except _MAP_MAY_BE_STALE:
            self._refresh_map()
            raise

    def _follow(self, command: Command, node: ClusterNode, reply: Any) -> Any:
        """The final reply. A command is sent again only where Redis says that it did not run it."""
        for _ in range(_REDIRECTIONS):
            if not isinstance(reply, _NOT_RUN):
                break
            if isinstance(reply, AskError):
                reply.host = reply.host or node.host
            if isinstance(reply, TryAgainError):  # some of its keys have moved, and some not yet
                time.sleep(_TRY_AGAIN_SECONDS)
            elif isinstance(reply, MovedError):
                self.nodes_manager.move_slot(reply)
                self._refresh_map()
            elif target := self.get_node(reply.host, reply.port):  # type: ignore[no-untyped-call]
                node, reply = target, self._send(target, [_ASKING, command])[1]
                continue
            else:  # a new node, taking its first slot
                break
            node = self._node_for(command)
            (reply,) = self._send(node, [command])
        if isinstance(reply, _MAP_MAY_BE_STALE):
            self._refresh_map()
        return reply

    def _node_for(self, command: Command) -> ClusterNode:
        slot = self.determine_slot(*command.args) or 0
        try:
            node: ClusterNode = self.nodes_manager.get_node_from_slot(slot)
        except SlotNotCoveredError:
            self._refresh_map()
            raise
        return node

    def _sender_to(self, node: ClusterNode) -> Sender:
        client = self.get_redis_connection(node)
        known, sender = self._senders.get(node.name, (None, None))
        if sender is None or known is not client:
            sender = Sender(client, self._quorum, partial(self._marker_on, node.name))
            self._senders[node.name] = client, sender
        return sender

    def _marker_on(self, node_name: str) -> str:
        """A key that the node serves. It is seldom the same twice, since its slot may be on the move."""
        first = random.randrange(_MARKERS)
        for number in range(first, first + _MARKERS):
            marker = marker_key(number)
            if self.get_node_from_key(marker).name == node_name:  # type: ignore[no-untyped-call]
                return marker
        raise ClusterDownError(f"{node_name} serves too few slots.")

    def _refresh_map(self) -> None:
        """One refresh at a time, and nobody waits for it.

        Otherwise, while nodes are silent, every caller queues up to wait for each node in turn.
        A stale map costs a redirection or one more failure, and either asks for another refresh.
        """

        def refresh() -> None:
            try:
                with suppress(redis.RedisError, RedisClusterException):
                    self.nodes_manager.initialize(disconnect_startup_nodes_pools=False)
                time.sleep(_REFRESH_GAP_SECONDS)
            finally:
                self._refreshing.release()

        if self._refreshing.acquire(blocking=False):
            threading.Thread(target=refresh, daemon=True).start()


class LazyCluster:
    """Has the methods of Cluster, whose constructor would need the cluster to be up."""

    def __init__(self, connect: Callable[[], Cluster], timeout: float) -> None:
        self._make_cluster, self._timeout = connect, timeout
        self._cluster: Cluster | None = None
        self._connecting = threading.Lock()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if not callable(getattr(Cluster, name, None)):
            raise AttributeError(name)
        if self._cluster:
            method: Callable[..., Any] = getattr(self._cluster, name)
            return method

        def call(*args: Any, **options: Any) -> Any:
            return getattr(Cluster, name)(self._cluster or self._connect(), *args, **options)

        return call

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        cluster, self._cluster = self._cluster, None
        if cluster:
            cluster.close()

    def _connect(self) -> Cluster:
        if not self._connecting.acquire(timeout=self._timeout):
            raise redis.ConnectionError("The cluster has not answered yet.")
        try:
            if self._cluster is None:
                self._cluster = self._make_cluster()
            return self._cluster
        finally:
            self._connecting.release()
