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

_MANIFEST = "appendonly.aof.manifest"
_SUFFIXES = {b"REDIS": "rdb", b"VALKEY": "rdb", b"*2\r\n$6\r\nSELECT": "aof"}  # by how a backup begins


def save_backup(settings: Settings, file: Path, *, portable: bool = False) -> None:
    """Write the games of one instant. A server may be running.

    A snapshot loads only in its maker's line of Redis. A portable backup is plain commands, and loads in any.
    """
    redis = _own_redis(settings)
    redis.insist_on_games()
    with redis, locked(redis.folder / "backup.lock"):
        snapshot = redis.folder / "dump.rdb"
        save = admin.rewrite_append_only_file if portable else admin.save_snapshot
        if not save(redis.url):
            raise StartError(f"Redis could not write in {redis.folder}: check that its disk has room.")
        try:
            _copy_whole(_base_file(redis.folder / FILES) if portable else snapshot, file)
        except OSError as error:
            raise StartError(f"{file} cannot be written ({error.strerror}): choose another.") from None
        finally:
            snapshot.unlink(missing_ok=True)


def _base_file(folder: Path) -> Path:
    """Plain commands, since the embedded Redis runs with `aof-use-rdb-preamble no`."""
    entries = (line.split() for line in (folder / _MANIFEST).read_text().splitlines())
    return next(folder / words[1] for words in entries if words[4:6] == ["type", "b"])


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
                    "try another backup, one made with --portable, "
                    "or name the Redis that made it in SCORPION_REDIS_SERVER."
                ) from None
            (trial.folder / FILES).rename(redis.folder / FILES)  # refused if a server got there first
    except OSError as error:
        raise StartError(f"{file} cannot be restored into {settings.data_dir} ({error.strerror}).") from None


def _own_redis(settings: Settings) -> EmbeddedRedis:
    if settings.redis_url:
        raise StartError(
            "A Redis URL is set, but this command is for the embedded Redis: unset it, "
            "or use redis-cli --rdb as docs/operating/redis.md describes."
        )
    return EmbeddedRedis.of(settings)


def _lay_out(backup: Path, folder: Path) -> None:
    """Make the backup the base of an append-only file: with that on, Redis ignores a dump.rdb."""
    with backup.open("rb") as source:
        beginning = source.read(16)
    suffix = next((_SUFFIXES[mark] for mark in _SUFFIXES if beginning.startswith(mark)), None)
    if suffix is None:
        raise StartError(f"{backup} is not a backup: give a file that `scorpion backup` wrote.")
    base, later = f"appendonly.aof.1.base.{suffix}", "appendonly.aof.1.incr.aof"
    folder.mkdir(parents=True)
    _copy_whole(backup, folder / base)
    (folder / later).touch()  # Redis forgives a cut in the last file only, so the base must not be the last
    (folder / _MANIFEST).write_text(f"file {base} seq 1 type b\nfile {later} seq 1 type i\n")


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
