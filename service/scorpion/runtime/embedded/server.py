"""The Redis of a data folder, shared by every command that uses the folder.

The first to arrive starts it and the last to leave stops it. Three locks keep that straight:
`door` is held while arriving or leaving, `users` is shared by all who are inside, and `running`
is held by the Redis process itself, so that two of them never write the same files.
"""

import hashlib
import os
import shutil
import stat
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Self
from urllib.parse import quote

from scorpion.runtime.embedded.program import find_program
from scorpion.runtime.errors import StartError, how_it_ended
from scorpion.runtime.locks import is_locked, locked, try_lock
from scorpion.runtime.machine import default_megabytes
from scorpion.runtime.settings import Settings
from scorpion.store.redis import admin

FILES = "appendonlydir"  # all that Redis keeps
MANIFEST = "appendonly.aof.manifest"

_LONGEST_SOCKET_PATH = 100  # bytes: the kernel's limit is 104 on macOS and 108 on Linux
_PATIENCE_SECONDS = 30
_POLL_SECONDS = 0.02
_FULL_DISK = 2**18  # bytes free
_CONFIG = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    # Plain commands load in any Redis or Valkey; a snapshot loads only in its maker's line.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "loglevel": "warning",  # the log is never cut
    "maxmemory-policy": "noeviction",
}


class RedisExitedError(StartError):
    """Redis ran, and gave up before it was ready."""


class EmbeddedRedis:
    """A context manager: inside it, a durable Redis answers at `url`."""

    def __init__(self, data_dir: Path, program: str | None = None, max_megabytes: int = 0) -> None:
        self.folder = data_dir.resolve() / "redis"
        self.socket = _socket_for(self.folder)
        self.url = "unix://" + quote(str(self.socket))
        self._log = self.folder / "redis.log"
        self._door, self._users, self._running, self.backup_lock = (
            self.folder / f"{name}.lock" for name in ("door", "users", "running", "backup")
        )
        self._program, self.max_megabytes = program, max_megabytes
        self._child: subprocess.Popen[bytes] | None = None
        self._presence = ExitStack()

    @classmethod
    def of(cls, settings: Settings) -> Self:
        if settings.redis_wait_replicas:
            raise StartError(
                "SCORPION_REDIS_WAIT_REPLICAS is set, but the embedded Redis has no replica: "
                "unset it, or give a Redis URL."
            )
        megabytes = settings.redis_max_megabytes
        if megabytes is None:
            megabytes = default_megabytes(settings.workers)
        return cls(settings.data_dir, settings.redis_server, megabytes)

    def insist_on_games(self) -> None:
        """For commands that a mistyped folder would send to a new, empty store."""
        if not (self.folder / FILES).is_dir():
            raise StartError(
                f"{self.folder.parent} holds no games: name the server's folder with --data-dir."
            )

    def base_file(self) -> Path:
        """All that Redis held at the last rewrite of its append-only file, as plain commands."""
        entries = (line.split() for line in (self.folder / FILES / MANIFEST).read_text().splitlines())
        return next(self.folder / FILES / words[1] for words in entries if words[4:6] == ["type", "b"])

    def mode(self) -> dict[str, str]:
        return admin.READ_ONLY if shutil.disk_usage(self.folder).free < _FULL_DISK else admin.WRITABLE

    def __enter__(self) -> Self:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with locked(self._door):
                self._presence.enter_context(locked(self._users, shared=True))
            try:
                self.revive()
                self._wait_until_ready()
            except BaseException:
                self.__exit__()
                raise
        except OSError as error:
            raise unusable_folder(self.folder.parent, error) from None
        return self

    def __exit__(self, *_: object) -> None:
        if not self.folder.is_dir():  # deleted under us, and the locks with it
            self._presence.close()
            self._stop()
            return
        with locked(self._door):
            self._presence.close()
            if not is_locked(self._users):
                self._stop()

    def revive(self) -> str | None:
        """Start Redis unless it runs, without waiting for it to load. If it had to, says why Redis ended."""
        if self._child and self._child.poll() is None:
            return None
        with locked(self._door):
            running = try_lock(self._running)
            if running is None:
                return None
            with running:
                why = self._why_it_ended()
                self._spawn(running)
        return why

    def _why_it_ended(self) -> str:
        if self.mode() == admin.READ_ONLY:  # then it could not write its log either
            return "its disk is full"
        if self._child and (status := self._child.returncode) < 0:
            return how_it_ended(status)
        lines = self._log.read_text(errors="replace").splitlines() if self._log.exists() else []
        return " ".join(line.partition(" # ")[2] or line for line in lines[-2:]) or "it left no word"

    def _spawn(self, running: IO[str]) -> None:
        program = find_program(self._program)
        _make_private(self.socket.parent)
        config = (
            _CONFIG | self.mode() | {"unixsocket": str(self.socket), "maxmemory": f"{self.max_megabytes}mb"}
        )
        with self._log.open("a") as log:
            self._child = subprocess.Popen(
                [program, *(word for name, value in config.items() for word in (f"--{name}", value))],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[running.fileno()],
                start_new_session=True,  # out of Ctrl-C's reach: it must outlast requests in flight
            )

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (state := admin.state_of(self.url)) != "ready":
            if state == "loading":
                deadline = time.monotonic() + _PATIENCE_SECONDS
            elif self._child and self._child.poll() is not None:
                raise RedisExitedError(
                    f"The embedded Redis did not start ({self._why_it_ended()}): see {self._log}."
                )
            elif time.monotonic() > deadline:
                raise StartError(
                    f"The Redis of {self.folder} runs but does not answer: end that process and try again."
                )
            else:
                self.revive()  # the one that we found may have been on its way out
            time.sleep(_POLL_SECONDS)

    def _stop(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        if self._child and self._child.poll() is None:
            self._child.terminate()
            try:
                self._child.wait(_PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                self._child.kill()  # every acknowledged write is on disk already
                self._child.wait()
        else:
            admin.shut_down(self.url)
            while self.folder.is_dir() and is_locked(self._running) and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)


def unusable_folder(data_dir: Path, error: OSError) -> StartError:
    return StartError(
        f"The data folder {data_dir} cannot be used ({error.strerror}): choose another with --data-dir."
    )


def _socket_for(folder: Path) -> Path:
    socket = folder / "redis.sock"
    if len(bytes(socket)) <= _LONGEST_SOCKET_PATH:
        return socket
    # Not $TMPDIR: every command must arrive at the same path, whatever its environment.
    return Path(f"/tmp/scorpion-{os.getuid()}") / f"{hashlib.sha256(bytes(folder)).hexdigest()[:24]}.sock"


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode):
        raise StartError(f"{folder} belongs to another user: run as that user, or choose another --data-dir.")
    folder.chmod(0o700)
