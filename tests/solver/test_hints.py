import random

import pytest

from scorpion.model.game import Deal
from scorpion.model.referee import act_in_batch
from scorpion.rules.cards import DECK
from scorpion.rules.legal import is_stuck, is_won, legal_moves
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.rules.view import as_remembered, shown_by, visible_cards
from scorpion.sim import Position
from scorpion.solver import hints
from scorpion.solver.hints import Hint, hint
from scorpion.solver.solution import solve
from scorpion.solver.winnable import winnable_deck
from scorpion.usecases.games.advice import hint_for
from scorpion.words.cards import name_of
from tests.solver.endgames import can_be_won, decided_endgames, endgame, is_idle
from tests.solver.games import every_rule_set, needs_compiled, opening
from tests.support.tables import table
from tests.support.walks import new_game

# Twice each card for plays that are not idle, the deal, and six hops before it and before each King.
MOST_HINTS = 2 * 52 + 3 + 6 * 5


def hint_on(rules, start):
    return hint(rules, as_remembered(start, visible_cards(rules, start)))


def follow(rules, start, seen=()):
    """The last table, after checking each hint on the way."""
    seen, met = {*seen, *visible_cards(rules, start)}, set()
    while (advice := hint(rules, as_remembered(start, seen))).play is not None:
        assert start not in met and len(met) < MOST_HINTS
        met.add(start)
        assert 0 <= advice.win_chance <= 1
        assert not [
            card for card in set(DECK) - visible_cards(rules, start) if name_of(card) in advice.reason
        ]
        before, (start, step) = start, play(rules, start, advice.play)
        seen.update(shown_by(step, before, start))
    assert is_won(rules, start) or is_stuck(rules, start, legal_moves(rules, start))
    return start


@needs_compiled
@every_rule_set
@pytest.mark.parametrize(
    "effort", [hints.Effort(8, 500, 2000), hints.Effort(2, 40, 15)], ids=["some", "starved"]
)
def test_following_hints_comes_to_an_end(rules, effort, monkeypatch):
    """A starved search changes its mind most easily."""
    monkeypatch.setattr(hints, "_THOUGHT", effort)
    monkeypatch.setattr(hints, "_GLANCE", effort)
    monkeypatch.setattr(hints, "_DEEP_GATHERING", effort.gathering)
    follow(rules, opening(rules, 5))
    follow(rules, opening(rules, 37), seen=DECK)
    follow(rules, opening(rules, 49), seen=random.Random(0).sample(DECK, 26))
    for seed in range(6):
        follow(*endgame(rules, seed))


@needs_compiled
@every_rule_set
def test_with_every_card_seen_hints_win_what_can_be_won(rules):
    for narrow, start, winnable in decided_endgames(rules, 8):
        if not rules.variant.kings_only:
            winnable = can_be_won(narrow, start, idle=False)  # Wasp's hints make no idle move
        assert is_won(narrow, follow(narrow, start, seen=DECK)) == winnable, start


def _game_after(rules, deck, plays, kind="random"):
    game = new_game(rules, deck)
    game = game._replace(setup=game.setup._replace(deal=Deal(kind, deck)))
    return act_in_batch(game, plays, game.acted_at)[-1]


def _by_the_service(rules, deck, plays):
    return [hint_for(_game_after(rules, deck, plays, kind)) for kind in ("random", "winnable")]


def _by_the_simulator(rules, deck, plays):
    return Position(rules, _game_after(rules, deck, plays).table).hint()


@needs_compiled
@every_rule_set
@pytest.mark.parametrize("advise", [_by_the_service, _by_the_simulator])
def test_games_that_differ_only_in_unseen_cards_get_the_same_hint(rules, advise):
    """Each is given the whole deck, and must hide the unseen cards from the solver by itself."""
    chooser = random.Random(5)
    deck = winnable_deck(rules, shuffle=lambda: tuple(chooser.sample(DECK, len(DECK))))
    line = solve(rules, lay_out(rules, deck)).plays
    for plays in (line[:1], line[:10]):
        unseen = sorted(set(DECK).difference(_game_after(rules, deck, plays).seen_cards()))
        swap = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
        other = tuple(swap.get(card, card) for card in deck)
        assert other != deck
        assert advise(rules, other, plays) == advise(rules, deck, plays)


@needs_compiled
def test_hints_win_most_winnable_deals():
    numbers = (5, 37, 49, 56, 57, 58, 63, 65, 87, 100, 109, 113)
    assert sum(is_won(Rules(), follow(Rules(), opening(Rules(), number))) for number in numbers) >= 8


def test_it_says_to_deal_when_only_that_remains():
    start = table("KC-2C", "KD-2D", "KH-2H", "KS-AS", reserve="AC AD AH")
    advice = hint(Rules(), start)
    assert advice == Hint(DealReserve(), "deals the reserve, as no useful move remains", 1.0)


def test_it_hops_when_the_deal_would_land_badly():
    start = table("KC-3C", "KD-3D", "KH-3H", "KS-AS", "", "AD AH AC", reserve="2D 2H 2C")
    advice = hint(Rules(), start)
    assert is_idle(Rules(), start, advice.play)
    assert advice.reason == "changes which cards the reserve will land on"
    assert is_won(Rules(), follow(Rules(), start, seen=DECK))


def test_a_stuck_game_and_a_won_one_get_no_play():
    stuck = table("KC | QC-AC", "KD-AD", "KH-AH", "KS-AS")
    assert hint_on(Rules(), stuck) == Hint(None, "no useful move remains", 0.0)
    assert hint_on(Rules(), table("KC-AC", "KD-AD", "KH-AH", "KS-AS")) == Hint(None, "the game is won", 1.0)


def test_a_lost_game_still_gets_a_play_but_no_chance():
    advice = hint_on(Rules(), table("KC | QC-AC", "KD-2D", "KH-AH AD", "KS-AS"))
    assert (advice.play, advice.win_chance) == (Move("AD", 1), 0.0)


def test_a_card_seen_before_an_undo_sharpens_the_chance():
    # In most other orders, the 2s would cover each other's 3s.
    start = table("KC-3C", "KD-3D", "KH-3H", "KS-AS", "AC", "AD", "AH", reserve="2C 2D 2H")
    assert 0 < hint_on(Rules(), start).win_chance < hint(Rules(), start).win_chance == 1
