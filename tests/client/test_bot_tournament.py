import re
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from scorpion.arena.plan import Plan
from scorpion.arena.runners import TournamentRunner
from scorpion.client import Client
from scorpion.rules.variants import Rules
from tests.support.processes import wait_until
from tests.support.servers import SCORPION, environment, run_scorpion

STRATEGIES = """
import threading, time

def slow(game):
    if game.deal.round == 1:
        threading.Event().wait()
    if game.deal.round == 2:
        time.sleep(max(0, game.expires_at.timestamp() - time.time()) + 0.05)
        return game.useful_actions[0]
def crash(game):
    return game.useful_actions[0] if game.version < 2 else 1 / 0
def hang(game):
    return game.useful_actions[0] if game.version < 3 else threading.Event().wait()
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(STRATEGIES)
    monkeypatch.chdir(tmp_path)


def make(player, seconds=3600, **options):
    ends_at = datetime.now(UTC) + timedelta(seconds=seconds)
    return player.create_tournament(
        "Bot cup", ends_at=ends_at, rounds=3, variant="wasp", kind="bot", **options
    )


def test_a_run_picks_its_rounds_up_after_an_error_and_after_a_kill(server, token, player):
    cup, settings = make(player), {"url": server.url, "token": token}

    def versions():
        return [game.version for game in player.my_games(tournament=cup.id) if not game.over]

    crashed = run_scorpion("bot", "mine:crash", "--tournament", cup.id, "-j", 1, **settings)
    assert "It happened in round 1." in crashed.stderr
    assert versions() == [2]

    command = [*SCORPION, "bot", "mine:hang", "--tournament", cup.id, "-j", "2"]
    with subprocess.Popen(command, env=environment(**settings)) as process:
        try:
            wait_until(lambda: versions() == [3, 3])
        finally:
            process.kill()

    finished, again = (
        run_scorpion("bot", "--tournament", cup.id, "-o", out, **settings) for out in ("a", "b")
    )
    games = list(player.my_games(tournament=cup.id))
    assert [game.end_reason in ("won", "stuck") for game in games] == [True] * 3
    wins, score = sum(game.won for game in games), sum(game.score for game in games)
    assert again.stdout.startswith(f"greedy: won {wins} of 3,")
    assert again.stdout.endswith(
        f"Test bot is number 1 of 1 on the board of Bot cup: won {wins} of 3, score {score}\n"
    )
    assert finished.stdout.splitlines()[0] == again.stdout.splitlines()[0]


def test_rounds_that_run_out_of_time_are_told_and_hold_up_no_other(server, token, player):
    cup = make(player, time_limit=3)
    run = run_scorpion("bot", "mine:slow", "--tournament", cup.id, url=server.url, token=token)
    assert run.returncode == 0, run.stderr
    assert re.findall(r"Round (\d) was lost to its time limit", run.stderr) == ["1", "2"]
    assert "; resigned 1; out of time 2\n" in run.stdout
    third, second, first = player.my_games(tournament=cup.id)
    assert first.finished_at <= second.created_at and second.finished_at <= third.created_at


def test_a_round_that_the_tournaments_end_cuts_off_is_not_put_down_to_a_time_limit(
    player, capsys, monkeypatch
):
    def too_slow(game):
        wait_until(lambda: player.game(game.id).over)
        return game.useful_actions[0]

    # In this process, since a new one might start too late for the round.
    monkeypatch.setattr("scorpion.arena.strategies.greedy", too_slow)
    runner = TournamentRunner(Plan(("greedy",), Rules(), 1, 1, None, False, None, 500, None, None), player)
    cup = make(player, seconds=5, time_limit=600)
    assert runner.play(f"{cup.id}/1", "greedy").end_reason == "expired"
    assert "Round 1 was lost to the tournament's end" in capsys.readouterr().err


def test_it_waits_for_the_start(server, player, client):
    cup = make(player, starts_at=datetime.now(UTC) + timedelta(seconds=5))
    token = client.sign_up("Early").token
    run = run_scorpion("bot", "--tournament", cup.id, url=server.url, token=token)
    assert re.match(r"greedy: won \d of 3,", run.stdout), run.stderr
    with Client(server.url, token=token) as early:
        assert early.tournament(cup).me.rounds_finished == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["greedy", "random", "--tournament", "abc"], "one strategy"),
        (["--tournament", "abc", "-n", 5], "does not go with --games"),
        (["--tournament", "a/b"], "a tournament's id"),
        (["--tournament", "abc"], "404 not_found"),
    ],
    ids=["rival", "games", "id", "unknown"],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause, server, token):
    assert cause in run_scorpion("bot", *arguments, url=server.url, token=token).stderr
