"""A player's preferences, which several devices may change at once."""

from typing import Any

from marshmallow import INCLUDE, Schema

from scorpion.api.http.routing import Call, Resource
from scorpion.api.resources.players import ME, players, storable
from scorpion.usecases.players.profiles import merge_preferences

preferences = Resource(players.tag, players.description)


class PreferencesSchema(Schema):
    """Any JSON object."""

    class Meta:
        unknown = INCLUDE


class PreferencesPatchSchema(PreferencesSchema):
    """An RFC 7396 merge patch: objects merge, null removes a key, and any other value replaces."""

    def load(self, data: Any, **_: Any) -> Any:
        return storable(data)


@preferences.patch(f"{ME}/preferences", access="player", body=PreferencesPatchSchema, reply=PreferencesSchema)
def patch_preferences(call: Call) -> dict[str, Any]:
    """Change some of your preferences

    The patch is applied atomically, so two devices do not undo each other's settings.
    The reply is the whole preferences. `application/merge-patch+json` is taken as any JSON is.
    """
    return merge_preferences(call.services, call.me, call.body)
