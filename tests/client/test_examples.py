"""The examples and the guide's code, run as a reader would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import SCORPION, environment

ROOT = Path(__file__).parents[2]


def run(server, *command, cwd=ROOT):
    done = subprocess.run(
        command, cwd=cwd, env=environment(url=server.url), capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_python_bot_takes_15_lines_and_finishes_its_games(server):
    assert len((ROOT / "examples/bot.py").read_text().splitlines()) <= 15
    output = run(server, sys.executable, "examples/bot.py")
    assert len(re.findall(r"Deal \d+: (?:won|lost) with \d+ points", output)) == 20


def test_the_guides_code_runs(server):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/bots.md").read_text(), re.DOTALL)
    assert "resigned" in run(server, sys.executable, "-c", "\n".join(blocks))


def test_the_simulators_guide_runs(server, tmp_path):
    guide = (ROOT / "docs/reference/python.md").read_text()
    code, table = (re.search(f"```{kind}\n(.*?)```", guide, re.DOTALL)[1] for kind in ("python", "text"))
    (tmp_path / "guessing.py").write_text(code)
    (tmp_path / "table.txt").write_text(table)
    assert "of 3," in run(server, *SCORPION, "bot", "guessing:choose", "-n", "3", cwd=tmp_path)
    assert f"table.txt\n{run(server, *SCORPION, 'solve', 'table.txt', cwd=tmp_path)}```" in guide


def test_a_generated_typescript_client_compiles_strictly_and_plays(server, tmp_path):
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("node and npm are not installed")
    folder = tmp_path / "examples/typescript"
    built = shutil.ignore_patterns("node_modules", "generated", "dist")
    shutil.copytree(ROOT / "examples/typescript", folder, ignore=built)
    shutil.copy(ROOT / "openapi.yaml", tmp_path)
    run(server, "npm", "ci", "--prefer-offline", "--no-audit", "--no-fund", cwd=folder)
    run(server, "npm", "run", "build", cwd=folder)
    output = run(server, "npm", "start", cwd=folder)
    assert re.search(r"Game \S+: (won|lost) after [1-9]\d* moves", output)
    assert re.search(r"Place \d+ of \d+", output)


def test_the_typescript_example_has_no_casts_and_names_no_registry():
    assert not re.search(r"\b(as|any)\b|@ts-|[\w)\]]!", (ROOT / "examples/typescript/bot.ts").read_text())
    assert '"resolved"' not in (ROOT / "examples/typescript/package-lock.json").read_text()
