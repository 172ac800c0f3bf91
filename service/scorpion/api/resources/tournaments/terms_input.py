"""The body that makes a tournament."""

from typing import Any, get_args

from marshmallow import ValidationError, fields, validate, validates_schema

from scorpion.api.resources.games.start_input import RulesInput, rules_in
from scorpion.api.schema.inputs import Choice, Code, Input, Moment, Name, Whole, about
from scorpion.model.players import MAX_NAME_LENGTH
from scorpion.model.tournaments import (
    MAX_INVITED,
    MAX_ROUNDS,
    AssistsRule,
    EntrantKind,
    Terms,
    TournamentDeal,
)
from scorpion.rules.deals import DIFFICULTIES
from scorpion.store.ids import PLAYER_ID
from scorpion.words.sentences import say

MAX_TITLE_LENGTH = 2 * MAX_NAME_LENGTH


class TournamentDealRequestSchema(Input):
    """Nobody chooses or sees the cards, the maker included."""

    kind = Choice(get_args(TournamentDeal), metadata=about("`winnable` if not given."))
    difficulty = Choice(DIFFICULTIES, metadata=about("Only with `winnable`."))

    @validates_schema
    def _check_level(self, given: dict[str, Any], **_: Any) -> None:
        if "difficulty" in given and given.get("kind") == "random":
            raise ValidationError(say("difficulty_needs_winnable"), "difficulty")


class NewTournamentSchema(RulesInput):
    name = Name(MAX_TITLE_LENGTH, required=True)
    ends_at = Moment(required=True, metadata=about("From 1 second to 92 days after the start."))
    starts_at = Moment(metadata=about("Now if not given."))
    rounds = Whole(1, MAX_ROUNDS, metadata=about("How many deals. 5 if not given."))
    deal = fields.Nested(TournamentDealRequestSchema)
    assists = Choice(
        get_args(AssistsRule), metadata=about("`none`, the default, refuses undo, redo, restart and hints.")
    )
    kind = Choice(get_args(EntrantKind), metadata=about("Who may enter. `human` if not given."))
    players = fields.List(
        Code(PLAYER_ID.pattern, say("not_a_player_id")),
        validate=[
            validate.Length(min=1, error=say("no_players")),
            validate.Length(max=MAX_INVITED, error=say("too_many_players", max=MAX_INVITED)),
        ],
        metadata=about("Only these players may enter. Name yourself too, if you mean to play."),
    )


def terms_in(given: dict[str, Any]) -> Terms:
    as_given = {name: given[name] for name in ("starts_at", "rounds", "assists", "kind") if name in given}
    deal = given.get("deal", {})
    return Terms(
        given["name"],
        given["ends_at"],
        rules=rules_in(given),
        deal=deal.get("kind", "winnable"),
        difficulty=deal.get("difficulty"),
        players=tuple(dict.fromkeys(given["players"])) if "players" in given else None,
        **as_given,
    )
