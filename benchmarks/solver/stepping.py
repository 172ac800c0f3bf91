"""Steps a second in the Gymnasium environments, under an agent that picks evenly from the mask."""

import random
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from statistics import median

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

from benchmarks.harness import report
from benchmarks.harness.report import Goal
from benchmarks.solver.figures import timed
from scorpion.gym import ScorpionVectorEnv

_GAMES = 256
_ROUNDS = 5
_SYNC = f"`make_vec`, {_GAMES} games, synchronous"
_NATIVE = f"`ScorpionVectorEnv({_GAMES})`"


def steps(scale: float) -> None:
    report.heading(
        "Gymnasium",
        f"""Steps a CPU second, resets included and the agent's own time left out: the median of {_ROUNDS}
        rounds that take turns. OpenSpiel's `solitaire` (Klondike) is there if `open_spiel` is installed.""",
    )
    vectors = {
        _SYNC: (gymnasium.make_vec("Scorpion-v0", _GAMES, "sync"), 40),
        _NATIVE: (ScorpionVectorEnv(_GAMES), 1500),
        'the same, `variant="wasp"`': (ScorpionVectorEnv(_GAMES, variant="wasp"), 1500),
        'the same, `deals="winnable"`': (ScorpionVectorEnv(_GAMES, deals="winnable"), 200),
    }
    rates: dict[str, Callable[[], float]] = {
        name: partial(_vector_rate, envs, max(round(calls * scale), 1))
        for name, (envs, calls) in vectors.items()
    }
    if find_spec("pyspiel"):
        rates["OpenSpiel's `solitaire`, one game"] = partial(_open_spiel_rate, round(10_000 * scale))
    rounds = [{name: rate() for name, rate in rates.items()} for _ in range(_ROUNDS)]
    rows = []
    for name in rates:
        ratio = median(each[name] / each[_SYNC] for each in rounds)
        goal = Goal(least=100) if name == _NATIVE else Goal()
        rows.append(
            [name, f"{median(each[name] for each in rounds):,.0f}", f"{ratio:.1f}", *goal.judge(ratio)]
        )
    report.table(["environment", "steps a second", "against synchronous", "target", "verdict"], rows)


def _vector_rate(envs: VectorEnv, calls: int) -> float:
    chooser, seconds = np.random.default_rng(1), 0.0
    _, info = envs.reset(seed=1)
    for _ in range(calls):
        games, actions = np.divmod(np.flatnonzero(info["action_mask"].view(bool)), envs.single_action_space.n)
        choices = np.bincount(games)
        picks = choices.cumsum() - 1 - chooser.integers(choices)
        (*_, info), spent = timed(envs.step, actions[picks])
        seconds += spent
    return calls * envs.num_envs / seconds


def _open_spiel_rate(count: int) -> float:
    """A step gives what ours does: the observation and the mask."""
    import pyspiel

    game, chooser = pyspiel.load_game("solitaire"), random.Random(1)

    def play() -> None:
        state, left = game.new_initial_state(), count
        while left:
            if state.is_terminal():
                state = game.new_initial_state()
            elif state.is_chance_node():
                state.apply_action(chooser.choice(state.legal_actions()))
            else:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(chooser.choice(state.legal_actions()))
                left -= 1

    return count / timed(play)[1]
