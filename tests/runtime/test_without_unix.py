"""The bot kit with the Unix-only modules hidden, as on Windows. Real Windows is not tried."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.servers import SCORPION, environment

# Every Python process loads this, so those that `scorpion bot` starts lack the same.
SITECUSTOMIZE = """
import os, signal, sys

sys.modules.update(dict.fromkeys(["fcntl", "grp", "gunicorn", "pty", "pwd", "resource", "termios", "tty"]))
for name in ("fork", "getuid", "sched_getaffinity", "setpriority"):
    delattr(os, name)
for name in ("SIGALRM", "SIGHUP", "SIGUSR1", "alarm"):
    delattr(signal, name)
"""
LIBRARIES = """
import gymnasium, scorpion.client, scorpion.gym, scorpion.sim

gymnasium.make("Scorpion-v0").reset()
print(scorpion.gym.ScorpionVectorEnv(2, deals=scorpion.sim.winnable_deals(2)).reset()[1]["deal"])
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE)
    (tmp_path / "mine.py").write_text(
        "from scorpion.client import Action\nwrong = lambda game: Action('redo')"
    )

    def run(*command, status=0):
        hidden = environment() | {"PYTHONPATH": os.fspath(tmp_path)}
        done = subprocess.run(command, env=hidden, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_libraries_and_the_commands_that_need_no_server_run(run, server):
    assert run(sys.executable, "-c", LIBRARIES) == "[ 5 37]\n"
    assert "Play games with a strategy" in run(*SCORPION, "--help")
    assert run(*SCORPION, "solve", "5").startswith("5 winnable")
    for where in (["--offline", "-j1"], ["--offline", "-j2", "-o", "rows.csv"], ["--url", server.url]):
        assert "hints: won 1 of 2" in run(*SCORPION, "bot", "hints", "--winnable", "-n2", *where)
    assert "409 nothing_to_redo" in run(*SCORPION, "bot", "mine:wrong", "--offline", "-j1", status=1)


@pytest.mark.parametrize(
    "command", [["serve", "--port", "0"], ["apps", "create", "Class"], ["check", "--help"]]
)
def test_the_servers_commands_say_what_they_need(run, command):
    assert "use WSL or Docker" in run(*SCORPION, *command, status=1)


def test_gunicorn_is_not_installed_on_windows():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (gunicorn,) = (it for it in map(Requirement, project["dependencies"]) if it.name == "gunicorn")
    assert [gunicorn.marker.evaluate({"sys_platform": it}) for it in ("win32", "linux")] == [False, True]
