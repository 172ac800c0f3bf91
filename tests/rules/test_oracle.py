from scorpion.rules.deals import numbered_deck
from scorpion.rules.legal import is_won, legal_moves
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.table import lay_out
from tests.support.oracle import oracle
from tests.support.tables import rules_of


def test_every_deal_matches_pysolfc():
    for deal in oracle("deals"):
        table = lay_out(rules_of(deal["variant"]), numbered_deck(int(deal["number"])))
        assert [list(column) for column in table.columns] == deal["columns"]
        assert (list(table.hidden), list(table.reserve)) == (deal["face_down"], deal["reserve"])


def test_every_playout_matches_pysolfc():
    for playout in oracle("playouts"):
        rules = rules_of(playout["variant"], playout["reserve"])
        table = lay_out(rules, numbered_deck(int(playout["number"])))
        for step in playout["steps"]:
            assert sorted([move.card, move.to] for move in legal_moves(rules, table)) == sorted(step["legal"])
            table, _ = play(rules, table, DealReserve() if step["play"] == "deal" else Move(*step["play"]))
            assert list(table.hidden) == step["face_down"]
        assert [list(column) for column in table.columns] == playout["final_columns"]
        assert is_won(rules, table) == playout["won"]
