"""Managing one Redis process that is Scorpion's own."""

import time
from contextlib import suppress
from itertools import chain
from typing import Any, Literal, cast

import redis

from scorpion.store.redis.connection import Client, connect

_TIMEOUT_SECONDS = 5
_BUSY = ("rdb_bgsave_in_progress", "aof_rewrite_in_progress", "aof_rewrite_scheduled")
_LEAST_REWRITTEN = 64 * 2**20  # Redis's default
# With `always`, Redis exits if it cannot write. For a full disk, it takes no write and so can serve reads.
WRITABLE = {"appendfsync": "always", "min-replicas-to-write": "0"}
READ_ONLY = {"appendfsync": "everysec", "min-replicas-to-write": "1"}


def connected(url: str) -> Client:
    return connect(url, _TIMEOUT_SECONDS)


def state_of(url: str) -> Literal["ready", "loading", "silent"]:
    client = connected(url)
    try:
        client.ping()
    except redis.BusyLoadingError:
        return "loading"
    except redis.ResponseError:  # its disk is full
        return "ready"
    except redis.RedisError:
        return "silent"
    finally:
        client.close()
    return "ready"


def shut_down(url: str) -> None:
    with suppress(redis.RedisError), connected(url) as client:
        client.shutdown()


def fit(client: Any, memory: int, disk: int, mode: dict[str, str]) -> int:
    """Keep Redis within this many bytes of memory and of free disk. Says how much memory it uses."""
    used: int = client.info("memory")["used_memory"]
    client.config_set(
        *chain(*mode.items()),
        *("maxmemory", memory),
        *("auto-aof-rewrite-min-size", min(disk, _LEAST_REWRITTEN)),
        *("auto-aof-rewrite-percentage", 100 if used < disk else 0),  # a rewrite would fill the disk
    )
    return used


def begin_rewrite(url: str) -> None:
    """Raises if one is under way."""
    with connected(url) as client:
        client.execute_command("BGREWRITEAOF")


def save_snapshot(url: str) -> bool:
    """Have Redis write dump.rdb while it goes on serving. Says whether it succeeded."""
    return _in_background(url, "BGSAVE", "rdb_last_bgsave_status")


def rewrite_append_only_file(url: str) -> bool:
    """Have Redis put all that it holds into a new base file. Says whether it succeeded."""
    return _in_background(url, "BGREWRITEAOF", "aof_last_bgrewrite_status")


def _in_background(url: str, command: str, status: str) -> bool:
    with connected(url) as client:

        def when_idle() -> dict[str, Any]:
            while True:
                info = cast(dict[str, Any], client.info("persistence"))
                if not any(info[flag] for flag in _BUSY):
                    return info
                time.sleep(0.05)

        when_idle()
        client.execute_command(command)
        return bool(when_idle()[status] == "ok")
