"""Signing up, profiles and tokens."""

from collections.abc import Mapping
from typing import Any

from scorpion.model.player_totals import PlayerTotals
from scorpion.model.players import MAX_TOKENS, Device, Player, PlayerKind
from scorpion.refusals import Conflict, Refusal
from scorpion.store.ids import new_id, new_player_id, new_player_token
from scorpion.store.keys import GAME_LISTS
from scorpion.usecases.outbox import try_to_drain
from scorpion.usecases.services import Services

_ERASED_AT_ONCE = 500


def sign_up(services: Services, name: str, kind: PlayerKind) -> tuple[Player, str]:
    player = Player(new_player_id(), name, kind, services.clock(), {})
    services.store.players.draft(player)
    return player, add_token(services, player.id, None)[1]


def get_player(services: Services, player_id: str) -> Player:
    return _found(services.store.players.get(player_id))


def get_totals(services: Services, player_id: str) -> PlayerTotals:
    return services.store.totals.get(get_player(services, player_id).id)


def change_player(services: Services, player_id: str, fields: Mapping[str, Any]) -> Player:
    if "name" in fields:
        _check_own_master(services, player_id, "rename")
    return _found(services.store.players.change(player_id, fields, services.clock()))


def delete_own_player(services: Services, player_id: str) -> None:
    _check_own_master(services, player_id, "delete")
    delete_player(services, player_id)


def delete_player(services: Services, player_id: str) -> None:
    services.store.players.retire(player_id, services.clock())
    # A great many games would keep the caller waiting, so those are left to the background worker.
    if (
        len(services.store.game_index.newest(player_id, GAME_LISTS, None, _ERASED_AT_ONCE + 1))
        <= _ERASED_AT_ONCE
    ):
        try_to_drain(services, player_id)


def add_token(
    services: Services, player_id: str, name: str | None, *, replace_oldest: bool = False
) -> tuple[Device, str]:
    device, token = Device(new_id(), name, services.clock()), new_player_token(player_id)
    outcome = services.store.players.add_token(player_id, device, token, replace_oldest=replace_oldest)
    if outcome == "gone":
        raise no_such_player()
    if outcome == "too_many":
        raise Conflict("limit_reached.tokens", max=MAX_TOKENS)
    return device, token


def list_tokens(services: Services, player_id: str) -> list[tuple[bytes, Device]]:
    """Each token's digest and device, oldest first."""
    devices = services.store.players.devices(player_id)
    return sorted(devices.items(), key=lambda item: (item[1].created_at, item[1].id))


def revoke_token(services: Services, player_id: str, device_id: str) -> None:
    if not services.store.players.revoke_token(player_id, device_id):
        raise Refusal("not_found", "This player has no such token.")


def revoke_tokens(services: Services, player_id: str) -> None:
    """Until none is left: one that is not yet revoked could make another meanwhile."""
    while devices := services.store.players.devices(player_id):
        for device in devices.values():
            services.store.players.revoke_token(player_id, device.id)


def _check_own_master(services: Services, player_id: str, verb: str) -> None:
    """A portal's user must not pose as another, nor shed losses or a daily try and sign in afresh."""
    if get_player(services, player_id).app_id is not None:
        raise Refusal("forbidden", f"This player belongs to an app, and only the app can {verb} it.")


def no_such_player() -> Refusal:
    return Refusal("not_found", "There is no such player.")


def _found(player: Player | None) -> Player:
    if player is None:
        raise no_such_player()
    return player
