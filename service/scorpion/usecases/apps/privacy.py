"""What a private app keeps to itself: its boards, its tournaments and its players."""

from scorpion.model.players import Caller, Player, is_app
from scorpion.refusals import NotFound
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services


def is_hidden(services: Services, app_id: str | None, caller: Caller | None) -> bool:
    """Whether this app's things must give the caller a 404. `app_id` is None for those of no app."""
    if app_id is None or is_app(caller, app_id) or not services.store.apps.named(app_id).private:
        return False
    viewer = services.store.players.get(caller.id) if caller and caller.role == "player" else None
    return viewer is None or viewer.app_id != app_id


def get_visible_player(services: Services, player_id: str, caller: Caller | None) -> Player:
    """A banned player, too, is seen by nobody else."""
    player = get_player(services, player_id)
    if is_hidden(services, player.app_id, caller) or (
        player.banned and caller != Caller("player", player.id)
    ):
        raise NotFound("no_such_player")
    return player
