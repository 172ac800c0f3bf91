"""Apps: their keys, their settings and their players."""

from collections.abc import Mapping
from typing import Any

from scorpion.model.players import GUEST_NAME, UNNAMED, App, Player, PlayerKind
from scorpion.refusals import InvalidField, found
from scorpion.store.ids import new_app_key, new_id, new_player_id
from scorpion.store.outbox import Task
from scorpion.usecases.apps.results import publish_last_results
from scorpion.usecases.players import profiles
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain
from scorpion.words.sentences import say

_REPUBLISHED_A_SWEEP = 1000


def create_app(services: Services, name: str) -> tuple[App, str]:
    app = App(new_id(), name, services.clock())
    key = new_app_key(app.id)
    services.store.apps.create(app, key)
    return app, key


def get_app(services: Services, app_id: str) -> App:
    return found(services.store.apps.get(app_id), "unknown_app")


def change_app(services: Services, app_id: str, switches: Mapping[str, bool]) -> App:
    services.store.apps.change(app_id, switches)
    return get_app(services, app_id)


def list_apps(services: Services) -> list[App]:
    apps = services.store.apps.get_many(services.store.apps.ids())
    return sorted(filter(None, apps), key=lambda app: app.created_at)


def rotate_key(services: Services, app_id: str) -> tuple[App, str]:
    """The old key stops working at once. A revoked app works again."""
    app, key = get_app(services, app_id), new_app_key(app_id)
    services.store.apps.set_key(app_id, key)
    return app._replace(revoked=False), key


def revoke_app(services: Services, app_id: str) -> App:
    """The key stops working. The app's players, their tokens and its feed stay."""
    app = get_app(services, app_id)
    services.store.apps.set_key(app_id, None)
    return app._replace(revoked=True)


def keep_player(
    services: Services,
    app_id: str,
    external_id: str,
    kind: PlayerKind | None,
    fields: Mapping[str, Any],
    *,
    guest: bool = False,
) -> tuple[Player, bool]:
    """Create or change the player for one of the app's users. Also says whether it is new.

    `guest` is only for a new one.
    """
    store, now = services.store, services.clock()
    while True:
        player_id = store.apps.player_id(app_id, external_id)
        player = store.players.get(player_id) if player_id else None
        created = player is None
        if player is None:
            if player_id:
                publish_last_results(services, player_id)
            # The app and the player are in different slots: draft, claim the external id, then confirm.
            name = GUEST_NAME if guest else UNNAMED
            player = Player(new_player_id(), name, kind or "human", now, {}, app_id, external_id, guest=guest)
            store.players.draft(player._replace(**fields))
            if not store.apps.swap_player(app_id, external_id, player_id, player.id):
                store.players.erase(player.id, now)
                continue
        if kind not in (None, player.kind):
            raise InvalidField("/kind", say("kind_never_changes", kind=player.kind))
        if changed := store.players.change(player.id, fields, now):
            if "excluded" in fields or changed.guest != player.guest:
                try_to_drain(services, player.id)
            return changed, created


def get_player(services: Services, app_id: str, external_id: str) -> Player:
    return profiles.get_player(services, services.store.apps.player_id(app_id, external_id) or "")


def list_players(services: Services, app_id: str, after: str, limit: int) -> tuple[list[Player], str | None]:
    """In the order of their external ids, and the id to go on from."""
    store = services.store
    listed: list[Player] = []
    while len(listed) <= limit and (page := store.apps.players(app_id, after, limit + 1)):
        listed += store.players.find(list(page.values()))[0].values()
        after = next(reversed(page))
    return listed[:limit], listed[limit - 1].external_id if len(listed) > limit else None


def republish_players(services: Services, app_id: str) -> None:
    """After a change of `private`, take the app's next players off the public boards, or put them back."""
    store = services.store
    if (republishing := store.apps.republishing(app_id)) is None:
        return
    page = store.apps.players(app_id, republishing.after, _REPUBLISHED_A_SWEEP)
    for player_id in page.values():
        store.outbox.add(player_id, Task.REPUBLISH, services.clock())
    more = len(page) == _REPUBLISHED_A_SWEEP
    store.apps.move_republishing(
        app_id, republishing, republishing._replace(after=next(reversed(page))) if more else None
    )
