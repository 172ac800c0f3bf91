import doctest
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest

import scorpion.sim._position
from scorpion.rules.cards import RUNS
from scorpion.rules.deals import numbered_deck
from scorpion.sim import Action, IllegalAction, Position, UnknownCard
from tests.sim.games import ENDGAME, every_rule_set, face_up_only, options_of, winning_walk
from tests.support.tables import rules_id


def test_its_examples_run():
    results = doctest.testmod(scorpion.sim._position)
    assert results.attempted and not results.failed


def test_it_loads_neither_flask_nor_redis():
    code = "import sys, scorpion.sim; print({'flask', 'redis', 'marshmallow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_deal_is_a_number_or_a_deck_as_people_type_them():
    deck = numbered_deck(12345)
    spellings = ("12,345", "12 345", "#ms12345", deck, iter(deck), " ".join(deck).replace("T", "0"))
    assert {Position.deal(spelled) for spelled in spellings} == {Position.deal(12345)}
    assert Position.deal(5, variant="Three Blind Mice").rules.variant == "three_blind_mice"
    for deal, cause in ((0, "from 1"), ("#ms32000", "other layouts"), (deck[1:], f"Missing: {deck[0]}")):
        with pytest.raises(ValueError, match=cause):
            Position.deal(deal)


def test_a_position_is_immutable_hashable_and_can_be_pickled():
    position = Position.deal(5)
    position.play(position.useful_actions.pop())
    assert {position, pickle.loads(pickle.dumps(position)), eval(repr(position))} == {Position.deal(5)}
    assert position.useful_actions == Position.deal(5).useful_actions
    assert position != Position.deal(5, reserve="anytime")
    with pytest.raises(AttributeError):
        position.score = 52


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Action("move", "KH", 0), "does not fit"),
        (Action("move", "??", 0), "Expected a card"),
        (Action("move"), "Expected a card"),
        (Action("move", "AC"), "not face up"),
        (Action("move", "KH", 7), "numbered 0 to 6"),
        (Action("undo"), "a move or the deal"),
        (Action("deal"), "already been dealt"),
    ],
)
def test_an_illegal_action_says_why(action, cause):
    with pytest.raises(IllegalAction, match=cause):
        Position.parse(ENDGAME).play(action)


def test_what_needs_an_unknown_card_says_so():
    position = Position.parse(ENDGAME)
    with pytest.raises(UnknownCard, match="column 0"):
        position.play(Action("move", "5c"))
    with pytest.raises(UnknownCard, match="does not know 4"):
        position.solve()
    with pytest.raises(UnknownCard, match="deal"):
        face_up_only(Position.deal(5, reserve="anytime")).play(Action("deal"))


def test_a_spent_budget_is_unknown():
    assert Position.deal(5).solve(budget=3).verdict == "unknown"
    assert Position.deal(4).solve().verdict == "unwinnable"
    with pytest.raises(ValueError, match="budget"):
        Position.deal(5).solve(budget=0)


@every_rule_set
def test_a_sample_agrees_with_all_that_is_known(rules):
    generator = random.Random(1)
    for position, _ in winning_walk(rules):
        assert position.sample(generator) == position
        known = face_up_only(position)
        sample = known.sample(generator)
        assert sample.unknown_cards == ()
        assert face_up_only(Position.parse(str(sample))) == known  # parsing checks for 52 different cards


@every_rule_set
def test_each_unknown_card_is_as_likely_in_each_unknown_place(rules):
    known, generator = face_up_only(winning_walk(rules)[0][0]), random.Random(1)
    places = [place for place, word in enumerate(words_of(known)) if word == "??"]
    samples = [words_of(known.sample(generator)) for _ in range(60 * len(places))]
    counts = Counter((place, words[place]) for words in samples for place in places)
    spread = sum((counts[place, card] - 60) ** 2 / 60 for place in places for card in known.unknown_cards)
    assert spread < 1.7 * len(places) * (len(places) - 1)  # four standard deviations above its mean


def test_each_order_of_the_unknown_cards_is_as_likely():
    known, generator = Position.parse(ENDGAME), random.Random(1)
    samples = (words_of(known.sample(generator)) for _ in range(4800))
    counts = Counter(tuple(word for word in words if word in known.unknown_cards) for words in samples)
    spread = sum((counts[order] - 200) ** 2 / 200 for order in permutations(known.unknown_cards))
    assert spread < 49.7  # chi-squared with 23 degrees of freedom, at 99.9%


@every_rule_set
def test_a_position_that_no_deal_leads_to_is_solved_and_hinted_by_the_rules(rules):
    generator = random.Random(rules_id(rules))
    for _ in range(5):
        position = Position.parse(scrambled(rules, generator), **options_of(rules))
        assert position.hint().action in (position.legal_actions if position.status == "playing" else [None])
        solution = position.solve(budget=5000)
        for action in solution.actions:
            position = position.play(action)
        assert (position.status == "won") == (solution.verdict == "winnable")


def scrambled(rules, generator):
    """Stretches of runs, heaped at random, with face-down cards in any column."""
    stretches = [list(run[at : at + 4]) for run in RUNS.values() for at in range(0, 13, 4)]
    generator.shuffle(stretches)
    columns = [[] for _ in range(rules.variant.columns)]
    used = generator.sample(columns, generator.randint(1, len(columns)))
    reserve = [stretches[at].pop() for at in range(rules.variant.reserve_size * generator.randint(0, 1))]
    for stretch in stretches:
        generator.choice(used).extend(stretch)
    lines, spare = [], sum(rules.variant.face_down)
    for column in columns:
        hidden = generator.randint(0, max(0, min(spare, len(column) - 1)))
        spare -= hidden
        lines.append(f"[{' '.join(column[:hidden])}] {' '.join(column[hidden:])}")
    return "\n".join([*lines, f"Reserve: {' '.join(reserve)}"])


def words_of(position):
    return str(position).replace("[", "").replace("]", "").split()
