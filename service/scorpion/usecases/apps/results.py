"""An app's feed of results: reading it, and erasing a user from it."""

from scorpion.refusals import Refusal
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.players.profiles import delete_player
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import drain


def read_results(
    services: Services, app_id: str, after: Position | None, limit: int
) -> tuple[list[FeedItem], Position]:
    """The results after a position, or from the oldest kept, and the position to resume from."""
    results: list[FeedItem] = []
    while True:
        page = services.store.feeds.read(app_id, after or Position(), limit - len(results))
        if after is not None and page.lapsed:
            raise _expired("The feed no longer keeps the results after this cursor.")
        if after is not None and page.foreign:
            raise _expired("The store has been restored to before this cursor, or it is from another feed.")
        results += [item for item in page.items if isinstance(item, FeedItem)]
        if not page.more or len(results) == limit:
            return results, page.end
        after = page.end


def erase_user(services: Services, app_id: str, external_id: str) -> None:
    """Delete the user's player, if there still is one, and the results of every player that they have had."""
    store = services.store
    if player_id := store.apps.player_id(app_id, external_id):
        delete_player(services, player_id)
        publish_last_results(services, player_id)
    store.feeds.erase(app_id, external_id, store.webhooks.of_app(app_id))


def publish_last_results(services: Services, player_id: str) -> None:
    """Of a deleted player, while their user still leads to them. Later, they could follow an erasure."""
    if services.store.outbox.waiting_games(player_id):
        drain(services, player_id)


def _expired(why: str) -> Refusal:
    return Refusal("cursor_expired", f"{why} Read it afresh.")
