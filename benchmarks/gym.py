"""Steps a second in the Gymnasium environments, under an agent that picks evenly from the mask."""

from statistics import median

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

from benchmarks.harness.deals import timed
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Goal, Section, judged
from scorpion.gym import ScorpionVectorEnv

_GAMES = 256
_SYNC = f'`make_vec("Scorpion-v0", {_GAMES})`'
_NATIVE = f"`ScorpionVectorEnv({_GAMES})`"


def run(effort: Effort) -> Section:
    vectors = {
        _SYNC: (gymnasium.make_vec("Scorpion-v0", _GAMES, "sync"), effort.size(40, 1)),
        _NATIVE: (ScorpionVectorEnv(_GAMES), effort.size(1500, 30)),
        'the same, `deals="winnable"`': (ScorpionVectorEnv(_GAMES, deals="winnable"), effort.size(200, 4)),
    }
    rounds = [{name: _vector_rate(*its) for name, its in vectors.items()} for _ in range(effort.rounds)]
    rows = []
    for name in vectors:
        gains, goal = [it[name] / it[_SYNC] for it in rounds], Goal(least=100) if name == _NATIVE else Goal()
        against = ["", ""] if name == _SYNC else judged(gains, goal, 0)
        rows.append([name, f"{median(it[name] for it in rounds):,.0f}", *against])
    return Section(
        """Gymnasium steps a CPU second, under an agent that picks evenly from the mask. Resets are included,
        and the agent's own time is not. With winnable deals, nearly all the time goes to finding them.""",
        ["environment", "steps a second", "against `make_vec`", "target"],
        rows,
    )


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
