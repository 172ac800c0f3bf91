"""Following the primary that the sentinels name.

After a planned failover the old primary takes writes for ten seconds more, and then discards them.
No connection fails meanwhile, so the sentinels have to be asked. They are polled, since +switch-master comes
only when the failover is complete, and a subscriber can miss it.
"""

from functools import partial
from typing import Any

import redis
from redis.sentinel import SentinelConnectionPool

from scorpion.store.redis.pool import Pool

Node = tuple[str, int]


class Sentinels(redis.Sentinel):
    """Remembers what each sentinel last said. One that is cut off names an old primary, of an old epoch."""

    def __init__(self, nodes: tuple[Node, ...], options: dict[str, Any]) -> None:
        super().__init__(nodes, sentinel_kwargs=options)
        self._answers: dict[redis.Redis, tuple[int, bool, Node]] = {}

    def discover_master(self, service_name: str) -> Any:
        return self.newest_primary() or super().discover_master(service_name)

    def newest_primary(self) -> Node | None:
        answers = list(self._answers.values())
        return max(answers)[-1] if answers else None

    def ask(self, sentinel: Any, name: str) -> None:
        try:
            state = sentinel.sentinel_master(name)
            primary, leads_failover = (state["ip"], state["port"]), "failover_in_progress" in state["flags"]
            if leads_failover:  # only this command names the successor as soon as it is promoted
                host, port = sentinel.sentinel_get_master_addr_by_name(name)
                primary = host.decode(), port
            self._answers[sentinel] = state["config-epoch"], leads_failover, primary
        except redis.RedisError:
            self._answers.pop(sentinel, None)


class SentinelPool(SentinelConnectionPool, Pool):
    """From its first connection until it is closed, a thread for each sentinel watches for a new primary."""

    def __init__(self, name: str, sentinels: Sentinels, **options: Any) -> None:
        self._sentinels = sentinels
        self._primary: Node | None = None
        super().__init__(name, sentinels, **options)  # type: ignore[no-untyped-call]

    def get_connection(self, *_: Any, **__: Any) -> Any:
        if not self.is_polling(self._sentinels.sentinels[0]):
            for sentinel in list(self._sentinels.sentinels):
                self.poll(sentinel, partial(self._follow, sentinel))
        return super().get_connection()

    def close(self) -> None:
        super().close()
        for sentinel in self._sentinels.sentinels:
            sentinel.connection_pool.disconnect(inuse_connections=False)

    def _follow(self, sentinel: redis.Redis) -> None:
        self._sentinels.ask(sentinel, self.service_name)
        if primary := self._sentinels.newest_primary():
            if (self._primary or self.master_address) not in (None, primary):
                self.reconnect_all()
            self._primary = primary
