"""`scorpion bot --offline`, and what it shares with runs over HTTP: choosing deals, batches and --out."""

import csv
import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.rules.variants import Rules
from scorpion.sim import winnable_deals
from scorpion.solver.winnable import difficulty_of
from tests.support.processes import children_of, free_port, wait_until, wait_until_dead
from tests.support.servers import SCORPION, environment, run_scorpion

EXAMPLE = Path(__file__).parents[2] / "examples/sampling_bot.py"
STRATEGIES = """
import os, pathlib, signal, threading
import msgspec
from scorpion.client import Action

def spy(game):
    fields = msgspec.to_builtins(game).items()
    seen = {name: value for name, value in fields if name != "id" and not name.endswith("_at")}
    with open("seen.txt", "a") as file:
        print(seen, file=file)
    detours = {3: Action("undo"), 4: [Action("redo"), Action("undo", steps=2)], 9: Action("restart")}
    first = game.useful_actions[0]
    return detours.get(game.version) or Action(first.type, first.card and first.card.lower())
def cheat(game): return Action("move", "AS", 0)
def misspell(game): return [Action("deal"), Action("move", "1S")]
def crash(game):
    class Unpicklable(Exception): pass
    raise Unpicklable("a bug of mine")
def alarmed(game):
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    return game.useful_actions[0]
def swallow(game):
    try:
        return hang(game)
    except BaseException:
        return None
def die(game): os._exit(7)
def hang(game):
    if int(game.deal.number) > 3:
        pathlib.Path(f"{os.getpid()}.hung").touch()
        threading.Event().wait()
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(STRATEGIES)
    monkeypatch.chdir(tmp_path)


def offline(*arguments):
    return run_scorpion("bot", "--offline", *arguments, url=f"http://127.0.0.1:{free_port()}")


def rows_in(name):
    rows = map(json.loads, Path(name).read_text().splitlines())
    return sorted(rows, key=lambda row: (int(row["deal"]), row["strategy"]))


@pytest.mark.parametrize(
    "options", [["--winnable"], ["--variant", "Wasp", "--reserve", "open", "--completed-runs", "clear"]]
)
def test_each_deal_ends_as_it_does_over_http(options, server):
    arguments = ["greedy", "random", "hints", "-n", 4, "--first-deal", "#ms20", *options]
    here = offline(*arguments, "-j", 2, "--out", "offline.jsonl")
    there = run_scorpion("bot", *arguments, "--out", "http.jsonl", url=server.url)
    assert here.stdout == there.stdout
    assert here.stdout.count("greedy minus ") == 2
    assert rows_in("offline.jsonl") == rows_in("http.jsonl")
    assert [row["assisted"] for row in rows_in("offline.jsonl")] == [False, True, False] * 4


def test_a_strategy_sees_just_what_it_sees_over_http(server):
    arguments = ["mine:spy", "-n", 2, "-j", 1, "--first-deal", 5]
    assert offline(*arguments).returncode == 0
    here = Path("seen.txt").rename("offline.txt").read_text()
    run_scorpion("bot", *arguments, url=server.url)
    assert here == Path("seen.txt").read_text()
    assert "'restarts': 1" in here


@pytest.mark.parametrize(
    ("strategy", "code"), [("cheat", "409 illegal_move"), ("misspell", "422 invalid_request")]
)
def test_an_action_is_refused_as_it_is_over_http(strategy, code, server):
    here = offline(f"mine:{strategy}", "-n", 1)
    there = run_scorpion("bot", f"mine:{strategy}", "-n", 1, url=server.url)
    assert here.stderr.splitlines()[1] == there.stderr.splitlines()[1]
    assert code in here.stderr


def test_one_level_is_its_first_deals_in_order():
    run = offline("-n", 6, "-j", 3, "--difficulty", "Hard", "--out", "hard.jsonl")
    numbers = [int(row["deal"]) for row in rows_in("hard.jsonl")]
    graded = range(1, numbers[-1] + 1)
    assert numbers == [number for number in graded if difficulty_of(Rules(), numbered_deck(number)) == "hard"]
    assert "3 of 6 deals (50%)" in run.stderr  # though it is no terminal
    assert len(numbers) == 6


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_run_resumes_from_its_rows(name):
    arguments = ["greedy", "random", "-n", 6, "-j", 1, "--variant", "wasp", "--out", name]
    whole, content = offline(*arguments), Path(name).read_text()
    marked = re.sub(r"\bstuck", "resigned", content, count=1)  # to show that this row is not played again
    Path(name).write_text(torn := marked[: len(marked) // 2 - 3])
    resumed = offline(*arguments)
    assert f"row was removed from {name}: {torn.splitlines()[-1]!r}" in resumed.stderr
    assert Path(name).read_text() == marked
    assert resumed.stdout.replace("; resigned 1", "") == whole.stdout != resumed.stdout
    if name.endswith(".csv"):
        assert [row["deal"] for row in csv.DictReader(content.splitlines())] == sorted("123456" * 2)


@pytest.mark.parametrize(
    ("strategy", "told"),
    [
        ("mine:crash", "Unpicklable: a bug of mine\nIt happened on deal "),
        ("mine:die", "ended with status 7 on deal "),
        ("mine:absent", "no function 'absent'"),
    ],
)
def test_a_failure_in_another_process_is_told(strategy, told):
    run = offline(strategy, "-j", 2)
    assert run.returncode in (1, 2)
    assert told in run.stderr


def test_a_strategy_may_use_signals_with_any_number_of_jobs():
    alone, together = (offline("mine:alarmed", "-n", 2, "-j", jobs) for jobs in (1, 2))
    assert (alone.returncode, alone.stdout) == (0, together.stdout)


def write_versions(bot, helper="helper.py"):
    for folder, choice in {"v1": "game.useful_actions[0]", "v2": "None"}.items():
        Path(folder, helper).parent.mkdir(parents=True)
        Path(folder, helper).write_text(f"def pick(game): return {choice}")
        Path(folder, "bot.py").write_text(bot)


ADDS_ITS_LIB = "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).parent / 'lib'))\n"


@pytest.mark.parametrize(
    ("imports", "helper", "name", "jobs"),
    [
        ("from helper", "helper.py", "{}/bot.py:choose", 1),
        ("from tools.helper", "tools/helper.py", "{}/bot.py:choose", 2),
        (ADDS_ITS_LIB + "from helper", "lib/helper.py", "{}/bot.py:choose", 1),
        (ADDS_ITS_LIB + "from helper", "lib/helper.py", "{}.bot:choose", 1),
        (ADDS_ITS_LIB + "import helper\nsys.path.pop()\nfrom helper", "lib/helper.py", "{}/bot.py:choose", 1),
        ("from common", "helper.py", "{}/bot.py:choose", 1),
        ("import os\nos.chdir(os.path.dirname(__file__))\nfrom helper", "helper.py", "{}/bot.py:choose", 1),
    ],
    ids=["module", "package", "own path", "dotted", "passing path", "through a shared one", "own directory"],
)
def test_strategies_in_two_folders_each_get_their_own_modules(imports, helper, name, jobs, monkeypatch):
    Path("common.py").write_text("from helper import pick")
    monkeypatch.setenv("PYTHONPATH", os.getcwd())
    write_versions(f"{imports} import pick as choose\nfrom yaml import safe_load", helper)
    names = list(map(name.format, ("v1", "v2")))
    for folder in ("v1", "v2"):
        Path(folder, "yaml").mkdir()  # a plain folder hides no installed package
    together = offline(*names, "-n", 3, "-j", jobs).stdout.splitlines()
    assert together[:2] == [offline(name, "-n", 3).stdout.strip() for name in names]
    assert ["resigned 3" in line for line in together[:2]] == [False, True]


def test_a_strategy_that_lacks_a_module_does_not_get_its_rivals():
    write_versions("from helper import pick as choose")
    Path("v2/helper.py").unlink()
    assert "No module named 'helper'" in offline("v1/bot.py:choose", "v2/bot.py:choose").stderr


def test_a_later_import_that_could_mean_either_folders_module_is_refused():
    write_versions("def choose(game):\n import helper\n return helper.pick(game)")
    run = offline("v1/bot.py:choose", "v2/bot.py:choose")
    assert (run.returncode, run.stdout) == (2, "")
    assert "The module 'helper' is imported during play" in run.stderr


@pytest.mark.parametrize(
    "bot",
    [
        "import sys; sys.path.insert(0, __name__[:2]); import helper\nchoose = helper.pick",
        "def choose(game): import sys; sys.path.insert(0, __name__[:2]); import helper",
        "def choose(game): import sys; sys.path.append(__name__[:2]); import helper",
    ],
    ids=["on import", "during play", "appended during play"],
)
def test_a_module_that_a_changed_path_would_make_another_is_refused(bot):
    write_versions(bot)
    Path("helper.py").write_text(Path("v1/helper.py").read_text())
    Path("v1/helper.py").unlink()
    run = offline("v1.bot:choose", "v2.bot:choose", "-j", 1)
    assert (run.returncode, run.stdout) == (2, "")
    assert "The module 'helper' could be" in run.stderr


def test_strategies_in_one_folder_share_its_modules():
    Path("helper.py").write_text("print('loaded')\nclass Plan: ...")
    for name in ("one", "two"):
        Path(f"{name}.py").write_text(
            "import pickle, helper\ndef choose(game): import helper, colorsys; pickle.dumps(helper.Plan())"
        )
    run = offline("one:choose", "two.py:choose", "-n", 2, "-j", 1)
    assert (run.returncode, run.stdout.count("loaded")) == (0, 1), run.stderr


def test_the_deals_that_it_plays_are_the_simulators():
    offline(
        "-n", 3, "--first-deal", "1234-5678-9012", "--difficulty", "easy", "--variant", "wasp", "-o", "rows"
    )
    assert [int(row["deal"]) for row in rows_in("rows")] == winnable_deals(
        3, 123456789012, "easy", variant="wasp"
    )
    assert "reads as a range" in offline("--first-deal", "1000-2000").stderr


@pytest.mark.parametrize("strategy", ["mine:hang", "mine:swallow"])
def test_a_run_of_one_job_is_interrupted_with_its_results(strategy, tmp_path):
    command = [*SCORPION, "bot", strategy, "--offline", "-j", "1", "-o", "rows"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: list(tmp_path.glob("*.hung")))
            process.terminate()
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, len(rows_in("rows"))) == (130, 3)
    assert output.startswith(f"{strategy}: won 0 of 3")


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_its_rows_and_leaves_no_process(ending, tmp_path):
    command = [*SCORPION, "bot", "mine:hang", "--offline", "-j", "2", "--out", "rows.jsonl"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: len(list(tmp_path.glob("*.hung"))) == 2)
            workers = list(children_of(process.pid))
            process.send_signal(ending)
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    wait_until_dead(workers)
    assert len(workers) == 2
    assert [row["deal"] for row in rows_in("rows.jsonl")] == ["1", "2", "3"]
    assert ending == signal.SIGKILL or (process.returncode, output[:21]) == (130, "mine:hang: won 0 of 3")


def test_the_example_bot_is_short_and_wins_what_greedy_play_loses():
    assert len(EXAMPLE.read_text().splitlines()) < 60
    offline(f"{EXAMPLE}:choose", "greedy", "-n", 4, "--difficulty", "medium", "--out", "rows.jsonl")
    winners = [row["strategy"] for row in rows_in("rows.jsonl") if row["won"]]
    assert winners.count(f"{EXAMPLE}:choose") > winners.count("greedy")
