"""Giving a guest a name."""

from collections.abc import Mapping
from typing import Any

from scorpion.model.players import Player
from scorpion.model.time import DAY, day_of
from scorpion.rules.variants import VARIANTS
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain


def name_guest(services: Services, player_id: str, fields: Mapping[str, Any]) -> Player | None:
    """Its games are counted already, so only its rows are still to be published. None if it is gone."""
    now = services.clock()
    # The days on either side too, for clocks that differ at midnight.
    dailies = [(day_of(now + days * DAY), variant) for days in (-1, 0, 1) for variant in VARIANTS]
    player = services.store.guests.name(player_id, fields, dailies, now)
    try_to_drain(services, player_id)
    return player
