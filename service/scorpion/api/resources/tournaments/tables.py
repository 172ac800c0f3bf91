"""Boards and results: a page of JSON, or every row as CSV."""

from collections.abc import Iterator
from typing import Any

from flask import Response

from scorpion.api.http.media import CSV, prefers
from scorpion.api.http.routing import Answer, Call
from scorpion.api.resources.downloads import ROWS_A_PIECE, columns_of, csv_download
from scorpion.api.resources.leaderboards import app_calling, present_rows, read_rows
from scorpion.api.resources.tournaments.replies import (
    TournamentResultSchema,
    TournamentRowSchema,
    present_tournament_result,
)
from scorpion.api.schema.paging import number_in, page
from scorpion.model.contests.base import Board
from scorpion.model.players import is_app
from scorpion.model.tournaments import Tournament
from scorpion.store.damage import Damaged
from scorpion.usecases.contests.leaderboards import read_whole_board
from scorpion.usecases.contests.tournaments import list_results, rounds_in_play

Rows = list[dict[str, Any]]

_OF_OTHER_DEALS = ("number", "date")


def board_reply(
    call: Call,
    board: Board,
    app_id: str | None,
    period: tuple[int | None, int | None],
    latest: Tournament | None,
    closes_at: int | None = None,
) -> Answer:
    """`latest` is the one tournament on this board whose rounds may be in play."""
    if prefers(call.environ, CSV):
        columns = [*columns_of(TournamentRowSchema, (*_hidden(call, app_id), "playing")), "final"]
        return csv_download(call, columns, _all_rows(call, board, closes_at))
    rows, app = read_rows(call, board, closes_at), app_calling(call)
    if latest is None or latest.ends_at <= call.services.clock():
        return rows.shown(lambda found: present_rows(found, *period, app), period, app)
    found = rows.make()  # a round can end with no change to its row
    shown = present_rows(found, *period, app)
    playing = rounds_in_play(call.services, latest, [row.player_id for row, _ in found.rows])
    for row in shown["items"]:
        row |= {"playing": count} if (count := playing.get(row["player"]["id"])) else {}
    return shown


def results_reply(call: Call, tournament: Tournament) -> dict[str, Any] | Response:
    if not prefers(call.environ, CSV):
        return page(*_results(call, tournament, number_in(call.query) or 0, call.query["limit"], whole=False))
    columns = columns_of(TournamentResultSchema, _hidden(call, tournament.app_id) + _OF_OTHER_DEALS)
    return csv_download(call, columns, _all_results(call, tournament))


def _hidden(call: Call, app_id: str | None) -> tuple[str, ...]:
    return () if is_app(call.caller, app_id) else ("external_id", "excluded")


def _all_rows(call: Call, board: Board, closes_at: int | None) -> Iterator[Rows]:
    for found in read_whole_board(call.services, board, ROWS_A_PIECE, call.query.get("players"), closes_at):
        if not found.whole:
            raise Damaged
        rows = present_rows(found, None, None, call.caller)["items"]
        yield [row | {"final": found.final} for row in rows]


def _all_results(call: Call, tournament: Tournament) -> Iterator[Rows]:
    first: int | None = 0
    while first is not None:
        rows, first = _results(call, tournament, first, ROWS_A_PIECE, whole=True)
        yield rows


def _results(
    call: Call, tournament: Tournament, first: int, limit: int, *, whole: bool
) -> tuple[Rows, int | None]:
    found, last = list_results(call.services, tournament, call.caller, first, limit, whole=whole)
    return [present_tournament_result(result, player, call.caller) for result, player in found], last
