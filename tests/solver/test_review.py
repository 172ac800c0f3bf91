import random
from itertools import count

from scorpion.rules.legal import is_won
from scorpion.rules.play import Move
from scorpion.rules.variants import Rules
from scorpion.solver import review as reviewing
from scorpion.solver.review import Review, review
from scorpion.solver.solution import Solution, solve
from tests.solver.endgames import legal_plays
from tests.solver.games import after, needs_compiled, opening
from tests.support.tables import table

RULES = Rules()
WINNABLE = opening(RULES, 5)


def random_game(start, seed):
    generator, plays = random.Random(seed), []
    while len(plays) < 60 and (options := legal_plays(RULES, start)):
        plays.append(generator.choice(options))
        start = after(RULES, start, plays[-1:])
    return plays


def thrown_away():
    games = (random_game(WINNABLE, seed) for seed in count())
    return next(plays for plays in games if review(RULES, WINNABLE, plays).mistake not in (None, 0))


@needs_compiled
def test_the_mistake_is_the_first_play_after_which_the_game_cannot_be_won():
    mistakes = set()
    for number in (5, 37, 49, 56, 57, 58):
        start = opening(RULES, number)
        for seed in range(3):
            plays = random_game(start, seed)
            lost = (i for i in range(len(plays)) if not is_winnable(after(RULES, start, plays[: i + 1])))
            found = review(RULES, start, plays)
            assert (found.verdict, found.mistake, found.exact) == ("winnable", next(lost, None), True)
            assert found.line_from == (len(plays) if found.mistake is None else found.mistake)
            assert is_won(RULES, after(RULES, start, [*plays[: found.line_from], *found.winning_line]))
            mistakes.add(found.mistake)
    assert len(mistakes) > 3


def is_winnable(start):
    return solve(RULES, start).verdict == "winnable"


def test_an_unwinnable_deal_has_no_mistake():
    start = opening(RULES, 1)
    assert review(RULES, start, random_game(start, 0)) == Review("unwinnable", None, (), None, True)


def test_a_won_game_has_no_mistake():
    plays = solve(RULES, WINNABLE).plays
    assert review(RULES, WINNABLE, plays) == Review("winnable", None, (), len(plays), True)


def test_a_game_resigned_at_once_shows_the_whole_way():
    assert review(RULES, WINNABLE, []) == Review("winnable", None, solve(RULES, WINNABLE).plays, 0, True)


def test_a_spent_budget_leaves_the_deal_open():
    assert review(RULES, WINNABLE, [], budget=10) == Review("unknown", None, (), None, False)


def test_no_play_is_blamed_while_the_table_before_it_is_undecided(monkeypatch):
    plays = thrown_away()
    mistake = review(RULES, WINNABLE, plays).mistake
    hard = after(RULES, WINNABLE, plays[:mistake])
    monkeypatch.setattr(
        reviewing,
        "solve",
        lambda rules, start, budget: (
            Solution("unknown", (), budget) if start == hard else solve(rules, start)
        ),
    )
    found = review(RULES, WINNABLE, plays)
    assert (found.verdict, found.mistake, found.exact) == ("winnable", None, False)
    assert found.line_from < mistake


def test_ten_thousand_hops_are_reviewed_in_a_few_searches(monkeypatch):
    start = table("KC-4C", "KD-AD", "KH-AH", "KS-AS", reserve="3C 2C AC")
    hops = [Move("KC", 4), Move("KC", 0)] * 4999
    searched = []
    monkeypatch.setattr(
        reviewing, "solve", lambda *given: searched.append(given) or Solution("unknown", (), 1)
    )
    assert review(RULES, start, hops) == Review("unknown", None, (), None, False)
    assert len(searched) == 2
