"""A game as replies show it."""

from typing import get_args

from marshmallow import Schema

from scorpion.api.schema.fields import Tagged, card, count, day, flag, many, moment, one, one_of, text
from scorpion.api.schema.paging import page_of
from scorpion.model.game import DealKind, EndReason, OnStuck, Status
from scorpion.rules.cards import SUITS
from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS


class RulesSchema(Schema):
    variant = one_of(VARIANTS)
    reserve = one_of(RESERVE_RULES)
    completed_runs = one_of(RUNS_RULES)


class DealNameSchema(Schema):
    kind = one_of([*get_args(DealKind), "tournament"])
    number = text("Of a numbered deal. A string, since 20 digits overflow JavaScript.", required=False)
    date = day("Of a daily.", required=False)
    difficulty = one_of(DIFFICULTIES, "Of a winnable deal that was asked for by level.", required=False)
    id = text("Of a tournament.", required=False)
    round = count("In a tournament, from 1.", required=False)
    series_id = text("If the tournament is an edition of a series.", required=False)


class DealSchema(DealNameSchema):
    commitment = text(
        "Of a secret deal: the hex SHA-256 of the salt, a colon, and the deck joined by spaces.",
        required=False,
    )
    salt = text("Once the game is over, and a daily's or a tournament's secrecy is over too.", required=False)
    deck = many(card(), "In dealing order. It appears when the salt does.", required=False)


class ColumnSchema(Schema):
    hidden = count("How many cards lie face down.")
    cards = many(card(), "The face-up cards, deepest first.")


class ReserveSchema(Schema):
    count = count()
    cards = many(card(), "Filled only under the `open` rule.")
    can_deal = flag()


class MoveSchema(Schema):
    """It can be posted unchanged, to `/moves` or in `/actions`."""

    type = one_of(["move"])
    card = card()
    source = count("Null for the open reserve.", data_key="from", allow_none=True)
    to = count()


class LegalMoveSchema(MoveSchema):
    """It can be posted unchanged, to `/moves` or in `/actions`."""

    idle = flag("It only shifts cards to an empty column, and never counts as a move that remains.")


class MovedSchema(Schema):
    """The cards leave one column's end for another's. Null is the open reserve."""

    type = one_of(["moved"])
    cards = many(card())
    source = count(data_key="from", allow_none=True)
    to = count(allow_none=True)
    position = count("When an undo returns a card to the open reserve: its index there.", required=False)


class FlippedSchema(Schema):
    """A column's top card turns face up, or face down again."""

    type = one_of(["flipped", "unflipped"])
    card = card()
    column = count()


class DealtSchema(Schema):
    """The reserve's cards land on these columns, one each, or go back."""

    type = one_of(["dealt", "undealt"])
    cards = many(card())
    columns = many(count())


class ClearedSchema(Schema):
    """A whole run leaves a column's end, or comes back."""

    type = one_of(["cleared", "uncleared"])
    cards = many(card())
    column = count()


class ResetSchema(Schema):
    """Redraw the table. Do the same on a type that you do not know, or a skipped version."""

    type = one_of(["reset"])


def _changes() -> object:
    kinds = {
        "moved": MovedSchema,
        "flipped": FlippedSchema,
        "dealt": DealtSchema,
        "cleared": ClearedSchema,
        "reset": ResetSchema,
    }
    return many(Tagged("type", kinds), "What leads from the version before to this one, in order.")


class AssistsSchema(Schema):
    undos = count()
    hints = count()
    restarts = count()


class GameSchema(Schema):
    id = text("For an anonymous game, this is the right to play it.")
    version = count("Rises by one with every accepted action, undo included.")
    status = one_of(get_args(Status), "Undo can still leave `stuck`. `won` and `lost` are final.")
    rules = one(RulesSchema)
    deal = one(DealSchema)
    columns = many(ColumnSchema)
    reserve = one(ReserveSchema)
    completed = many(one_of(SUITS), "The suits whose run is whole.")
    legal_moves = many(LegalMoveSchema, "Complete, with idle moves last. Empty once the game is over.")
    changes = _changes()
    score = count("0 to 52.")
    moves = count("The moves and the deal in the current line.")
    can_undo = flag()
    can_redo = flag()
    assists = one(AssistsSchema)
    assists_allowed = flag("False in a tournament that allows no undo, redo, restart or hint.")
    player_id = text(allow_none=True)
    ranked = flag()
    on_stuck = one_of(get_args(OnStuck))
    end_reason = one_of(get_args(EndReason), allow_none=True)
    created_at = moment()
    acted_at = moment("The time of its last action, or else of its start.")
    finished_at = moment(allow_none=True)
    expires_at = moment(
        "When a ranked or tournament game ends, or any other is deleted, if left alone.", allow_none=True
    )


class DealTakenSchema(Schema):
    type = one_of(["deal"])


class StepsTakenSchema(Schema):
    type = one_of(["undo", "redo"])
    steps = count("How far it went.")


class OtherActionSchema(Schema):
    """`expire` is the server's own, when a ranked or tournament game's time is up."""

    type = one_of(["restart", "resign", "expire"])


PLAYS: dict[str, type[Schema]] = {"move": MoveSchema, "deal": DealTakenSchema}


class HistoryItemSchema(Schema):
    version = count("The version that the action led to.")
    at = moment()
    action = Tagged("type", {**PLAYS, "undo": StepsTakenSchema, "restart": OtherActionSchema}, required=True)
    changes = _changes()


HistorySchema = page_of(HistoryItemSchema, "History")
GamePageSchema = page_of(GameSchema, "GamePage")
