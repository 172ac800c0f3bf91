"""What holds at every step of every game, under all 24 rule sets."""

import copy
from random import Random

import orjson
import pytest

from scorpion.api.resources.games.present import present_game
from scorpion.api.resources.games.schemas import GameSchema
from scorpion.api.schema.reply_check import check_reply
from scorpion.model.actions import Redo, Undo
from scorpion.model.history import entry_for, replay
from scorpion.model.referee import act
from scorpion.refusals import Refusal
from scorpion.rules.cards import DECK, RUNS
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.variants import RULE_SETS
from scorpion.rules.view import view_of, visible_cards
from tests.support.tables import rules_id
from tests.support.walks import plain, walk


@pytest.fixture(scope="module", params=RULE_SETS, ids=rules_id)
def walks(request):
    return [list(walk(request.param, Random(seed))) for seed in range(3)]


@pytest.fixture
def steps(walks):
    return [step for one in walks for step in one]


def shown(game):
    return orjson.loads(orjson.dumps(present_game(game, 0)))


def outcomes(rules, table):
    """Of every action that can be named: None if it is accepted, else the refusal."""
    found = {}
    columns = [None, *range(len(table.columns))]
    for action in [DealReserve(), *(Move(card, to) for card in DECK for to in columns)]:
        try:
            play(rules, table, action)
            found[action] = None
        except Refusal as refusal:
            found[action] = (refusal.code, refusal.facts, str(refusal))
    return found


def test_52_cards_are_conserved_and_every_top_card_is_face_up(steps):
    for _, _, game in steps:
        table = game.table
        assert sorted(sum((*table.columns, table.reserve, *map(RUNS.get, table.cleared)), ())) == sorted(DECK)
        assert all(hidden < len(column) or not hidden for column, hidden in zip(*table[:2], strict=True))


def test_legal_moves_are_exactly_what_is_accepted_with_idle_ones_last(steps):
    for _, _, game in steps[::31]:
        view = view_of(game.setup.rules, game.table)
        accepted = {
            action for action, refusal in outcomes(game.setup.rules, game.table).items() if not refusal
        }
        listed = {Move(move.card, to) for move in view.legal_moves for to in (move.to, None)}
        assert accepted == listed | ({DealReserve()} if view.can_deal else set())
        assert sorted(view.legal_moves, key=lambda move: move.idle) == view.legal_moves


def test_undo_gives_the_table_before_and_redo_restores_everything(steps):
    for before, action, game in steps:
        if isinstance(action, (Move, DealReserve)) and game.end_reason is None:
            undone = act(game, Undo(), 0)
            redone = act(undone, Redo(), 0)
            assert undone.table == before.table
            assert (redone.table, plain(redone).line, redone.seen) == (
                game.table,
                plain(game).line,
                game.seen,
            )
            assert redone.changes() == game.changes()


def apply_change(table, change):
    """As a front end would, knowing no rules."""
    columns, reserve, kind = table["columns"], table["reserve"], change["type"]

    def take(index, cards):
        assert columns[index]["cards"][-len(cards) :] == cards
        del columns[index]["cards"][-len(cards) :]

    if kind == "moved":
        if change["from"] is None:
            reserve["cards"].remove(*change["cards"])
            reserve["count"] -= 1
        else:
            take(change["from"], change["cards"])
        if change["to"] is None:
            reserve["cards"].insert(change["position"], *change["cards"])
            reserve["count"] += 1
        else:
            columns[change["to"]]["cards"] += change["cards"]
    elif kind in ("dealt", "undealt"):
        for card, index in zip(change["cards"], change["columns"], strict=True):
            columns[index]["cards"].append(card) if kind == "dealt" else take(index, [card])
            reserve["count"] += -1 if kind == "dealt" else 1
    elif kind == "flipped":
        assert not columns[change["column"]]["cards"]
        columns[change["column"]] = {
            "hidden": columns[change["column"]]["hidden"] - 1,
            "cards": [change["card"]],
        }
    elif kind == "unflipped":
        take(change["column"], [change["card"]])
        columns[change["column"]]["hidden"] += 1
    elif kind == "cleared":
        take(change["column"], change["cards"])
    else:
        assert kind == "uncleared"
        columns[change["column"]]["cards"] += change["cards"]


def test_applying_the_changes_to_the_table_before_gives_the_table_after(steps):
    def table_of(reply):
        reserve = {name: reply["reserve"][name] for name in ("count", "cards")}
        return copy.deepcopy({"columns": reply["columns"], "reserve": reserve})

    for before, _, game in steps:
        table, reply = table_of(shown(before)), shown(game)
        check_reply(GameSchema, reply)
        if reply["changes"] != [{"type": "reset"}]:
            for change in reply["changes"]:
                apply_change(table, change)
            assert table == table_of(reply)


def test_shuffling_the_unseen_cards_changes_no_view_and_no_refusal(steps):
    random = Random(0)
    for _, _, game in steps[::31]:
        unseen = [card for card in DECK if card not in game.seen_cards()]
        swap = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))

        def swapped(cards, swap=swap):
            return tuple(swap.get(card, card) for card in cards)

        table = game.table._replace(
            columns=tuple(map(swapped, game.table.columns)), reserve=swapped(game.table.reserve)
        )
        deal = game.setup.deal._replace(deck=swapped(game.setup.deal.deck))
        assert shown(game._replace(table=table, setup=game.setup._replace(deal=deal))) == shown(game)
        assert outcomes(game.setup.rules, table) == outcomes(game.setup.rules, game.table)


def test_the_cards_seen_are_those_that_have_ever_been_face_up(walks):
    for steps in walks:
        seen = visible_cards(steps[0][0].setup.rules, steps[0][0].table)
        for _, _, game in steps:
            seen |= visible_cards(game.setup.rules, game.table).union(*map(RUNS.get, game.table.cleared))
            assert game.seen_cards() == seen


def test_replaying_the_history_gives_every_version(walks):
    for steps in walks:
        versions = [steps[0][0], *(after for _, _, after in steps)]
        replayed = replay(versions[0].setup, [entry_for(*step) for step in steps])
        assert list(map(plain, replayed)) == list(map(plain, versions))
