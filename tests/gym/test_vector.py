"""`ScorpionVectorEnv` against Gymnasium's own vector of single environments."""

import copy
import pickle
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from scorpion.gym import ScorpionVectorEnv
from scorpion.rules.cards import INDEX
from scorpion.rules.play import DealReserve
from scorpion.rules.variants import Rules
from scorpion.sim import Position
from scorpion.solver import backend
from scorpion.solver.solution import solve
from tests.sim.games import face_up_only
from tests.solver.games import needs_compiled, opening


def both(count, **arguments):
    return ScorpionVectorEnv(count, **arguments), gymnasium.make_vec(
        "Scorpion-v0", count, "sync", **arguments
    )


def agreed(pair, call):
    ours, theirs = map(call, pair)
    assert data_equivalence(ours, theirs, exact=True)
    return ours


def play_alike(pair, steps, info, chooser):
    """Mostly actions from the mask, and some from anywhere. Returns how many games ended."""
    ended = 0
    for _ in range(steps):
        masks = info["action_mask"] | (chooser.random((pair[0].num_envs, 1)) < 0.1)
        actions = (masks * chooser.uniform(1, 2, masks.shape)).argmax(axis=1)
        _, _, terminated, truncated, info = agreed(pair, lambda env: env.step(actions))  # noqa: B023
        ended += (terminated | truncated).sum()
    return ended


@pytest.mark.parametrize(("reward", "idle_moves"), [("win", False), ("score", True)])
def test_it_plays_as_single_environments_do(reward, idle_moves):
    pair = both(4, reward=reward, idle_moves=idle_moves, max_steps=45)
    _, info = agreed(pair, lambda env: env.reset(seed=7))
    assert play_alike(pair, 120, info, np.random.default_rng(1)) >= 8


def test_it_wins_as_they_do():
    rules = Rules()
    deal, solution = next(
        (deal, found) for deal in range(1, 200) if (found := solve(rules, opening(rules, deal), 500)).plays
    )
    pair, columns = both(1), rules.variant.columns
    agreed(pair, lambda env: env.reset(seed=1, options={"deal": deal}))
    for play in solution.plays:
        action = 52 * columns if play == DealReserve() else INDEX[play.card] * columns + play.to
        observation, rewards, terminated, _, _ = agreed(pair, lambda env: env.step([action]))  # noqa: B023
    assert rewards[0] == 1 and terminated[0] and observation["completed"].all()
    assert agreed(pair, lambda env: env.step(np.array([-1])))[1] == 0  # dealt again, whatever the action


def test_every_action_is_taken_or_refused_as_they_do():
    pair = both(366, variant="wasp", reserve="open")
    _, info = agreed(pair, lambda env: env.reset(seed=1, options={"deal": 5}))
    illegal = agreed(pair, lambda env: env.step(np.arange(366)))[4]["illegal_action"]
    assert (illegal != info["action_mask"][0]).all()


def test_a_deal_that_is_stuck_at_once_ends_with_its_first_step():
    pair = both(2, reserve="open")
    assert agreed(pair, lambda env: env.reset(seed=1, options={"deal": 704}))[1]["action_mask"][:, -1].all()
    assert agreed(pair, lambda env: env.step(np.array([365, 0])))[2].all()


def test_shuffles_follow_the_seeds_through_every_kind_of_reset():
    pair, chooser = both(3, max_steps=1), np.random.default_rng(1)
    _, info = agreed(pair, lambda env: env.reset(seed=[5, 1, 3]))
    assert play_alike(pair, 150, info, chooser) > 3 * 64  # more than are shuffled ahead
    agreed(pair, lambda env: env.reset(options={"deal": 9}))
    _, info = agreed(pair, lambda env: env.reset(seed=[None, 4, None]))
    play_alike(pair, 3, info, chooser)
    agreed(pair, lambda env: env.reset(options={"reset_mask": np.array([True, False, True])})[0])
    play_alike(pair, 3, info, chooser)


@needs_compiled
@pytest.mark.parametrize(("variant", "difficulty"), [("scorpion", None), ("wasp", None), ("wasp", "easy")])
def test_it_draws_the_same_winnable_deals(variant, difficulty):
    pair = both(3, variant=variant, difficulty=difficulty, deals="winnable", max_steps=3)
    _, info = agreed(pair, lambda env: env.reset(seed=2))
    assert play_alike(pair, 30, info, np.random.default_rng(1)) >= 20


@pytest.mark.parametrize("render_mode", ["ansi", "rgb_array"])
def test_its_spaces_masks_and_pictures_are_theirs(render_mode):
    pair = both(2, render_mode=render_mode)
    for name in ("observation_space", "action_space", "single_observation_space", "single_action_space"):
        assert getattr(pair[0], name) == getattr(pair[1], name)
    observation, info = agreed(pair, lambda env: env.reset(seed=1))
    assert observation in pair[0].observation_space
    assert (pair[0].action_masks() == info["action_mask"]).all()
    agreed(pair, lambda env: env.render())
    for name in ("action_masks", "render", "render_mode"):
        agreed(pair, lambda env: env.get_attr(name))  # noqa: B023
    assert pair[0].call("decode", 8) == pair[1].call("decode", 8) == (pair[0].decode(8),) * 2
    assert (
        pair[0].get_attr("position") == pair[1].get_attr("position") == tuple(map(pair[0].position, (0, 1)))
    )
    with pytest.raises(AttributeError, match="not 'step'"):
        pair[0].call("step", 0)


@pytest.mark.parametrize("deals", [[5, 37, 49, 56, 57, 58, 59], [5, 10**20 - 1]], ids=["long", "short"])
def test_a_list_of_deals_is_handed_out_in_order_as_games_start(deals):
    envs, chooser = ScorpionVectorEnv(3, deals=deals, idle_moves=False), np.random.default_rng(1)
    for _ in range(2):
        (_, info), starting, dealt = envs.reset(seed=1), np.ones(3, bool), []
        while len(dealt) < 3 * len(deals):
            for game in np.flatnonzero(starting):
                dealt.append(info["deal"][game])
                assert envs.position(game) == face_up_only(Position.deal(dealt[-1]))
            starting = envs._ended
            info = envs.step((info["action_mask"] * chooser.uniform(1, 2, (3, 366))).argmax(axis=1))[4]
        assert dealt == (deals * 5)[: len(dealt)]


def test_its_own_generator_follows_the_seed():
    envs = ScorpionVectorEnv(2)
    envs.reset(seed=np.int64(7))
    assert (envs.np_random_seed, envs.np_random.random()) == (7, np.random.default_rng(7).random())


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize(
    "arguments",
    [{}, {"reserve": "open", "completed_runs": "clear"}, {"reserve": "anytime", "deals": [5, 37, 49]}],
    ids=str,
)
def test_a_copy_plays_on_as_the_original_does(duplicate, arguments):
    envs, chooser = ScorpionVectorEnv(4, variant="wasp", max_steps=60, **arguments), np.random.default_rng(1)
    agreed((envs, duplicate(envs)), lambda env: env.reset(seed=1))
    for _ in range(8):
        play_alike((envs, duplicate(envs)), 25, {"action_mask": envs.action_masks()}, chooser)


def test_the_interpreted_core_gives_the_same(monkeypatch):
    monkeypatch.setattr(backend, "core", backend.interpreted)
    pair = both(2, variant="wasp", reward="score", max_steps=40)
    _, info = agreed(pair, lambda env: env.reset(seed=1))
    assert play_alike(pair, 50, info, np.random.default_rng(1))


def test_a_caller_may_keep_or_change_what_it_is_given():
    pair = both(2, reward="score")
    observation, info = agreed(pair, lambda env: env.reset(seed=1))
    actions, kept = info["action_mask"].argmax(axis=1), observation["columns"].copy()
    changed, *arrays, info = agreed(pair, lambda env: env.step(actions))
    assert (observation["columns"] == kept).all()
    for array in (*changed.values(), *arrays, *info.values()):
        array[...] = 1
    agreed(pair, lambda env: env.step(actions))


def test_gymnasiums_wrappers_take_it():
    envs = RecordEpisodeStatistics(ScorpionVectorEnv(4, max_steps=2))
    envs.reset(seed=1)
    infos = [envs.step(np.zeros(4, int))[4] for _ in range(2)]
    assert infos[1]["episode"]["l"].tolist() == [2] * 4


@needs_compiled
def test_the_core_lets_other_threads_run():
    """With no switch forced, the other thread can run only if the core gives up the GIL."""
    envs, go, ran = ScorpionVectorEnv(2000), threading.Event(), []
    envs.reset(seed=1)
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(envs._episodes.step(bytes(4000), bytes(2000), b"") and ran for _ in range(20_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: ScorpionVectorEnv(0), "num_envs"),
        (lambda _: ScorpionVectorEnv(2, deals="easy"), "deals is one of"),
        (lambda envs: envs.step([0]), "Expected 2 whole numbers"),
        (lambda envs: envs.step([0.0, 1.0]), "not float64"),
        (lambda envs: envs.step([0, -1]), r"0 to 365, not -1 \(game 1\)"),
        (lambda envs: envs.step([2**16, 0]), "not 65536"),
        (lambda envs: envs.reset(seed=[1]), "one for each game"),
        (lambda envs: envs.reset(options={"deal": 0}), "deal is a whole number"),
        (lambda envs: envs.reset(options={"reset_mask": [1, 0]}), "2 booleans"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    envs = ScorpionVectorEnv(2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match=cause):
        call(envs)


def test_nothing_is_played_before_every_game_is_dealt():
    envs = ScorpionVectorEnv(2)
    for call in (
        lambda: envs.step([0, 0]),
        envs.action_masks,
        lambda: envs.reset(options={"reset_mask": np.array([True, False])}),
    ):
        with pytest.raises(ResetNeeded):
            call()
