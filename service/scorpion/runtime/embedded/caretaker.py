"""What a server does for its embedded Redis: fit it to the disk, and clear deleted data from its files."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.locks import try_lock
from scorpion.store.memory import PRESSURE_FROM
from scorpion.store.redis import admin
from scorpion.store.redis.connection import STORE_ERRORS

_MEGABYTE = 2**20
_TICK_SECONDS = 0.25
_RESERVE = 4 * _MEGABYTE  # for the writes that go on when Redis is full
_REWRITE_SECONDS = 45 * 60  # so that what was erased has left the files within an hour
_RETRY_SECONDS = 5 * 60  # a rewrite that fails leaves the old file

log = structlog.get_logger()


@contextmanager
def looking_after(redis: EmbeddedRedis) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_look_after, args=(redis, stopping), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _look_after(redis: EmbeddedRedis, stopping: threading.Event) -> None:
    """Redis exits if it cannot write. So a short disk lowers `maxmemory`, and is handled as short memory is.

    The limit is the free space, since a rewrite of the append-only file needs as much as the store holds.
    """
    was_short, next_try = False, 0.0
    with admin.connected(redis.url) as client:
        while not stopping.is_set():
            with suppress(*STORE_ERRORS, OSError):  # Redis is restarting, or a file has just gone
                room = _room(redis)
                limit = min(room, redis.max_megabytes * _MEGABYTE or room)
                used = admin.fit(client, limit, room, redis.mode())
                is_short = limit == room and used >= PRESSURE_FROM * room
                if is_short and not was_short:
                    log.warning("disk_filling_up", detail=f"Make room on the disk of {redis.folder}.")
                was_short = is_short
                due = max(next_try, redis.base_file().stat().st_mtime + _REWRITE_SECONDS)
                if used < room and time.time() > due:
                    next_try = time.time() + _RETRY_SECONDS
                    _rewrite(redis)
            stopping.wait(_TICK_SECONDS)


def _room(redis: EmbeddedRedis) -> int:
    """In bytes, and at least 1, since a `maxmemory` of 0 is no limit."""
    copies = sum(file.stat().st_size for file in redis.folder.glob("temp-*"))  # Redis's, in the making
    return max(shutil.disk_usage(redis.folder).free + copies - _RESERVE, 1)


def _rewrite(redis: EmbeddedRedis) -> None:
    if no_backup := try_lock(redis.backup_lock):
        with no_backup:
            admin.begin_rewrite(redis.url)
