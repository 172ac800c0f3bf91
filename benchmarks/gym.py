"""Steps a second in the Gymnasium environments, under an agent that picks evenly from the mask."""

from statistics import median

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

from benchmarks.harness.deals import FRESH, timed
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section, spread
from scorpion.gym import ScorpionEnv, ScorpionVectorEnv
from scorpion.sim import winnable_deals

_GAMES = 256
_SYNC = f'`make_vec("Scorpion-v0", {_GAMES})`'
_NATIVE = f"`ScorpionVectorEnv({_GAMES})`"
_LISTED = "the same, on the evaluation set"


def run(effort: Effort) -> Section:
    many, evaluation_set = effort.size(1500, 30), winnable_deals(effort.size(1000, 10), FRESH)
    vectors = {
        _SYNC: (gymnasium.make_vec("Scorpion-v0", _GAMES, "sync"), effort.size(40, 1)),
        _NATIVE: (ScorpionVectorEnv(_GAMES), many),
        _LISTED: (ScorpionVectorEnv(_GAMES, deals=evaluation_set), many),
        'the same, `deals="winnable"`': (ScorpionVectorEnv(_GAMES, deals="winnable"), effort.size(200, 4)),
    }
    rounds = [{name: _vector_rate(*its) for name, its in vectors.items()} for _ in range(effort.rounds)]
    rows = []
    for name in vectors:
        other, called, digits = (_SYNC, "`make_vec`", 0) if name == _NATIVE else (_NATIVE, "random deals", 2)
        ratios = [it[name] / it[other] for it in rounds]
        against = ["", ""] if name == _SYNC else [called, spread(ratios, digits)]
        rows.append([name, f"{median(it[name] for it in rounds):,.0f}", *against])
    pairs = [(_single_rate(10 * many), _vector_rate(ScorpionVectorEnv(1), 10 * many)) for _ in rounds]
    singles, costs = [single for single, _ in pairs], [vector / single for single, vector in pairs]
    rows.append(
        ["`ScorpionEnv()`", f"{median(singles):,.0f}", "a vector of one, in CPU a step", spread(costs)]
    )
    return Section(
        """Gymnasium steps a CPU second, under an agent that picks evenly from the mask. Resets are included,
        and the agent's own time is not. With `deals="winnable"`, nearly all the time goes to finding
        the deals.""",
        ["environment", "steps a second", "against", "ratio"],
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


def _single_rate(steps: int) -> float:
    env, chooser, seconds, over = ScorpionEnv(), np.random.default_rng(1), 0.0, False
    _, info = env.reset(seed=1)
    for _ in range(steps):
        if over:  # a vector spends a step on this too
            (_, info), spent = timed(env.reset)
            over = False
        else:
            action = chooser.choice(np.flatnonzero(info["action_mask"]))
            (*_, terminated, truncated, info), spent = timed(env.step, action)
            over = terminated or truncated
        seconds += spent
    return steps / seconds
