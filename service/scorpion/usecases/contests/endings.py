"""Telling an app that its tournament has turned final."""

from itertools import compress

from scorpion.model.tournaments import Tournament
from scorpion.model.webhooks import TOP_ROWS
from scorpion.refusals import found
from scorpion.store.board_pages import Window
from scorpion.store.damage import AwaitsRebuild
from scorpion.store.feeds import FinalTournament, Position
from scorpion.store.outbox import Settled
from scorpion.usecases.contests.leaderboards import BoardPage, read_board
from scorpion.usecases.contests.tournaments import Overview
from scorpion.usecases.services import Services


def announce(services: Services, tournament_id: str, settled: Settled) -> None:
    """Once it is final. The feed takes it once, however often this runs."""
    store, now = services.store, services.clock()
    tournament = store.tournaments.get(tournament_id)
    if tournament is not None and tournament.app_id is not None:
        if not _is_final(tournament, settled):
            return
        if _is_news(services, tournament):
            store.feeds.append(tournament.app_id, FinalTournament(Position(), tournament.id), now)
    store.tournaments.mark_announced(tournament_id)


def final_standings(services: Services, tournament_id: str) -> tuple[Overview, BoardPage]:
    """An announced tournament with its top rows, as they are now. It names no player who has been deleted."""
    tournament = found(services.store.tournaments.get(tournament_id), "no_such_tournament")
    if tournament.terms.players:
        invited = tuple(
            compress(tournament.terms.players, services.store.players.not_gone(tournament.terms.players))
        )
        tournament = tournament._replace(terms=tournament.terms._replace(players=invited))
    was_final = _is_final(tournament, services.store.outbox.settled())
    page = read_board(services, tournament.contest.board, Window(TOP_ROWS), None).make()
    # Asked again, in case a rebuild has just begun.
    if not (was_final and page.whole and _is_final(tournament, services.store.outbox.settled())):
        raise AwaitsRebuild  # the board may lack its winner, so the delivery waits
    return Overview(tournament, "final", page.total), page


def _is_final(tournament: Tournament, settled: Settled) -> bool:
    return tournament.ends_at <= settled.until_for(tournament.contest)


def _is_news(services: Services, tournament: Tournament) -> bool:
    """An edition that nobody entered is not."""
    (entrants,) = services.store.board_pages.count_players([tournament.contest.board])
    return entrants > 0 or not tournament.edition
