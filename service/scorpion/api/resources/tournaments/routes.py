"""The routes of tournaments. A round is started with `POST /v1/games`."""

from typing import Any, get_args

from flask import Response

from scorpion.api.http.media import CSV
from scorpion.api.http.routing import A_GAME, Answer, Call, Reply, Resource
from scorpion.api.resources.apps import PlayerQuery, asked_about
from scorpion.api.resources.leaderboards import RowsQuery
from scorpion.api.resources.tournaments.replies import (
    TournamentBoardSchema,
    TournamentPageSchema,
    TournamentResultPageSchema,
    TournamentSchema,
    present_tournament,
)
from scorpion.api.resources.tournaments.tables import board_reply, results_reply
from scorpion.api.resources.tournaments.terms_input import NewTournamentSchema, terms_in
from scorpion.api.schema.inputs import Choice, Commas, about
from scorpion.api.schema.paging import page, paging
from scorpion.model.tournaments import TournamentStatus
from scorpion.store.tournaments import LIST_PLACE
from scorpion.usecases.contests import tournaments as usecases

tournaments = Resource("Tournaments", "Everyone plays the same secret deals, once each.")

_TOURNAMENT = "/v1/tournaments/{tournament_id}"


class TournamentsQuery(paging(LIST_PLACE, default=20, most=100)):  # type: ignore[misc]
    status = Commas(Choice(get_args(TournamentStatus)), metadata=about("Every status if not given."))


@tournaments.post(
    "/v1/tournaments",
    access="token",
    policy="games",
    body=NewTournamentSchema,
    reply=TournamentSchema,
    statuses={201: "The tournament"},
    errors=["limit_reached"],
    located=True,
    stores=A_GAME,
)
def make_tournament(call: Call) -> Reply:
    """Make a tournament

    An app's takes only that app's players. A named player's takes any named player who has its id.
    It never changes once made. Play it by starting games with `{"deal": {"kind": "tournament", "id": ...}}`.
    """
    made = usecases.make_tournament(call.services, call.known_caller, terms_in(call.body), call.key)
    location = _TOURNAMENT.format(tournament_id=made.tournament.id)
    return Reply(present_tournament(made, call.caller), 201, {"Location": location})


@tournaments.get("/v1/tournaments", access="token", query=TournamentsQuery, reply=TournamentPageSchema)
def list_tournaments(call: Call) -> dict[str, Any]:
    """List your tournaments, newest first

    Those that you made or entered, and for an app's player those of the app that it may enter.
    Editions are listed by their series.
    A page may be short: go on until `next_cursor` is null.
    """
    query = call.query
    found, last = usecases.list_tournaments(
        call.services, call.known_caller, query.get("status", ()), query.get("cursor"), query["limit"]
    )
    return page((present_tournament(overview, call.caller) for overview in found), last)


@tournaments.get(_TOURNAMENT, query=PlayerQuery, reply=TournamentSchema, errors=["forbidden"])
def get_tournament(call: Call, tournament_id: str) -> dict[str, Any]:
    """Read a tournament"""
    tournament, who = usecases.get_tournament(call.services, tournament_id, call.caller), asked_about(call)
    shown = present_tournament(usecases.overviews(call.services, [tournament], who)[0], call.caller)
    if why := usecases.why_barred(call.services, tournament, who):
        shown |= {"barred": str(why), "barred_code": why.code, "barred_args": why.args}
    return shown


@tournaments.delete(_TOURNAMENT, access="token", statuses={204: "Deleted"})
def delete_tournament(call: Call, tournament_id: str) -> None:
    """Delete a tournament

    Its maker may, until someone first asks for a round. An edition of a series cannot be deleted.
    """
    usecases.delete_tournament(call.services, tournament_id, call.known_caller)


@tournaments.get(
    f"{_TOURNAMENT}/leaderboard",
    query=RowsQuery,
    reply=TournamentBoardSchema,
    other_media=[CSV],
    errors=["forbidden"],
    etag="shared",
)
def get_tournament_leaderboard(call: Call, tournament_id: str) -> Answer:
    """Read a tournament's board

    It orders by more wins, then the higher score, then fewer moves, then less time.
    """
    tournament = usecases.get_tournament(call.services, tournament_id, call.caller)
    period = tournament.starts_at, tournament.ends_at
    return board_reply(call, tournament.contest.board, tournament.app_id, period, tournament)


@tournaments.get(
    f"{_TOURNAMENT}/results",
    query=paging(default=100, most=1000),
    reply=TournamentResultPageSchema,
    other_media=[CSV],
    errors=["forbidden"],
)
def list_tournament_results(call: Call, tournament_id: str) -> dict[str, Any] | Response:
    """List a tournament's finished games, as they came in

    The app that made it may at any time, and anyone else from a minute after its end.
    Where games have been removed, a page may be short or empty: go on until `next_cursor` is null.
    """
    return results_reply(call, usecases.get_tournament(call.services, tournament_id, call.caller))
