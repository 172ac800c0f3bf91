"""Finding a Redis server to run: the one named, one on PATH, or conda-forge's Valkey."""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from scorpion.runtime.errors import StartError
from scorpion.runtime.locks import locked
from scorpion.store.redis.health import OLDEST_VERSION

# One major version, so that a cleared cache never brings a server that cannot read the backups.
_PACKAGE = "valkey-server >=9.0,<10"
_WAYS_OUT = "install redis-server 7.0 or later, or pass --redis-url"


def find_program(named: str | None = None) -> Path:
    if named:
        if program := _usable(named):
            return program
        raise StartError(
            f"SCORPION_REDIS_SERVER is {named!r}, but it must be a redis-server 7.0 or later, "
            "or a valkey-server."
        )
    return _usable("redis-server") or _usable("valkey-server") or _from_cache()


def _usable(name: str | Path) -> Path | None:
    program = shutil.which(name)
    if not program:
        return None
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(rb" v=(\d+)\.(\d+)", banner)
    recent = version and (int(version[1]), int(version[2])) >= OLDEST_VERSION
    return Path(program).absolute() if recent else None


def _from_cache() -> Path:
    cache = platformdirs.user_cache_path("scorpion")
    prefix = cache / "valkey"
    program = prefix / "bin" / "valkey-server"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with locked(cache / "valkey.lock"):
            if not _usable(program):
                shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted download left
                _download(prefix, cache / "downloads")
    except OSError as error:
        raise StartError(
            f"No Redis was found, and the cache folder {cache} cannot be used ({error.strerror}): "
            f"{_WAYS_OUT}."
        ) from None
    if not _usable(program):
        raise StartError(f"No Redis was found, and {program} does not run on this machine: {_WAYS_OUT}.")
    return program


def _download(prefix: Path, downloads: Path) -> None:
    try:
        import rattler
    except ImportError:
        raise StartError(
            f"No Redis was found: reinstall Scorpion with its [embedded] extra, {_WAYS_OUT}."
        ) from None

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [_PACKAGE],
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)

    print(f"No Redis is installed: fetching Valkey from conda-forge into {prefix}", file=sys.stderr)
    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class
        cause = str(error).strip().partition("\n")[0]
        raise StartError(
            f"No Redis was found, and fetching one failed ({cause}): check the network, {_WAYS_OUT}."
        ) from None
    finally:
        shutil.rmtree(downloads, ignore_errors=True)
