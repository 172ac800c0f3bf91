"""A tournament, its board and its results, as replies show them."""

from typing import Any, get_args

from marshmallow import Schema

from scorpion.api.resources.games.present import present_rules
from scorpion.api.resources.games.schemas import RulesSchema
from scorpion.api.resources.leaderboards import BoardPlayerSchema, PeriodSchema
from scorpion.api.resources.results import PublicResultSchema, present_result
from scorpion.api.schema.fields import (
    count,
    flag,
    many,
    moment,
    one,
    one_of,
    present,
    sentence_args,
    text,
)
from scorpion.api.schema.paging import page_of
from scorpion.model.players import Caller, Player, is_app
from scorpion.model.results import Result
from scorpion.model.tournaments import AssistsRule, EntrantKind, Terms, TournamentDeal, TournamentStatus
from scorpion.rules.deals import DIFFICULTIES
from scorpion.usecases.contests.tournaments import Overview

_FOR_THE_APP = "Only for the key of the app that made the tournament."


class TournamentDealSchema(Schema):
    kind = one_of(get_args(TournamentDeal))
    difficulty = one_of(DIFFICULTIES, required=False)


class EntrySchema(Schema):
    rounds_started = count()
    rounds_finished = count()
    wins = count()


class TermsSchema(RulesSchema):
    name = text("Text that a user wrote: never insert it as HTML.")
    rounds = count()
    deal = one(TournamentDealSchema)
    assists = one_of(get_args(AssistsRule))
    kind = one_of(get_args(EntrantKind))
    time_limit = count("Of each game, in seconds.", allow_none=True)
    players = many(
        text(), "Only for the maker. Null if entry is not limited.", required=False, allow_none=True
    )


class TournamentSchema(TermsSchema):
    id = text("Unguessable: whoever has it may read the tournament.")
    status = one_of(
        get_args(TournamentStatus), "`closed` from `ends_at`, and `final` once every result is in."
    )
    starts_at = moment()
    ends_at = moment()
    series_id = text("Of an edition.", required=False)
    edition = count("Its number in its series, from 1.", required=False)
    entrants = count("It may lag a moment.")
    me = one(EntrySchema, "Only for an entrant. It never lags.", required=False)
    barred = text(
        "Why the caller cannot enter, even after choosing a name. Only `GET /v1/tournaments/{id}` gives it. "
        "Without a token, why a person who signed up could not.",
        required=False,
    )
    barred_code = text("The `detail_code` of the 403 that entering would get.", required=False)
    barred_args = sentence_args(required=False)
    created_at = moment()


class TournamentRowSchema(Schema):
    rank = count("From 1. Players who are level in `wins`, `score`, `moves` and `duration_ms` share one.")
    player = one(BoardPlayerSchema)
    wins = count()
    played = count("Rounds started.")
    playing = count("How many of those are not yet over, if any. It is not in the CSV.", required=False)
    score = count("Summed over finished games.")
    moves = count("Summed over wins.")
    duration_ms = count("Summed over wins.")


class TournamentBoardSchema(Schema):
    items = many(TournamentRowSchema)
    next_cursor = text(allow_none=True)
    total = count("The players on the whole board.")
    winners = count("How many of them have won a game.")
    period = one(PeriodSchema)


class TournamentResultSchema(PublicResultSchema):
    external_id = text(_FOR_THE_APP, required=False)
    excluded = flag(f"Whether the player is excluded now. {_FOR_THE_APP}", required=False)


TournamentPageSchema = page_of(TournamentSchema, "TournamentPage")
TournamentResultPageSchema = page_of(TournamentResultSchema, "TournamentResultPage")


def present_terms(terms: Terms, *, for_maker: bool) -> dict[str, Any]:
    """Those that are not shown as they are kept."""
    deal = {"kind": terms.deal, **({"difficulty": terms.difficulty} if terms.difficulty else {})}
    return {**present_rules(terms.rules), "deal": deal, **({"players": terms.players} if for_maker else {})}


def present_tournament(overview: Overview, caller: Caller | None) -> dict[str, Any]:
    tournament, card = overview.tournament, overview.scorecard
    terms = present_terms(tournament.terms, for_maker=caller == tournament.maker)
    shown = present(TournamentSchema, overview, tournament, tournament.terms, **terms)
    if edition := tournament.edition:
        shown |= {"series_id": edition.series_id, "edition": edition.number}
    if card.started_rounds:
        started, finished = card.started_rounds.bit_count(), card.finished_rounds.bit_count()
        shown["me"] = {"rounds_started": started, "rounds_finished": finished, "wins": card.wins}
    return shown


def present_tournament_result(result: Result, player: Player, caller: Caller | None) -> dict[str, Any]:
    shown = present_result(result)
    if is_app(caller, player.app_id):
        shown |= {"external_id": player.external_id, "excluded": player.excluded}
    return shown
