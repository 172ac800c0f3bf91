"""Following the primary that the sentinels name.

After a planned failover the old primary takes writes for ten seconds more, and then discards them.
No connection fails meanwhile, so the sentinels have to be asked.
"""

import threading
from typing import Any

import redis
from redis.sentinel import SentinelConnectionPool

from scorpion.store.redis.pool import Pool

# Polled: +switch-master comes only when the failover is complete, and a subscriber can miss it.
_POLL_SECONDS = 0.25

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

    def reset(self) -> None:
        super().reset()  # type: ignore[no-untyped-call]
        self._stop_watching: threading.Event | None = None

    def get_connection(self, *_: Any, **__: Any) -> Any:
        if self._stop_watching is None:
            self._stop_watching = stop = threading.Event()
            for sentinel in list(self._sentinels.sentinels):
                threading.Thread(target=self._watch, args=(sentinel, stop), daemon=True).start()
        return super().get_connection()

    def close(self) -> None:
        stop, self._stop_watching = self._stop_watching, None
        if stop:
            stop.set()
        super().close()

    def _watch(self, sentinel: redis.Redis, stop: threading.Event) -> None:
        while not stop.is_set():
            self._sentinels.ask(sentinel, self.service_name)
            primary = self._sentinels.newest_primary()
            if primary:
                if (self._primary or self.master_address) not in (None, primary):
                    self.reconnect_all()
                self._primary = primary
            stop.wait(_POLL_SECONDS)
        sentinel.close()
