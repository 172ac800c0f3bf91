"""Installed outside the checkout, on a machine with no Redis, it serves a game."""

import os
import re
import subprocess
import sys
from pathlib import Path

from scorpion.runtime.cli import main
from tests.runtime.players import played_game, visit
from tests.support.servers import Server

ROOT = Path(__file__).parents[2]
NO_REDIS = ["env", "-u", "SCORPION_REDIS_SERVER", "-u", "XDG_CACHE_HOME"]


def assert_serves(folder, command):
    with Server(folder, command=command) as server, visit(server.url) as http:
        assert played_game(server.url)["version"] == 1
        for page in ("/", "/sdk/table.js", "/docs", "/openapi.json"):
            assert http.get(page, follow_redirects=True).status_code == 200
    return server.output()


def test_the_last_commits_wheel_installs_with_the_pinned_versions_and_serves(tmp_path):
    uv, programs = Path(sys.executable).with_name("uv"), tmp_path / "venv" / "bin"
    subprocess.run(["git", "clone", "--quiet", ROOT, tmp_path / "source"], check=True)
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, tmp_path / "source"], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, programs.parent], check=True)
    install = [uv, "pip", "install", "--python", programs / "python", "-c", ROOT / "constraints.txt"]
    subprocess.run([*install, f"{wheel}[embedded]"], check=True)
    subprocess.run([programs / "python", "-c", "import scorpion.solver._compiled"], cwd=tmp_path, check=True)
    subprocess.run([programs / "scorpion", "--help"], check=True)
    for command in main.list_commands(None):  # each imports what it needs
        subprocess.run([programs / "scorpion", command, "--help"], check=True)

    output = assert_serves(tmp_path, [*NO_REDIS, f"HOME={tmp_path}", f"PATH={programs}", "scorpion", "serve"])
    assert "fetching Valkey from conda-forge" in output


def test_the_manuals_one_line_serves_from_a_git_url(tmp_path):
    (line,) = re.findall(r"^uvx .*", (ROOT / "docs/operating/running.md").read_text("utf-8"), re.MULTILINE)
    path = f"PATH={Path(sys.executable).parent}:{os.environ['PATH']}"
    variables = [f"HOME={tmp_path}", path, f"REPOSITORY={ROOT.as_uri()}"]
    assert "Built scorpion-solitaire" in assert_serves(
        tmp_path, [*NO_REDIS, *variables, "sh", "-c", f"exec {line}"]
    )
