import csv
import re
import signal
import subprocess
from itertools import pairwise

import pytest

from scorpion.client import Client
from scorpion.sim import Position
from tests.support.processes import free_port, wait_until
from tests.support.servers import SCORPION, environment, run_scorpion

STRATEGIES = """
import pathlib, threading
from scorpion.client import Action
from scorpion.sim import Position

def solved(game): return Position.deal(game.deal.number).solve().actions
def give_up(game): return None
def crash(game): raise RuntimeError("a bug of mine")
def idle(game): return game.legal_moves[-1] if game.legal_moves else Action("deal")
def hang(game):
    pathlib.Path(__file__).with_name(game.id + ".hung").touch()
    threading.Event().wait()
"""


@pytest.fixture
def bot(server, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(STRATEGIES)
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **settings: run_scorpion("bot", *arguments, **{"url": server.url} | settings)


def test_a_run_on_numbered_deals_repeats_whatever_the_jobs(bot):
    first, second = (bot("random", "-n", 8, "-j", jobs) for jobs in (1, 4))
    assert re.fullmatch(
        r"random: won \d of 8, \S+ \(95% interval \S+ to \S+\); mean score \S+\n", first.stdout
    )
    assert second.stdout == first.stdout


def test_two_strategies_meet_on_the_same_deals_unranked(bot, token, player):
    same = bot("greedy", "greedy", "-n", 6, "--variant", "wasp", token=token).stdout.splitlines()
    assert same[0] == same[1]
    assert same[2:][::2] == [
        "Deals that only one won: greedy 0, greedy 0",
        "These deals do not tell them apart.",
    ]
    assert (player.stats().played, list(player.my_games())) == (0, [])


def test_a_clearly_better_strategy_is_named(bot):
    lines = bot("mine:give_up", "greedy", "-n", 25, "--variant", "wasp").stdout.splitlines()
    assert lines[0].endswith("resigned 25")
    assert lines[-1] == "greedy wins more often."


def test_a_new_bot_climbs_the_ladder_and_hints_are_not_clean(bot, server):
    token = bot("--sign-up", "Climber").stdout.strip()
    clean = bot("-n", 3, token=token).stdout
    assert re.search(r"Climber is number \d+ of \d+ on the win_rate ladder: won \d of 3,", clean)
    assert "play=any" not in clean
    hinted = bot("hints", "-n", 2, token=token).stdout
    assert re.search(r"\(play=any\): won \d of 5,", hinted)
    with Client(server.url, token=token) as climber:
        assert [game.ranked and game.over for game in climber.my_games()] == [True] * 5


@pytest.mark.parametrize(("option", "ladder"), [("--winnable", "winnable"), ("--difficulty=easy", "easy")])
def test_a_ranked_run_resumes_and_stands_on_its_own_ladder(option, ladder, bot, token, player):
    bot("-n", 1, option, "--out", "rows.csv", token=token)
    resumed = bot("-n", 2, option, "--out", "rows.csv", token=token).stdout
    assert re.search(rf"on the win_rate ladder of {ladder} deals: won \d of 2,", resumed)
    with open("rows.csv") as rows:
        assert {row["game"] for row in csv.DictReader(rows)} == {game.id for game in player.my_games()}


def test_a_watched_game_has_a_link_and_a_pace_and_is_kept(bot, server, client):
    run = bot("mine:solved", "-n", 1, "--first-deal", 5, "--watch", "--pace", 0.05)
    game = client.game(re.match(rf"mine:solved, deal 5: {server.url}/#watch=(\w+)\n", run.stdout)[1])
    times = [game.created_at, *(item.at for item in client.history(game))]
    assert game.won
    assert min((later - earlier).total_seconds() for earlier, later in pairwise(times)) >= 0.049


def test_several_actions_go_as_one_batch(client):
    line = Position.deal(5).solve().actions
    game = client.play(client.start_game(deal=5), lambda _: line)
    assert game.won
    assert len({item.at for item in client.history(game)}) == 1
    cut_short = client.play(client.start_game(deal=5), lambda _: list(line), max_actions=7)
    assert (cut_short.moves, cut_short.end_reason) == (7, "resigned")
    assert client.play(client.start_game(deal=5), lambda _: line + line).won
    assert client.play(client.start_game(deal=5), lambda _: []).end_reason == "resigned"


def test_a_strategy_that_idles_for_ever_is_resigned(bot):
    run = bot("mine.py:idle", "-n", 8, "--variant", "wasp", "--max-actions", 40)
    assert run.returncode == 0
    assert "; resigned " in run.stdout


def test_a_crash_stops_the_run_and_leaves_no_game_open(bot, token, player):
    run = bot("mine:crash", "-n", 1000, "-j", 3, token=token)
    assert run.returncode == 1
    assert "RuntimeError: a bug of mine\nIt happened in game" in run.stderr
    games = list(player.my_games())
    assert 1 <= len(games) <= 3
    assert all(game.over for game in games)


@pytest.mark.parametrize(("strategy", "ending"), [("greedy", signal.SIGINT), ("mine:hang", signal.SIGTERM)])
def test_an_interrupt_leaves_no_game_open(strategy, ending, bot, server, token, player, tmp_path):
    with subprocess.Popen(
        [*SCORPION, "bot", strategy, "-n", "5000", "-j", "2"],
        env=environment(url=server.url, token=token),
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as process:
        try:
            wait_until(lambda: player.stats().played > 3 or len(list(tmp_path.glob("*.hung"))) == 2)
            process.send_signal(ending)
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert list(player.my_games(status=["playing", "stuck"])) == []
    assert ("greedy: won" in output) == (strategy == "greedy")


def test_a_humans_record_is_left_alone(bot, client):
    human = client.sign_up("Ada", kind="human")
    assert "That token is a human's" in bot(token=human.token).stderr
    assert client.stats(human.id).played == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["clever"], "random, greedy, hints or module:function"),
        (["absent:choose"], "no module 'absent'"),
        (["mine:absent"], "no function 'absent'"),
        (["--token", "wrong"], "401 unauthorized"),
        (["--url", f"http://127.0.0.1:{free_port()}"], "scorpion serve"),
        (["--offline", "--watch"], "--offline does not go with --watch"),
        (["--first-deal", "#ms32000"], "other layouts"),
        (["--out", "mine.py"], "Line 2 is not a JSON object"),
    ],
    ids=["strategy", "module", "function", "token", "no service", "conflict", "deal", "file"],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause, bot):
    run = bot(*arguments)
    assert run.returncode in (1, 2)
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
