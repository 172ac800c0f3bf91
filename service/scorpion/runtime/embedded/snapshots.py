"""Copying a data folder's games to a file, and back."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from scorpion.runtime.embedded.server import FILES, MANIFEST, EmbeddedRedis, RedisExitedError
from scorpion.runtime.errors import StartError
from scorpion.runtime.locks import locked
from scorpion.runtime.settings import Settings
from scorpion.store.redis import admin

# A portable backup begins and ends with an ECHO, which any Redis passes over. The last holds a checksum.
_ECHO = b"*2\r\n$4\r\nECHO\r\n$64\r\n%-64s\r\n"
_HEADER = _ECHO % b"Scorpion backup. It ends with the SHA-256 of all before that."
_UNSEALED = b"*2\r\n$6\r\nSELECT"  # how one from 1.1.0 or earlier begins
_SUFFIXES = {b"REDIS": "rdb", b"VALKEY": "rdb", _HEADER: "aof", _UNSEALED: "aof"}  # by how a backup begins


def save_backup(settings: Settings, file: Path, *, portable: bool = False) -> None:
    """Write the games of one instant. A server may be running.

    A snapshot loads only in its maker's line of Redis. A portable backup is plain commands, and loads in any.
    """
    redis = _own_redis(settings)
    redis.insist_on_games()
    with redis, locked(redis.backup_lock):
        snapshot = redis.folder / "dump.rdb"
        save = admin.rewrite_append_only_file if portable else admin.save_snapshot
        if not save(redis.url):
            raise StartError(f"Redis could not write in {redis.folder}: check that its disk has room.")
        try:
            _write_whole(_sealed(_pieces(redis.base_file())) if portable else _pieces(snapshot), file)
        except OSError as error:
            raise StartError(f"{file} cannot be written ({error.strerror}): choose another.") from None
        finally:
            snapshot.unlink(missing_ok=True)


def _sealed(commands: Iterable[bytes]) -> Iterator[bytes]:
    """A snapshot has a checksum of its own. Commands would load even if some were cut off or changed."""
    digest = hashlib.sha256()
    for piece in chain([_HEADER], commands):
        digest.update(piece)
        yield piece
    yield _ECHO % digest.hexdigest().encode()


def _is_intact(backup: Path) -> bool:
    digest, last = hashlib.sha256(), b""
    for piece in _pieces(backup):
        last += piece
        digest.update(last[: -len(_HEADER)])
        last = last[-len(_HEADER) :]
    return last == _ECHO % digest.hexdigest().encode()


def restore_backup(settings: Settings, file: Path) -> bool:
    """Fill a data folder that holds nothing yet. It is left as it was unless the whole backup loads.

    Says whether the backup had a checksum.
    """
    redis = _own_redis(settings)
    if (redis.folder / FILES).exists():
        raise StartError(
            f"{settings.data_dir} holds data already: move it away, or choose another --data-dir."
        )
    try:
        redis.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=settings.data_dir) as scratch:
            trial = EmbeddedRedis(Path(scratch), settings.redis_server)
            beginning = _lay_out(file, trial.folder / FILES)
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
    return beginning != _UNSEALED


def _own_redis(settings: Settings) -> EmbeddedRedis:
    if settings.redis_url:
        raise StartError(
            "A Redis URL is set, but this command is for the embedded Redis: unset it, "
            "or use redis-cli --rdb as docs/operating/redis.md describes."
        )
    return EmbeddedRedis.of(settings)


def _lay_out(backup: Path, folder: Path) -> bytes:
    """Make the backup the base of an append-only file: with that on, Redis ignores a dump.rdb.

    Says how it begins.
    """
    first = next(_pieces(backup), b"")
    beginning = next(filter(first.startswith, _SUFFIXES), None)
    if beginning is None:
        raise StartError(f"{backup} is not a backup: give a file that `scorpion backup` wrote.")
    if beginning == _HEADER and not _is_intact(backup):
        raise StartError(f"{backup} is damaged or cut short, as its checksum shows: try another copy.")
    base, later = f"appendonly.aof.1.base.{_SUFFIXES[beginning]}", "appendonly.aof.1.incr.aof"
    folder.mkdir(parents=True)
    _write_whole(_pieces(backup), folder / base)
    (folder / later).touch()  # Redis forgives a cut in the last file only, so the base must not be the last
    (folder / MANIFEST).write_text(f"file {base} seq 1 type b\nfile {later} seq 1 type i\n")
    return beginning


def _pieces(file: Path) -> Iterator[bytes]:
    with file.open("rb") as source:
        yield from iter(partial(source.read, 2**20), b"")


def _write_whole(pieces: Iterable[bytes], target: Path) -> None:
    """All or nothing, and readable by its owner alone: it holds hidden cards."""
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with open(descriptor, "wb") as copy:
            copy.writelines(pieces)
            copy.flush()
            os.fsync(descriptor)
        os.replace(draft, target)
    finally:
        Path(draft).unlink(missing_ok=True)
