"""Managing one Redis process that is Scorpion's own."""

import time
from contextlib import suppress
from typing import Any, Literal, cast

import redis

from scorpion.store.redis.connection import connect

_TIMEOUT_SECONDS = 5
_BUSY = ("rdb_bgsave_in_progress", "aof_rewrite_in_progress", "aof_rewrite_scheduled")


def state_of(url: str) -> Literal["ready", "loading", "silent"]:
    client = connect(url, _TIMEOUT_SECONDS)
    try:
        client.ping()
    except redis.BusyLoadingError:
        return "loading"
    except redis.RedisError:
        return "silent"
    finally:
        client.close()
    return "ready"


def shut_down(url: str) -> None:
    with suppress(redis.RedisError), connect(url, _TIMEOUT_SECONDS) as client:
        client.shutdown()


def save_snapshot(url: str) -> bool:
    """Have Redis write dump.rdb while it goes on serving. Says whether it succeeded."""
    return _in_background(url, "BGSAVE", "rdb_last_bgsave_status")


def rewrite_append_only_file(url: str) -> bool:
    """Have Redis put all that it holds into a new base file. Says whether it succeeded."""
    return _in_background(url, "BGREWRITEAOF", "aof_last_bgrewrite_status")


def _in_background(url: str, command: str, status: str) -> bool:
    with connect(url, _TIMEOUT_SECONDS) as client:

        def when_idle() -> dict[str, Any]:
            while True:
                info = cast(dict[str, Any], client.info("persistence"))
                if not any(info[flag] for flag in _BUSY):
                    return info
                time.sleep(0.05)

        when_idle()
        client.execute_command(command)
        return bool(when_idle()[status] == "ok")
