import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from scorpion.gym import ScorpionEnv
from scorpion.gym._decks import Shuffles
from scorpion.gym._rendering import render
from scorpion.rules.cards import DECK, INDEX
from scorpion.rules.deals import numbered_deck
from scorpion.rules.legal import can_deal, legal_moves
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.table import lay_out
from scorpion.rules.variants import RULE_SETS, VARIANTS, Rules
from scorpion.rules.view import view_of, visible_cards
from scorpion.sim import Action, Position, winnable_deals
from scorpion.solver.solution import solve
from tests.sim.games import face_up_only, options_of
from tests.solver.games import difficulty_of

every_rule_set = pytest.mark.parametrize(
    "rules", RULE_SETS, ids=lambda rules: f"{rules.variant.name}-{rules.reserve}-{rules.completed_runs}"
)


@pytest.fixture
def decks(monkeypatch):
    """Those that are shuffled and dealt."""
    dealt, draw = [], Shuffles.draw

    def noting(*arguments):
        drawn = draw(*arguments)
        dealt.extend(tuple(DECK[card] for card in deck) for deck in drawn)
        return drawn

    monkeypatch.setattr(Shuffles, "draw", noting)
    return dealt


def env_for(rules, **more):
    return ScorpionEnv(
        variant=rules.variant.name, reserve=rules.reserve, completed_runs=rules.completed_runs, **more
    )


def number_of(action, columns):
    return 52 * columns if action == DealReserve() else INDEX[action.card] * columns + action.to


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_passes_gymnasiums_checker_without_a_warning(variant):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("Scorpion-v0", variant=variant, render_mode="ansi").unwrapped)


@every_rule_set
def test_the_mask_is_the_legal_plays_and_only_visible_cards_are_observed(rules):
    env, columns, random = env_for(rules, max_steps=60), rules.variant.columns, np.random.default_rng(1)
    for deal in range(1, 6):
        table, over = lay_out(rules, numbered_deck(deal)), False
        observation, info = env.reset(options={"deal": deal})
        while not over:
            moves = legal_moves(rules, table)
            plays = [Move(move.card, move.to) for move in moves] + [DealReserve()] * can_deal(
                rules, table, moves
            )
            assert set(np.flatnonzero(info["action_mask"][:-1])) == {number_of(one, columns) for one in plays}
            assert info["score"] == view_of(rules, table).score
            assert observation in env.observation_space
            codes = [*observation["columns"].flat, *observation["reserve"]]
            assert {DECK[code - 1] for code in codes if 1 <= code <= 52} == visible_cards(rules, table)
            if not plays:
                break
            chosen = plays[random.integers(len(plays))]
            table, _ = play(rules, table, chosen)
            observation, _, terminated, truncated, info = env.step(number_of(chosen, columns))
            over = terminated or truncated


def test_swapping_hidden_cards_changes_nothing_that_is_shown(monkeypatch):
    def shown():
        env = ScorpionEnv(render_mode="ansi")
        return env.reset(options={"deal": 1}), env.render()

    before, deck = shown(), list(numbered_deck(1))
    deck[0], deck[51], deck[1], deck[9] = deck[51], deck[0], deck[9], deck[1]
    monkeypatch.setattr("scorpion.gym._decks.numbered_deck", lambda _: tuple(deck))
    assert data_equivalence(shown(), before, exact=True)


def test_the_documented_encoding_holds():
    env = ScorpionEnv()
    observation, info = env.reset(options={"deal": 1})
    assert observation["columns"][0, :8].tolist() == [53, 53, 53, 40, 30, 36, 21, 0]  # AS 4H TH 8D
    assert observation["reserve"].tolist() == [53, 53, 53]
    assert env.action_space.n == 366
    assert info["action_mask"][19 * 7 + 0] == env.action_masks()[19 * 7 + 0] == 1  # 7D to column 0


@pytest.mark.parametrize("reward", ["win", "score"])
def test_a_won_game_earns_one_in_all(reward):
    solutions = ((deal, solve(Rules(), lay_out(Rules(), numbered_deck(deal)))) for deal in range(1, 200))
    deal, solution = next(found for found in solutions if found[1].verdict == "winnable")
    env = ScorpionEnv(reward=reward)
    _, start = env.reset(options={"deal": deal})
    steps = [env.step(number_of(action, 7)) for action in solution.plays]
    observation, _, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["is_success"]) == (True, False, True)
    assert observation["completed"].all()
    assert sum(step[1] for step in steps) == pytest.approx(1 - (reward == "score") * start["score"] / 52)
    assert any(step[1] for step in steps[:-1]) == (reward == "score")
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_an_action_outside_the_mask_changes_nothing_and_the_episode_still_ends():
    env = ScorpionEnv(max_steps=2)
    start, _ = env.reset(options={"deal": 1})
    assert env.step(365)[1:4] == (0, False, False)
    observation, _, terminated, truncated, info = env.step(364)
    assert (terminated, truncated, info["illegal_action"]) == (False, True, True)
    assert data_equivalence(observation, start)


def test_a_deal_that_is_stuck_at_once_can_only_be_conceded():
    env = ScorpionEnv(reserve="open")
    assert any(env.reset(options={"deal": deal})[1]["action_mask"][-1] for deal in range(1, 2000))
    assert env.action_masks().sum() == 1
    assert env.step(365)[1:4] == (0, True, False)


def test_without_idle_moves_even_the_most_wasteful_agent_reaches_the_end():
    def truncations(idle_moves):
        env, count = ScorpionEnv(variant="wasp", idle_moves=idle_moves, max_steps=200), 0
        for seed in range(20):
            env.reset(seed=seed)
            terminated = truncated = False
            while not (terminated or truncated):
                _, _, terminated, truncated, _ = env.step(env.action_masks().argmax())
            count += truncated
        return count

    assert truncations(idle_moves=False) == 0 < truncations(idle_moves=True)


def test_it_runs_vectorised_with_masks():
    envs = gymnasium.make_vec("Scorpion-v0", 3)
    _, info = envs.reset(seed=1)
    ended = 0
    for _ in range(200):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        ended += terminated.sum()
        assert not info["illegal_action"].any()
    assert ended > 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: ScorpionEnv(variant="spider"), "variant is one of"),
        (lambda _: ScorpionEnv(max_steps=0), "max_steps"),
        (lambda env: env.reset(options={"deal": 0}), "deal is a whole number"),
        (lambda env: env.reset(options={"number": 1}), "option is one of"),
        (lambda env: env.step(-1), "0 to 365"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    env = ScorpionEnv()
    env.reset(seed=1)
    with pytest.raises(ValueError, match=cause):
        call(env)


@every_rule_set
def test_winnable_deals_can_be_won(rules, decks):
    env = env_for(rules, deals="winnable")
    for seed in range(3):
        env.reset(seed=seed)
        assert solve(rules, lay_out(rules, decks[seed])).verdict == "winnable"


def test_a_seed_gives_the_deal_and_the_text_that_it_always_gave():
    env = ScorpionEnv(render_mode="ansi", reserve="open")
    env.reset(seed=1)
    assert env.render() == (
        "0: ## ## ## 3H 8H 6S JH\n"
        "1: ## ## ## 5D 4H AH 6C\n"
        "2: ## ## ## 7D 2C 4S 9C\n"
        "3: ## ## ## TS QC 9H 7H\n"
        "4: TH 2D 8D 7S 2S 3C 3S\n"
        "5: 4D QD 8C 5C 5S KC 8S\n"
        "6: JD TC JS 9D 9S JC 6D\n"
        "Reserve: AD KH KS\n"
        "Score: 0\n"
        "Rules: scorpion, open, stay\n"
    )


def test_the_picture_keeps_its_size_and_tells_every_card_apart():
    """Stable-Baselines3 asks for this mode."""
    env = gymnasium.make("scorpion.gym:Scorpion-v0", render_mode="rgb_array")
    observation, _ = env.reset(seed=1)
    first, pictures = env.render(), set()
    assert first.dtype == np.uint8 and first.shape[2] == 3
    for code in range(1, 54):
        observation["columns"][0] = [code, *[1] * 51]  # covered, in the longest column there can be
        picture = render("rgb_array", observation, 0, Rules())
        assert picture.shape == first.shape
        pictures.add(hash(picture.tobytes()))
    assert len(pictures) == 53


@every_rule_set
def test_its_position_text_and_actions_are_the_simulators(rules):
    (deal,) = winnable_deals(1, **options_of(rules))
    env, known = env_for(rules, deals=[deal], render_mode="ansi"), Position.deal(deal, **options_of(rules))
    _, info = env.reset()
    for number, action in enumerate(Position.deal(info["deal"], **options_of(rules)).solve().actions):
        assert number % 10 or env.position == Position.parse(env.render())
        shown, expected = env.position, face_up_only(known)
        for part in ("rules", "columns", "reserve", "score", "unknown_cards"):
            assert getattr(shown, part) == getattr(expected, part)
        assert sorted(map(env.encode, known.legal_actions)) == np.flatnonzero(info["action_mask"]).tolist()
        known, info = known.play(env.decode(env.encode(action))), env.step(env.encode(action))[4]
    assert env.position == Position.parse(env.render())
    assert (env.position.status, info["deal"], info["is_success"]) == ("won", deal, True)


def test_every_number_decodes_to_an_action_that_encodes_to_it():
    env = ScorpionEnv(variant="three_blind_mice")
    assert [env.encode(env.decode(number)) for number in np.arange(522)] == list(range(522))
    assert (env.decode(520), env.decode(521)) == (Action("deal"), Action("resign"))
    assert env.encode(Action("move", "10h", 3)) == INDEX["TH"] * 10 + 3
    for wrong in (Action("undo"), Action("move", "TH"), Action("move", "TH", 10), Action("move", "1X", 0)):
        with pytest.raises(ValueError, match=r"not '?(undo|None|10|1X)"):
            env.encode(wrong)
    with pytest.raises(ValueError, match="from 0 to 521"):
        env.decode(-1)


def test_a_list_of_deals_is_played_in_order_and_a_seed_goes_back_to_its_start():
    env = ScorpionEnv(deals=np.array([5, 37, 49]))
    resets = [{}, {}, {"options": {"deal": 9}}, {}, {}, {"seed": 3}, {}]
    assert [env.reset(**how)[1]["deal"] for how in resets] == [5, 37, 9, 49, 5, 5, 37]
    assert "deal" not in ScorpionEnv().reset()[1]
    check_env(gymnasium.make("Scorpion-v0", deals=range(1, 9)).unwrapped)


def test_winnable_deals_are_of_the_level_asked_for(decks):
    env = ScorpionEnv(deals="winnable", difficulty="hard")
    for seed in range(3):
        env.reset(seed=seed)
        deck = decks[seed]
        assert difficulty_of(Rules(), deck) == "hard"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"deals": []}, "from 1 to 1,000,000"),
        ({"deals": range(1, 10**20)}, "from 1 to 1,000,000"),
        ({"deals": [5, 0]}, "Each of deals .* not 0"),
        ({"deals": [5.0]}, "Each of deals"),
        ({"deals": 5}, "a list of numbers"),
        ({"deals": {5}}, "a list of numbers"),
        ({"difficulty": "easy"}, "needs deals='winnable'"),
        ({"deals": [5], "difficulty": "easy"}, "needs deals='winnable'"),
        ({"deals": "winnable", "difficulty": "brutal"}, "difficulty is one of"),
    ],
)
def test_a_bad_choice_of_deals_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ScorpionEnv(**arguments)


def test_gymnasiums_vector_takes_deal_numbers_past_63_bits():
    long = 10**20 - 1
    _, info = gymnasium.make_vec("Scorpion-v0", 2).reset(options={"deal": long})
    assert info["deal"].tolist() == [long] * 2
    envs = gymnasium.make_vec("Scorpion-v0", 2, deals=[5, long])
    envs.reset(seed=1)
    assert envs.reset(seed=[1, None])[1]["deal"].tolist() == [5, long]


def test_its_generator_decides_the_next_deal_and_a_copy_plays_on_alone():
    env = ScorpionEnv()
    env.reset(seed=1)
    state, (first, info) = env.np_random.bit_generator.state, env.reset()
    copy.copy(env).step(info["action_mask"].argmax())
    assert np.array_equal(env.action_masks(), info["action_mask"])
    env.np_random.bit_generator.state = state
    assert np.array_equal(env.reset()[0]["columns"], first["columns"])
    env.render_mode = "ansi"
    assert "Reserve:" in env.render()
