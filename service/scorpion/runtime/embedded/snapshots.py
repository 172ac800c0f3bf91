"""Copying a data folder's games to a file, and back."""

import os
import shutil
import tempfile
from pathlib import Path

from scorpion.runtime.embedded.server import FILES, EmbeddedRedis, RedisExitedError
from scorpion.runtime.errors import StartError
from scorpion.runtime.locks import locked
from scorpion.runtime.settings import Settings
from scorpion.store.redis import admin

_SIGNATURES = (b"REDIS", b"VALKEY")


def save_backup(settings: Settings, file: Path) -> None:
    """Write a snapshot of one instant. A server may be running."""
    redis = _own_redis(settings)
    redis.insist_on_games()
    with redis, locked(redis.folder / "backup.lock"):
        snapshot = redis.folder / "dump.rdb"
        if not admin.save_snapshot(redis.url):
            raise StartError(f"Redis could not write {snapshot}: check that its disk has room.")
        try:
            _copy_whole(snapshot, file)
        except OSError as error:
            raise StartError(f"{file} cannot be written ({error.strerror}): choose another.") from None
        finally:
            snapshot.unlink()


def restore_backup(settings: Settings, file: Path) -> None:
    """Fill a data folder that holds nothing yet. It is left as it was unless the whole backup loads."""
    redis = _own_redis(settings)
    if (redis.folder / FILES).exists():
        raise StartError(
            f"{settings.data_dir} holds data already: move it away, or choose another --data-dir."
        )
    try:
        redis.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=settings.data_dir) as scratch:
            trial = EmbeddedRedis(Path(scratch), settings.redis_server)
            _lay_out(file, trial.folder / FILES)
            try:
                with trial:
                    pass
            except RedisExitedError:
                raise StartError(
                    f"{file} is damaged, or comes from a newer or different Redis: "
                    "try another backup, or name the Redis that made it in SCORPION_REDIS_SERVER."
                ) from None
            (trial.folder / FILES).rename(redis.folder / FILES)  # refused if a server got there first
    except OSError as error:
        raise StartError(f"{file} cannot be restored into {settings.data_dir} ({error.strerror}).") from None


def _own_redis(settings: Settings) -> EmbeddedRedis:
    if settings.redis_url:
        raise StartError(
            "A Redis URL is set, but this command is for the embedded Redis: unset it, "
            "or use redis-cli --rdb as docs/redis.md describes."
        )
    return EmbeddedRedis.of(settings)


def _lay_out(snapshot: Path, folder: Path) -> None:
    """Make the snapshot the base of an append-only file: with that on, Redis ignores a dump.rdb."""
    with snapshot.open("rb") as source:
        if not source.read(8).startswith(_SIGNATURES):
            raise StartError(f"{snapshot} is not a backup: give a file that `scorpion backup` wrote.")
    folder.mkdir(parents=True)
    _copy_whole(snapshot, folder / "appendonly.aof.1.base.rdb")
    (folder / "appendonly.aof.manifest").write_text("file appendonly.aof.1.base.rdb seq 1 type b\n")


def _copy_whole(source: Path, target: Path) -> None:
    """All or nothing, and readable by its owner alone: it holds hidden cards."""
    descriptor, partial = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with open(descriptor, "wb") as copy, source.open("rb") as original:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(descriptor)
        os.replace(partial, target)
    finally:
        Path(partial).unlink(missing_ok=True)
