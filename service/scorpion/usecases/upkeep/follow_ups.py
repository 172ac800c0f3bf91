"""What follows a game's start or finish, once it is in the totals and on the boards."""

from collections.abc import Sequence
from typing import NamedTuple

from scorpion.model.player_totals import PlayerTotals
from scorpion.model.players import Player
from scorpion.model.results import Result
from scorpion.model.time import IN_FLIGHT
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.services import Services


class Counted(NamedTuple):
    player: Player
    game: Result
    earned: Sequence[str] = ()  # achievements


def index_tournament_game(services: Services, counted: Counted) -> None:
    """A start lists the tournament as entered, and a finish adds to its results."""
    tournaments, (player, game, _) = services.store.tournaments, counted
    if game.round is None or game.round.tournament_id is None:
        return
    if game.end_reason is not None:
        tournaments.add_result(game.round.tournament_id, game.game_id)
    elif player.app_id is None and (tournament := tournaments.get_many([game.round.tournament_id])[0]):
        tournaments.list_as_entered(tournament, player.id)  # an app's player reads the app's list instead


def append_to_feed(services: Services, counted: Counted) -> None:
    player, game, earned = counted
    if game.end_reason and player.app_id and player.external_id:
        item = FeedItem(Position(), game, player.external_id, earned, player.excluded)
        services.store.feeds.append(player.app_id, item, services.clock())


# In order. After a crash they run again, so a repeat must change nothing.
FOLLOW_UPS = (index_tournament_game, append_to_feed)


def follow_up_again(
    services: Services, player: Player, events: Sequence[Result], totals: PlayerTotals
) -> None:
    """For a rebuild, since lost writes or a damaged entry may have left some out."""
    due = still_due_in_feed(services, player, events)
    lacking = {game_id for _, game_id in services.store.inspector.lacking_results(player, [], due)}
    for game in events:
        index_tournament_game(services, Counted(player, game))
    for game in due:
        if game.game_id in lacking:
            append_to_feed(services, Counted(player, game, totals.earned_by(game.game_id)))


def still_due_in_feed(services: Services, player: Player, events: Sequence[Result]) -> list[Result]:
    """Oldest first. A feed forgets the results that have lapsed, and would take those a second time."""
    if player.app_id is None:
        return []
    since = max(
        services.store.feeds.whole_after(player.app_id), services.clock() - services.retention.results
    )
    return sorted((it for it in events if it.finished_at > since + IN_FLIGHT), key=lambda it: it.finished_at)
