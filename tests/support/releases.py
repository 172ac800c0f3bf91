"""Released commits, installed from git history so that they can run beside today's code."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from tests.support.servers import Server

ROOT = Path(__file__).parents[2]

# One commit for each release, oldest first. Add to it, and never take one away. Each needs a filling in
# tests/compatibility/conftest.py, and its heading in CHANGELOG.md.
RELEASES = ["c3a99e5", "84fc622", "8df7082"]


class Code(NamedTuple):
    """A version of the package. Every version runs on the dependencies that are installed today."""

    folder: Path  # holds the `scorpion` package

    def python(self, *arguments, **variables):
        """A command line on which `import scorpion` finds this version."""
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, [str(self.folder), os.getenv("PYTHONPATH")]))
        settings = [f"{name}={value}" for name, value in variables.items()]
        return ["env", *settings, sys.executable, "-P", *map(str, arguments)]

    def run(self, *arguments, **variables):
        """What Python prints when it is given these arguments. It must succeed."""
        done = subprocess.run(
            self.python(*arguments, **variables), capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def server(self, folder, **settings):
        return Server(folder, command=self.python("-m", "scorpion", "serve"), **settings)


TODAY = Code(ROOT / "service")


def install(commit):
    """Compiling its solver is slow, so the install is kept in the user's cache folder."""
    cache = platformdirs.user_cache_path("scorpion-releases", ensure_exists=True)
    code = Code(cache / f"{commit}-{sys.implementation.cache_tag}")
    if not code.folder.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            source, installed = Path(scratch, "source"), Path(scratch, "installed")
            _export(commit, source)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
            subprocess.run([*pip, "--no-build-isolation", "--target", installed, source], check=True)
            with suppress(OSError):  # another run got there first
                installed.rename(code.folder)
    # Otherwise today's code would be compared with itself.
    assert code.run("-c", "import scorpion; print(scorpion.__file__)").startswith(str(code.folder))
    return code


def _export(commit, folder):
    archive = subprocess.run(["git", "-C", ROOT, "archive", commit], capture_output=True)
    assert archive.returncode == 0, f"{commit} is not in this clone's history: try `git fetch --unshallow`."
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
