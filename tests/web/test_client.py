"""The tests of JavaScript that need no browser, which are in service/web/tests."""

import subprocess
from pathlib import Path

import pytest

from tests.support.servers import environment
from tests.web.programs import find_program

FOLDER = Path(__file__).parents[2] / "service/web/tests"


@pytest.fixture(scope="module", autouse=True)
def _esbuild():
    if not (FOLDER.parent / "node_modules/esbuild").exists():
        subprocess.run([find_program("npm"), "ci", "--silent"], cwd=FOLDER.parent, check=True, timeout=600)


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.test.js")))
def test_in_node(server, name):
    command = [find_program("node"), "--test-reporter=spec", FOLDER / name]
    done = subprocess.run(
        command, env=environment(url=server.url), capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
