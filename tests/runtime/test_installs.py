"""Installed outside the checkout, on a machine with no Redis, it serves a game."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.runtime.players import played_game, visit
from tests.support.servers import Server

ROOT = Path(__file__).parents[2]


def wheel(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "source"], check=True)
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, folder / "source"], check=True)
    shutil.rmtree(folder / "source")
    (built,) = folder.glob("*.whl")
    return f"{built}[embedded]"


def git_url(_folder):
    # Older pips refuse a URL without a host.
    return f"scorpion-solitaire[embedded] @ git+{ROOT.as_uri().replace('://', '://localhost')}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_last_commit_installs_and_serves(tmp_path, source):
    programs = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    install = [programs / "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt"]
    subprocess.run([*install, source(tmp_path)], check=True)
    subprocess.run([programs / "python", "-c", "import scorpion.solver._compiled"], cwd=tmp_path, check=True)
    subprocess.run([programs / "scorpion", "--help"], check=True)  # imports every command

    unset = ["-u", "SCORPION_REDIS_SERVER", "-u", "XDG_CACHE_HOME"]
    bare_machine = ["env", *unset, f"HOME={tmp_path}", f"PATH={programs}"]
    with Server(tmp_path, command=[*bare_machine, "scorpion", "serve"]) as server, visit(server.url) as http:
        assert played_game(server.url)["version"] == 1
        for page in ("/", "/sdk/table.js", "/docs", "/openapi.json"):
            assert http.get(page, follow_redirects=True).status_code == 200
    assert "fetching Valkey from conda-forge" in server.output()
