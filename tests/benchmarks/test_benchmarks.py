"""The benchmarks run, and count only what really happened. Nothing here depends on how fast it was."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.harness.effort import Effort
from benchmarks.harness.games import copy_game, new_games
from benchmarks.harness.loads import one_by_one
from benchmarks.harness.stack import service
from benchmarks.harness.wrk import FailedRunError, RanOutError, request, run_wrk

pytestmark = pytest.mark.skipif(not shutil.which("wrk"), reason="wrk is not installed")


def test_the_command_prints_its_table():
    command = [sys.executable, "-m", "benchmarks", "moves", "--quick"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| bare Flask |" in done.stdout
    assert done.stdout.count("| at least 0.55") == 4


def test_a_run_counts_real_moves_and_fails_on_a_refusal_or_when_games_run_out():
    with service(Effort(rounds=1, seconds=1, workers=1)) as target:
        [game] = new_games(target.store, 1)

        def lanes(ids, posts):
            token = game.player.token
            return [
                [request("POST", f"/v1/games/{id}/{route}", token, body) for route, body in posts]
                for id in ids
            ]

        ids = copy_game(target.store, game, 1000)
        answered = run_wrk(target, lanes(ids, one_by_one(game)), 2, 2).replies["200"]
        stored = sum(game.version for game in target.store.services.store.games.load_many(ids))
        assert answered <= stored <= answered + 2  # one a connection may be on its way at the end

        with pytest.raises(FailedRunError, match="409:nothing_to_undo"):
            run_wrk(target, lanes([game.game_id], [("undo", "{}")]), 1, 2)
        with pytest.raises(RanOutError):
            run_wrk(target, lanes([game.game_id], one_by_one(game)[:1]), 1, 2)
