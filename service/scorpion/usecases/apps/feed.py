"""Reading an app's feed, so that a damaged record costs no reader its result."""

from scorpion.model.results import result_of
from scorpion.store.feeds import FeedEntry, FeedItem, FeedPage, FinalTournament, Position
from scorpion.store.ids import GAME_ID, TOURNAMENT_ID
from scorpion.usecases.services import Services


def read_feed(services: Services, app_id: str, after: Position, limit: int) -> FeedPage:
    page = services.store.feeds.read(app_id, after, limit)
    if sum(restore_entry(services, app_id, position) for position in page.damaged):
        return services.store.feeds.read(app_id, after, limit)
    return page


def restore_entry(services: Services, app_id: str, position: Position) -> bool:
    """From its game or tournament, if the feed's ids leave no doubt which that was."""
    ids = services.store.feeds.unaccounted_for(app_id, position.time)
    entries = list(filter(None, (_entry_for(services, its_id, position) for its_id in ids)))
    if len(entries) == 1:
        services.store.feeds.restore(app_id, entries[0])
    return len(entries) == 1


def _entry_for(services: Services, its_id: str, position: Position) -> FeedEntry | None:
    store = services.store
    if TOURNAMENT_ID.fullmatch(its_id):
        return FinalTournament(position, its_id)
    (game,) = store.games.load_many([its_id]) if GAME_ID.fullmatch(its_id) else [None]
    player = store.players.get(game.setup.player_id or "") if game and game.end_reason else None
    if game is None or player is None or player.external_id is None:
        return None
    totals = store.totals.if_readable(player.id)
    earned = totals.earned_by(its_id) if totals else []
    return FeedItem(position, result_of(game), player.external_id, earned, player.excluded)
