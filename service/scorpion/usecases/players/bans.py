"""What the operator does to a player who belongs to no app."""

from scorpion.model.players import Player
from scorpion.refusals import Refusal
from scorpion.usecases.players.callers import found
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain


def get_unmanaged_player(services: Services, player_id: str) -> Player:
    player = get_player(services, player_id)
    if player.app_id is not None:
        raise Refusal("forbidden", f"This player belongs to the app {player.app_id}, which alone manages it.")
    return player


def set_banned(services: Services, player_id: str, *, banned: bool) -> Player:
    player = get_unmanaged_player(services, player_id)
    changed = found(services.store.players.change(player.id, {"excluded": banned}, services.clock()))
    try_to_drain(services, player.id)
    return changed
