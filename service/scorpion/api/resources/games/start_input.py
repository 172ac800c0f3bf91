"""The body that starts a game."""

from datetime import date
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate

from scorpion.api.schema.fields import Tagged, instance_of
from scorpion.api.schema.inputs import Card, Choice, Code, Day, Input, Switch, Whole, Written, about, reading
from scorpion.model.game import OnStuck
from scorpion.model.requests import NewGame, NewRound
from scorpion.refusals import InvalidField
from scorpion.rules.deals import DIFFICULTIES, MAX_DEAL_NUMBER
from scorpion.rules.typed import Misread, read_deal_number, read_deck, shown, spelling, split_cards
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, Rules
from scorpion.store.ids import SERIES_ID, TOURNAMENT_ID
from scorpion.words.sentences import say

_DEAL_NUMBER = {"type": ["string", "integer"], "pattern": "^[1-9][0-9]{0,19}$", "minimum": 1}


class _DealNumber(Whole):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        try:
            number = read_deal_number(value.text if isinstance(value, Written) else value)
            if not isinstance(value, Written):
                return number
        except Misread as error:
            if error.sentence.code in ("ms_deal_number", "rounded_deal_number"):
                raise ValidationError(error.sentence) from None
        return super()._deserialize(value)  # 5.0, or a fault that any number can have


class _Deck(fields.List[str]):
    """A list of cards, or one line of them."""

    def _deserialize(self, value: Any, *where: Any, **_: Any) -> list[Any]:
        cards = super()._deserialize(split_cards(value) if isinstance(value, str) else value, *where)
        return list(reading(read_deck, cards))


class RandomDealSchema(Input):
    """A secret shuffle. `winnable` redraws until the solver has proved a win."""

    kind = Choice(["random", "winnable"], required=True)
    difficulty = Choice(
        DIFFICULTIES,
        metadata=about(
            "Only with `winnable`. Each level is about a third of those deals, by how often careless play "
            "wins them. An app's players get 403 unless the app has turned `difficulties` on."
        ),
    )


class DailyDealSchema(Input):
    """One secret, winnable deal for each variant and date, under the default options."""

    kind = Choice(["daily"], required=True)
    date = Day(metadata=about("Today in UTC if not given. It is open while it is that date anywhere."))


class NumberedDealSchema(Input):
    """The layout of the same game number in PySolFC."""

    kind = Choice(["numbered"], required=True)
    number = _DealNumber(
        1,
        MAX_DEAL_NUMBER,
        required=True,
        metadata=about("`12,345` and `#ms5` are taken too.", json_schema=_DEAL_NUMBER),
    )


class CustomDealSchema(Input):
    kind = Choice(["custom"], required=True)
    deck = _Deck(
        Card(),
        required=True,
        validate=validate.Length(equal=52),
        metadata=about("In dealing order. One line of text, such as `KD 3H 10D ...`, is taken too."),
    )


class RoundDealSchema(Input):
    """A round of a tournament, under its rules. A round that the player has started gives that same game."""

    kind = Choice(["tournament"], required=True)
    id = Code(TOURNAMENT_ID.pattern, say("not_a_tournament_id"), required=True)
    round = Whole(
        1, metadata=about("If not given: the first unfinished round, else the first unstarted one.")
    )


class SeriesDealSchema(RoundDealSchema):
    """A round of the series' open edition. Between editions: 409 `tournament_not_open`."""

    kind = Choice(["series"], required=True)
    id = Code(SERIES_ID.pattern, say("not_a_series_id"), required=True)


_DEALS: dict[str, type[Input]] = {
    "random": RandomDealSchema,
    "winnable": RandomDealSchema,
    "daily": DailyDealSchema,
    "numbered": NumberedDealSchema,
    "custom": CustomDealSchema,
    "tournament": RoundDealSchema,
    "series": SeriesDealSchema,
}
_KIND_WITH = {
    "number": "numbered",
    "deck": "custom",
    "date": "daily",
    "id": "tournament",
    "round": "tournament",
    "difficulty": "winnable",
}


class _Deal(Tagged):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError(say("not_an_object.deal", value=shown(value)))
        # A typed client may send the other kinds' fields as null.
        given = {name: inner for name, inner in value.items() if inner is not None or name not in _KIND_WITH}
        kind = given.get("kind")
        if kind is None:
            kind = next((kind for name, kind in _KIND_WITH.items() if name in given), "random")
        if not isinstance(kind, str) or spelling(kind) not in _DEALS:
            raise ValidationError({"kind": [say("not_a_choice", choices=list(_DEALS), value=shown(kind))]})
        if "difficulty" in given and spelling(kind) != "winnable":
            raise ValidationError({"difficulty": [say("difficulty_needs_winnable")]})
        return instance_of(_DEALS[spelling(kind)]).load({**given, "kind": kind})


class RulesInput(Input):
    variant = Choice(VARIANTS, metadata=about("`scorpion` if not given."))
    reserve = Choice(RESERVE_RULES, metadata=about("`when_stuck` if not given."))
    completed_runs = Choice(RUNS_RULES, metadata=about("`stay` if not given."))


class NewGameSchema(RulesInput):
    """Every field is optional."""

    deal = _Deal("kind", _DEALS, metadata=about("A random one if not given."))
    on_stuck = Choice(
        get_args(OnStuck), metadata=about("`end` ends a stuck game at once. `wait` if not given.")
    )
    ranked = Switch(metadata=about("False keeps a player's game off the boards. A tournament ignores it."))


def rules_in(given: dict[str, Any]) -> Rules:
    default = Rules()
    return Rules(
        VARIANTS[given.get("variant", default.variant.name)],
        given.get("reserve", default.reserve),
        given.get("completed_runs", default.completed_runs),
    )


def new_game_in(given: dict[str, Any]) -> NewGame | NewRound:
    rules, deal = rules_in(given), given.get("deal", {"kind": "random"})
    if deal["kind"] in ("tournament", "series"):
        options = {option: given[option] for option in Rules._fields if option in given}
        return NewRound(
            deal["id"], deal.get("round"), given.get("on_stuck", "wait"), options, deal["kind"] == "series"
        )
    if deal["kind"] == "daily" and rules != Rules(rules.variant):
        option = "reserve" if rules.reserve != Rules().reserve else "completed_runs"
        raise InvalidField(f"/{option}", say("daily_options"))
    day = deal.get("date")
    return NewGame(
        rules,
        given.get("on_stuck", "wait"),
        given.get("ranked", True),
        deal["kind"],
        deal.get("number"),
        day if isinstance(day, date) else None,
        tuple(deal["deck"]) if "deck" in deal else None,
        difficulty=deal.get("difficulty"),
    )
