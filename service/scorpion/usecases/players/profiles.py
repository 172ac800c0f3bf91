"""Signing up, and profiles."""

from collections.abc import Mapping
from typing import Any

import orjson

from scorpion.model.player_totals import PlayerTotals
from scorpion.model.players import (
    GUEST_NAME,
    MAX_PREFERENCES_BYTES,
    Caller,
    Device,
    Player,
    PlayerKind,
    merged,
)
from scorpion.refusals import InvalidField, Refusal, found
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import new_id, new_player_id
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.players.tokens import first_token, new_token
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain
from scorpion.words.sentences import say

_ERASED_AT_ONCE = 500


def sign_up(
    services: Services, name: str | None, kind: PlayerKind, key: str | None = None
) -> tuple[Player, str]:
    """The player and their first token. Without a name, a guest. Whoever repeats `key` gets both again."""
    request_key = RequestKey.of(key, fingerprints.of_sign_up(name, kind), "sign-ups")
    player_id, now = new_player_id(request_key.shard if request_key else None), services.clock()
    player = Player(player_id, name or GUEST_NAME, kind, now, {}, guest=name is None)

    def make() -> tuple[Player, str]:
        first = new_token(Caller("player", player_id, player.guest), Device(new_id(), None, now), key)
        services.store.players.sign_up(player, first, request_key)
        return player, first.token

    def repeat(used_key: UsedKey) -> tuple[Player, str]:
        first = first_token(services, key, used_key)
        return player._replace(id=first.player_id, created_at=used_key.at), first.token

    return make_once(services, request_key, make, repeat)


def get_player(services: Services, player_id: str) -> Player:
    return found(services.store.players.get(player_id))


def get_totals(services: Services, player: Player) -> PlayerTotals:
    return services.store.totals.get(player.id)


def change_player(services: Services, player_id: str, fields: Mapping[str, Any]) -> Player:
    is_naming = "name" in fields and _own_master(services, player_id, "rename").guest
    changed = found(services.store.players.change(player_id, fields, services.clock()))
    if is_naming:  # its games are counted already, but its rows are still to be published
        try_to_drain(services, player_id)
    return changed


def merge_preferences(services: Services, player_id: str, patch: dict[str, Any]) -> dict[str, Any]:
    def patched(stored: dict[str, Any]) -> dict[str, Any]:
        preferences = merged(stored, patch)
        if len(orjson.dumps(preferences)) > MAX_PREFERENCES_BYTES:
            raise InvalidField("", say("preferences_too_large", max=MAX_PREFERENCES_BYTES))
        return preferences

    return found(services.store.players.change_preferences(player_id, patched))


def delete_own_player(services: Services, player_id: str) -> None:
    _own_master(services, player_id, "delete")
    delete_player(services, player_id)


def delete_player(services: Services, player_id: str) -> None:
    store = services.store
    store.players.get(player_id)  # a damaged profile refuses, since the erasure could not read it either
    store.players.retire(player_id, services.clock())
    # A great many games would keep the caller waiting, so those are left to the background worker.
    if not store.game_index.has_more_than(player_id, _ERASED_AT_ONCE):
        try_to_drain(services, player_id)


def _own_master(services: Services, player_id: str, verb: str) -> Player:
    """A portal's user must not pose as another, nor shed losses or a daily try and sign in afresh."""
    player = get_player(services, player_id)
    if player.app_id is not None:
        raise Refusal("forbidden", say(f"managed_by_app.{verb}"))
    return player


def get_unmanaged_player(services: Services, player_id: str) -> Player:
    """The operator moderates only those who belong to no app."""
    player = get_player(services, player_id)
    if player.app_id is not None:
        raise Refusal("forbidden", f"This player belongs to the app {player.app_id}, which alone manages it.")
    return player


def set_banned(services: Services, player_id: str, *, banned: bool) -> Player:
    player = get_unmanaged_player(services, player_id)
    changed = found(services.store.players.change(player.id, {"excluded": banned}, services.clock()))
    try_to_drain(services, player.id)
    return changed
