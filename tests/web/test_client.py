"""The JavaScript client's tests, which are in service/web/tests."""

import subprocess
from pathlib import Path

import pytest

from tests.support.servers import environment
from tests.web.programs import find_program

FOLDER = Path(__file__).parents[2] / "service/web/tests"


@pytest.mark.parametrize("name", ["play", "playthroughs", "properties", "request"])
def test_in_node(server, name):
    command = [find_program("node"), "--test-reporter=spec", FOLDER / f"{name}.test.js"]
    done = subprocess.run(
        command, env=environment(url=server.url), capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
