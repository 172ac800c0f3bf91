"""`scorpion bot --offline`, and what it shares with runs over HTTP: choosing deals, batches and --out."""

import csv
import json
import re
import signal
import subprocess
from pathlib import Path

import pytest

from scorpion.rules.deals import numbered_deck
from scorpion.rules.variants import Rules
from scorpion.sim import winnable_deals
from tests.solver.games import difficulty_of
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
    Path(name).write_text("".join(marked.splitlines(keepends=True)[:7]))
    resumed = offline(*arguments)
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
    ("bot", "helper", "name"),
    [
        ("from helper import pick as choose", "helper.py", "{}/bot.py:choose"),
        ("from tools.helper import pick as choose", "tools/helper.py", "{}/bot.py:choose"),
        (ADDS_ITS_LIB + "from helper import pick as choose", "lib/helper.py", "{}.bot:choose"),
        (
            ADDS_ITS_LIB + "from helper import pick as choose\nsys.path.pop()",
            "lib/helper.py",
            "{}/bot.py:choose",
        ),
        ("def choose(game): import helper", "helper.py", "{}/bot.py:choose"),
        (
            "def choose(game): import sys; sys.path.append(__name__[:2]); import helper",
            "helper.py",
            "{}.bot:choose",
        ),
    ],
    ids=["module", "package", "own path", "passing path", "during play", "path during play"],
)
def test_a_module_that_could_be_either_strategys_is_refused_by_name(bot, helper, name):
    write_versions(bot, helper)
    run = offline(name.format("v1"), name.format("v2"), "-j", 1)
    assert (run.returncode, run.stdout) == (2, "")
    assert re.search("The module '(helper|tools)' could be .*v1.* or .*v2", run.stderr)


def test_two_versions_of_one_file_are_compared_if_nothing_that_they_import_clashes():
    write_versions("", "unused.py")
    for folder in ("v1", "v2"):
        Path(folder, "bot.py").write_text("import yaml\n" + Path(folder, "unused.py").read_text())
        Path(folder, "yaml").mkdir()  # a plain folder hides no installed package
    results = offline("v1/bot.py:pick", "v2/bot.py:pick", "-n", 3, "-j", 2).stdout.splitlines()
    assert ["resigned 3" in line for line in results[:2]] == [False, True]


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
