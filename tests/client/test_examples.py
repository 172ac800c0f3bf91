"""The examples and the guide's code, run as a reader would."""

import csv
import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import httpx
import pytest

from tests.support.servers import SCORPION, environment, run_scorpion
from tests.web.programs import find_program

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


def guides_code():
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/bots.md").read_text(), re.DOTALL)


def test_the_guides_code_runs(server):
    bot, _, _, own_loop = guides_code()
    assert "resigned" in run(server, sys.executable, "-c", bot + own_loop)


@pytest.mark.slow
def test_the_class_contest_runs(server, tmp_path, monkeypatch):
    bot, before, after, _ = guides_code()
    (tmp_path / "mybot.py").write_text(bot)
    made = run_scorpion("apps", "create", "Class 4B", redis_url=server.redis_url)
    monkeypatch.setenv("CLASS_KEY", json.loads(made.stdout)["key"])

    *students, wall = run(server, sys.executable, "-c", before).splitlines()
    for line in students:
        assert "on the board of Class cup" in run(server, *SCORPION, *line.split()[2:], cwd=tmp_path)
    cup = wall.removeprefix(f"The wall: {server.url}/#board=")
    assert httpx.get(f"{server.url}/v1/tournaments/{cup}/leaderboard").json()["total"] == 2

    printed = run(server, sys.executable, "-c", after, cwd=tmp_path)
    assert len(re.findall(r"^(Ada|Grace) \w+ \d+ of \d+ as the hint$", printed, re.MULTILINE)) == 20
    rows = csv.DictReader((tmp_path / "board.csv").read_text("utf-8-sig").splitlines())
    assert {row["player.external_id"]: row["played"] for row in rows} == {"Ada": "10", "Grace": "10"}


@pytest.mark.slow
def test_the_learner_gains_on_its_untrained_self(server):
    before, after = (
        int(run(server, sys.executable, "examples/learner.py", updates).split()[1])
        for updates in ("0", "100")
    )
    assert after > max(before, 450)  # play at random wins about 360


def test_the_simulators_guide_runs(server, tmp_path):
    guide = (ROOT / "docs/reference/python.md").read_text()
    code, table = (re.search(f"```{kind}\n(.*?)```", guide, re.DOTALL)[1] for kind in ("python", "text"))
    (tmp_path / "guessing.py").write_text(code)
    (tmp_path / "table.txt").write_text(table)
    assert "of 3," in run(server, *SCORPION, "bot", "guessing:choose", "-n", "3", cwd=tmp_path)
    assert f"table.txt\n{run(server, *SCORPION, 'solve', 'table.txt', cwd=tmp_path)}```" in guide


WRONG_TYPES = """
import { Scorpion } from "scorpion-solitaire";

export async function misuse(api: Scorpion, id: string) {
  const history = await api.request("GET", `/v1/games/${id}/history?limit=5`);
  const me = await api.request("GET", "/v1/players/me");
  const picture: string = await api.request("GET", `/v1/games/${id}/board.svg`);
  const made: string = (await api.request("POST", `/v1/games/${id}/copy`, { version: 1 })).id;
  // @ts-expect-error
  history.items[0]?.version.toUpperCase();
  // @ts-expect-error
  me.no_such_field;
  // @ts-expect-error
  api.request("POST", "/v1/games", { variant: "spider" });
  // @ts-expect-error
  (await api.request("GET", "/v1/no/such/route")).items;
  // @ts-expect-error
  (await api.open(id)).addEventListener("end", (event) => event.detail.problem);
  return [me.preferences, picture, made];
}
"""
ELEMENT_TYPES = """
import "scorpion-solitaire/table";

export const score: number | undefined = document.querySelector("scorpion-table")?.play?.game.score;
document.addEventListener("scorpion-end", ({ detail }) => detail.game.score.toFixed());
"""


def test_a_typescript_program_installs_the_packed_client_compiles_strictly_and_plays(server, tmp_path):
    find_program("npm")
    made = shutil.ignore_patterns("node_modules", "dist", "openapi.ts", "*.tgz")
    for source in ("examples/typescript", "service/web"):
        shutil.copytree(ROOT / source, tmp_path / source, ignore=made)
    shutil.copy(ROOT / "openapi.yaml", tmp_path)
    folder = tmp_path / "examples/typescript"
    (folder / "wrong.ts").write_text(WRONG_TYPES)
    run(server, "npm", "run", "setup", cwd=folder)
    output = run(server, "npm", "start", cwd=folder)
    assert re.search(r"Game \S+: (won|lost) after \d+ moves", output)
    assert re.search(r"Place \d+ of \d+", output)

    (folder / "element.ts").write_text(ELEMENT_TYPES)
    run(server, "npx", "tsc", "--noEmit", "--lib", "ES2022,DOM", cwd=folder)
    run(
        server, "node", "--eval", "import('scorpion-solitaire/table')", cwd=folder
    )  # as a site's server would
    package = json.loads((folder / "node_modules/scorpion-solitaire/package.json").read_text())
    assert ("dependencies" in package, package["version"]) == (False, version("scorpion-solitaire"))


def test_the_typescript_example_has_no_casts_and_names_no_registry():
    assert not re.search(r"\b(as|any)\b|@ts-|[\w)\]]!", (ROOT / "examples/typescript/bot.ts").read_text())
    for folder in ("examples/typescript", "service/web"):
        assert '"resolved"' not in (ROOT / folder / "package-lock.json").read_text()
