"""Players, their profiles and their preferences."""

from contextlib import suppress
from typing import Any, get_args

import orjson
from marshmallow import INCLUDE, Schema, ValidationError, fields, validates_schema

from scorpion.api.http import quota
from scorpion.api.http.auth import unguessable_key
from scorpion.api.http.routing import A_RECORD, Call, Reply, Resource
from scorpion.api.schema.fields import flag, moment, one_of, present, text
from scorpion.api.schema.inputs import Choice, Input, Name, Switch, about
from scorpion.model.players import MAX_NAME_LENGTH, MAX_PREFERENCES_BYTES, PlayerKind
from scorpion.rules.typed import shown
from scorpion.usecases.apps.privacy import get_visible_player
from scorpion.usecases.players import profiles as usecases
from scorpion.words.sentences import say

players = Resource("Players", "Sign up, keep a profile, and use several devices.")

ME = "/v1/players/me"
KINDS = get_args(PlayerKind)
SHOWN_ONCE = "Shown this once: only its hash is kept. Send it as `Authorization: Bearer`."


def _storable(preferences: Any) -> dict[str, Any]:
    """An object that will read back as it was sent."""
    if not isinstance(preferences, dict):
        raise ValidationError(say("not_an_object.preferences", value=shown(preferences)))
    with suppress(TypeError):
        plain: dict[str, Any] = orjson.loads(orjson.dumps(preferences, default=float))  # for Written
        if plain == preferences:
            return plain
    raise ValidationError(say("number_too_large"))


class _Preferences(fields.Dict):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        value = _storable(value)
        if len(orjson.dumps(value)) > MAX_PREFERENCES_BYTES:
            raise ValidationError(say("preferences_too_large", max=MAX_PREFERENCES_BYTES))
        return value


class SignUpSchema(Input):
    name = Name(
        MAX_NAME_LENGTH, metadata=about("Required, except of a guest. In any script. It need not be unique.")
    )
    kind = Choice(KINDS, metadata=about("`human` if not given. It never changes."))
    guest = Switch(metadata=about("True makes a player with no name yet, who stands on no board."))

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def _named_unless_guest(self, loaded: dict[str, Any], given: Any, **_: Any) -> None:
        if isinstance(given, dict) and ("name" in given) == loaded.get("guest", False):
            raise ValidationError(say("guest_with_name" if "name" in given else "required"), "name")


class ProfileChangeSchema(Input):
    name = Name(MAX_NAME_LENGTH, metadata=about("Makes a guest a full player."))
    preferences = _Preferences(metadata=about("Replaces the stored object.", additionalProperties=True))


class PreferencesSchema(Schema):
    """Any JSON object."""

    class Meta:
        unknown = INCLUDE


class PreferencesPatchSchema(PreferencesSchema):
    """An RFC 7396 merge patch: objects merge, null removes a key, and any other value replaces."""

    def load(self, data: Any, **_: Any) -> Any:
        return _storable(data)


class PlayerSchema(Schema):
    id = text()
    name = text("Text that a user wrote: never insert it as HTML.")
    kind = one_of(KINDS)
    guest = flag("Whether the player has no name yet. `name` then reads `Guest`.")
    created_at = moment()


class ProfileSchema(PlayerSchema):
    preferences = fields.Dict(
        required=True, metadata=about("Private, for front ends to keep in step.", additionalProperties=True)
    )
    managed_by_app = flag("Whether an app made this player. Then only the app can rename or delete it.")


class NewPlayerSchema(ProfileSchema):
    token = text(SHOWN_ONCE)


@players.post(
    "/v1/players",
    policy="signups",
    policy_for_body=lambda body: "guests" if body.get("guest") else "signups",
    body=SignUpSchema,
    reply=NewPlayerSchema,
    statuses={201: "The player"},
    errors=["not_found"],
    located=True,
    stores=A_RECORD,
)
def sign_up(call: Call) -> Reply:
    """Sign up, or make a guest

    A guest is deleted after a day if it starts no game, and otherwise 90 days after its last action.
    """
    name, kind = call.body.get("name"), call.body.get("kind", "human")
    player, token = usecases.sign_up(call.services, name, kind, unguessable_key(call.key))
    return Reply(present(NewPlayerSchema, player, token=token), 201, {"Location": f"/v1/players/{player.id}"})


@players.get(ME, access="player", reply=ProfileSchema)
def get_me(call: Call) -> dict[str, Any]:
    """Read your profile"""
    return present(ProfileSchema, usecases.get_player(call.services, call.me))


@players.patch(ME, access="player", body=ProfileChangeSchema, reply=ProfileSchema)
def change_me(call: Call) -> dict[str, Any]:
    """Change your name or preferences

    An app's player can be renamed only by its app. Naming a guest counts as a sign-up, and puts it on the
    boards that are still open.
    """
    if call.caller and call.caller.guest and "name" in call.body:
        quota.charge_address(call, "signups")
    return present(ProfileSchema, usecases.change_player(call.services, call.me, call.body))


@players.patch(f"{ME}/preferences", access="player", body=PreferencesPatchSchema, reply=PreferencesSchema)
def patch_preferences(call: Call) -> dict[str, Any]:
    """Change some of your preferences

    The patch is applied atomically, so two devices do not undo each other's settings.
    The reply is the whole preferences. `application/merge-patch+json` is taken as any JSON is.
    """
    return usecases.merge_preferences(call.services, call.me, call.body)


@players.delete(ME, access="player", statuses={204: "Deleted"})
def delete_me(call: Call) -> None:
    """Delete your player, with its games and board rows

    An app's player can be deleted only by its app.
    """
    usecases.delete_own_player(call.services, call.me)


@players.get("/v1/players/{player_id}", reply=PlayerSchema)
def get_player(call: Call, player_id: str) -> dict[str, Any]:
    """Read a player's public profile"""
    return present(PlayerSchema, get_visible_player(call.services, player_id, call.caller))
