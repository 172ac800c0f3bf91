"""Each kind of record can change its format, and nothing is stored that would load as something else."""

from dataclasses import replace
from datetime import date

import pytest

from scorpion.model.actions import Redo, Resign, Restart, Undo
from scorpion.model.game import Deal, Setup
from scorpion.model.referee import start
from scorpion.model.requests import ActionRequest, NewGame
from scorpion.model.rounds import Round
from scorpion.rules.cards import DECK
from scorpion.rules.play import DealReserve, Move
from scorpion.rules.variants import RULE_SETS, VARIANTS, Rules
from scorpion.store import keys
from scorpion.store.codecs import fingerprints, game_setup
from scorpion.store.codecs.games import dump_head, load_game
from scorpion.store.codecs.records import RecordFormat, UnknownFormat

SETUP = Setup("0" * 34, Rules(), Deal("random", DECK, "ab" * 16), "1" * 26, True, "wait", 5000, 7000, 9000)


def stored(setup):
    return dump_head(start(setup), bytes(8))


def test_a_record_is_read_through_every_upgrade_since_its_format():
    first = RecordFormat("thing")
    second = RecordFormat("thing", add_b := lambda fields: fields | {"b": 0})
    third = RecordFormat("thing", add_b, lambda fields: {"sum": fields["a"] + fields["b"]})
    assert third.load(first.dump(a=1)) == {"sum": 1}
    assert third.load(second.dump(a=1, b=2)) == {"sum": 3}
    assert third.load(third.dump(sum=7)) == {"sum": 7}
    with pytest.raises(UnknownFormat, match="thing has format 3, and this release reads up to 2"):
        second.load(third.dump(sum=7))


def test_each_kind_of_record_has_its_own_number(api):
    games = [api.player().start(deal) for deal in ("random", "daily")]
    assert [api.redis.get(keys.game(game["id"]))[0] for game in games] == [2, 4]
    assert api.redis.get(keys.daily(date(2026, 12, 25), "scorpion")).startswith(b'{"format":2,')


@pytest.mark.parametrize(
    "changes",
    [
        *({"rules": rules} for rules in RULE_SETS),
        {"deal": Deal("numbered", DECK, number=10**20 - 1), "player_id": None, "ranked": False},
        {"deal": Deal("custom", DECK), "on_stuck": "end", "assists_allowed": False},
        *({"deal": Deal.daily(date(2026, 12, 25), DECK, "00" * 16, local)} for local in (False, True)),
        {"deal": Deal("winnable", DECK, "cd" * 16, difficulty="hard")},
        *({"deal": Deal("custom", DECK, copied=promise)} for promise in ("winnable", "easy")),
        {"deal": Deal("random", DECK, "cd" * 16, round=Round(8000, 68000, "ef" * 16, 1000))},
    ],
)
def test_a_setup_loads_as_it_was_stored(changes):
    setup = SETUP._replace(**changes)
    assert load_game(setup.id, stored(setup)).setup == setup


def test_rules_are_stored_under_fixed_ids():
    rules = Rules(VARIANTS["scorpion_ii"], "open", "clear")
    assert game_setup.dump_setup(SETUP._replace(rules=rules))[:3] == bytes([1, 2, 1])
    with pytest.raises(UnknownFormat, match="reserve rule 3"):
        game_setup.load_setup("", 2, bytes([0, 3]) + game_setup.dump_setup(SETUP)[2:], 0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": Rules(replace(Rules().variant, name="spider"))}, "'spider'.* has no id"),
        ({"rules": Rules(reserve="twice")}, "reserve rule 'twice' has no id"),
        ({"deal": Deal("random", DECK, "ab" * 17)}, "16 bytes cannot hold 17"),
        ({"player_id": "1" * 28}, "13 bytes cannot hold 14"),
    ],
)
def test_what_does_not_fit_is_refused(changes, cause):
    with pytest.raises(game_setup.DoesNotFit, match=cause):
        stored(SETUP._replace(**changes))


def test_requests_are_fingerprinted_as_stored_keys_know_them():
    actions = [Move("7D", 0), Move("AS", None, 3), DealReserve(), Undo(2), Redo(1), Restart(), Resign()]
    assert fingerprints.of_actions(ActionRequest(actions, 3, batch=True)) == (
        "((Move(card='7D', to=0, source=None), Move(card='AS', to=None, source=3), DealReserve(), "
        "Undo(steps=2), Redo(steps=1), Restart(), Resign()), 3, True)"
    )
    assert fingerprints.of_actions(ActionRequest([Resign()], None)) == "((Resign(),), None, False)"
    assert fingerprints.of_new_game(NewGame(kind="daily", day=date(2026, 1, 2), ranked=False)) == (
        "('scorpion.when_stuck.stay', 'wait', False, 'daily', None, datetime.date(2026, 1, 2), None)"
    )
    assert fingerprints.of_new_game(NewGame(kind="custom", deck=("AC", "2C"), copy_of=("ab", 7))) == (
        "('scorpion.when_stuck.stay', 'wait', True, 'custom', None, None, ('AC', '2C'))copy ab 7"
    )
