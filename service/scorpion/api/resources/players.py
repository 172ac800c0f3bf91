"""Players, their tokens and their preferences."""

from typing import Any, get_args

import orjson
from marshmallow import Schema, ValidationError, fields

from scorpion.api.http.routing import Call, Reply, Resource
from scorpion.api.schema.fields import flag, moment, one_of, text, timestamp
from scorpion.api.schema.inputs import Choice, Input, Name, about
from scorpion.api.schema.paging import page_of, paging, slice_of
from scorpion.model.players import MAX_NAME_LENGTH, MAX_PREFERENCES_BYTES, Device, Player, PlayerKind
from scorpion.rules.typed import shown
from scorpion.usecases import players as usecases
from scorpion.usecases.privacy import get_visible_player
from scorpion.words.sentences import say

players = Resource("Players", "Sign up, keep a profile, and use several devices.")

ME = "/v1/players/me"
KINDS = get_args(PlayerKind)
_SHOWN_ONCE = "Shown this once: only its hash is kept. Send it as `Authorization: Bearer`."


class _Preferences(fields.Dict):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError(say("not_an_object.preferences", value=shown(value)))
        try:
            stored = orjson.dumps(value)
        except TypeError:
            stored = None
        if stored is None or orjson.loads(stored) != value:
            raise ValidationError(say("number_too_large"))
        if len(stored) > MAX_PREFERENCES_BYTES:
            raise ValidationError(say("preferences_too_large", max=MAX_PREFERENCES_BYTES))
        return value


class SignUpSchema(Input):
    name = Name(MAX_NAME_LENGTH, required=True, metadata=about("In any script. It need not be unique."))
    kind = Choice(KINDS, metadata=about("`human` if not given. It never changes."))


class ProfileChangeSchema(Input):
    name = Name(MAX_NAME_LENGTH)
    preferences = _Preferences(metadata=about("Replaces the stored object.", additionalProperties=True))


class NewTokenRequestSchema(Input):
    name = Name(MAX_NAME_LENGTH, metadata=about("To tell devices apart."))


class PlayerSchema(Schema):
    id = text()
    name = text("Text that a user wrote: never insert it as HTML.")
    kind = one_of(KINDS)
    created_at = moment()


class ProfileSchema(PlayerSchema):
    preferences = fields.Dict(
        required=True, metadata=about("Private, for front ends to keep in step.", additionalProperties=True)
    )
    managed_by_app = flag("Whether an app made this player. Then only the app can rename or delete it.")


class NewPlayerSchema(ProfileSchema):
    token = text(_SHOWN_ONCE)


class _DeviceSchema(Schema):
    id = text()
    name = text(allow_none=True)
    created_at = moment()


class TokenSchema(_DeviceSchema):
    current = flag("Whether this request was made with it.")


class NewTokenSchema(_DeviceSchema):
    token = text(_SHOWN_ONCE)
    player_id = text()


TokenPageSchema = page_of(TokenSchema, "TokenPage")


def present_player(player: Player) -> dict[str, Any]:
    return {
        "id": player.id,
        "name": player.name,
        "kind": player.kind,
        "created_at": timestamp(player.created_at),
    }


def present_profile(player: Player) -> dict[str, Any]:
    return {
        **present_player(player),
        "preferences": player.preferences,
        "managed_by_app": player.app_id is not None,
    }


def present_device(device: Device, **more: object) -> dict[str, Any]:
    return {"id": device.id, "name": device.name, "created_at": timestamp(device.created_at), **more}


@players.post(
    "/v1/players",
    policy="signups",
    body=SignUpSchema,
    reply=NewPlayerSchema,
    statuses={201: "The player"},
    located=True,
)
def sign_up(call: Call) -> Reply:
    """Sign up"""
    player, token = usecases.sign_up(call.services, call.body["name"], call.body.get("kind", "human"))
    return Reply({**present_profile(player), "token": token}, 201, {"Location": f"/v1/players/{player.id}"})


@players.get(ME, access="player", reply=ProfileSchema)
def get_me(call: Call) -> dict[str, Any]:
    """Read your profile"""
    return present_profile(usecases.get_player(call.services, call.me))


@players.patch(ME, access="player", body=ProfileChangeSchema, reply=ProfileSchema)
def change_me(call: Call) -> dict[str, Any]:
    """Change your name or preferences

    An app's player can be renamed only by its app.
    """
    return present_profile(usecases.change_player(call.services, call.me, call.body))


@players.delete(ME, access="player", statuses={204: "Deleted"})
def delete_me(call: Call) -> None:
    """Delete your player, with its games and board rows

    An app's player can be deleted only by its app.
    """
    usecases.delete_own_player(call.services, call.me)


@players.get("/v1/players/{player_id}", reply=PlayerSchema)
def get_player(call: Call, player_id: str) -> dict[str, Any]:
    """Read a player's public profile"""
    return present_player(get_visible_player(call.services, player_id, call.caller))


@players.post(
    f"{ME}/tokens",
    access="player",
    policy="signups",  # a new token has new quotas
    body=NewTokenRequestSchema,
    reply=NewTokenSchema,
    statuses={201: "The token"},
    errors=["limit_reached"],
)
def add_token(call: Call) -> Reply:
    """Make a token for another device"""
    device, token = usecases.add_token(call.services, call.me, call.body.get("name"))
    return Reply(present_device(device, token=token, player_id=call.me), 201)


@players.get(f"{ME}/tokens", access="player", query=paging(), reply=TokenPageSchema)
def list_tokens(call: Call) -> dict[str, Any]:
    """List your tokens, oldest first"""
    assert call.credential is not None
    tokens = usecases.list_tokens(call.services, call.me)
    return slice_of(
        [present_device(device, current=key == call.credential.digest) for key, device in tokens], call.query
    )


@players.delete(f"{ME}/tokens/{{token_id}}", access="player", statuses={204: "Revoked"})
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token

    Revoking your last token locks you out for good.
    """
    usecases.revoke_token(call.services, call.me, token_id)
