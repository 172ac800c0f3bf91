"""What an app does with its key: keep its settings and its players."""

from functools import partial
from typing import Any
from urllib.parse import quote

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from scorpion.api.http.routing import A_RECORD, Call, Reply, Resource, Stores
from scorpion.api.resources.devices import NewTokenRequestSchema, NewTokenSchema, token_reply, token_request
from scorpion.api.resources.games.schemas import GamePageSchema
from scorpion.api.resources.players import KINDS, PlayerSchema
from scorpion.api.resources.records import GamesQuery, games_reply
from scorpion.api.schema.fields import flag, moment, present, text
from scorpion.api.schema.inputs import Choice, Input, Name, Switch, about
from scorpion.api.schema.paging import page, page_of, paging
from scorpion.model.players import MAX_EXTERNAL_ID_LENGTH, MAX_NAME_LENGTH, UNNAMED, Caller
from scorpion.refusals import Refusal
from scorpion.usecases.apps import accounts as usecases
from scorpion.usecases.apps.results import erase_user
from scorpion.usecases.players.profiles import delete_player
from scorpion.usecases.players.tokens import add_token_for_app, revoke_tokens
from scorpion.words.sentences import say

apps = Resource("Apps", "For a third party's back end. `scorpion apps create NAME` makes its key.")

APP_PLAYER = "/v1/apps/me/players/{external_id}"
_external_id = partial(
    fields.String,
    validate=[
        validate.Length(
            1, MAX_EXTERNAL_ID_LENGTH, error=say("too_long.external_id", max=MAX_EXTERNAL_ID_LENGTH)
        ),
        validate.Regexp(r"^[^\x00-\x1f\ufffd]+$(?!\n)", error=say("not_plain_text")),
    ],
)
_IN_A_PATH = about(
    "The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash."
)
FOR_APP_PLAYER: dict[str, Any] = {
    "access": "app",
    "params": {"external_id": _external_id(metadata=_IN_A_PATH)},
}


class PlayerQuery(Input):
    player = _external_id(
        metadata=about("With an app's key: the external id of the player whose `me` to give.")
    )


def asked_about(call: Call) -> Caller | None:
    """The caller, or the player whom their PlayerQuery names."""
    if "player" not in call.query:
        return call.caller
    if call.caller is None or call.caller.role != "app":
        raise Refusal("forbidden" if call.caller else "unauthorized", say("token_needed.for_player"))
    return Caller("player", usecases.get_player(call.services, call.me, call.query["player"]).id)


_PRIVATE = (
    "Its players stand on no public board. Its own boards and tournaments, and its players' profiles, "
    "statistics and games, give 404 to all but its key and its players."
)
_DIFFICULTIES = (
    "Its players may choose a level of winnable deal. Off at first, so that its boards stay comparable."
)


class AppChangeSchema(Input):
    """A field that is left out keeps its value."""

    private = Switch(metadata=about(_PRIVATE))
    difficulties = Switch(metadata=about(_DIFFICULTIES))


class DeletionQuery(Input):
    erase = Switch(
        metadata=about(
            "Also take the user's results out of the feed and the deliveries. "
            "It succeeds even if the player has already been deleted."
        )
    )


class AppSchema(Schema):
    id = text("For a board's `app` parameter.")
    name = text()
    created_at = moment()
    private = flag(_PRIVATE)
    difficulties = flag(_DIFFICULTIES)


class AppPlayerRequestSchema(Input):
    """A field that is left out keeps its value."""

    name = Name(MAX_NAME_LENGTH, metadata=about(f"Public. `{UNNAMED}` until one is given."))
    kind = Choice(KINDS, metadata=about("`human` if not given at first. It never changes."))
    excluded = Switch(metadata=about("True takes the player off every board; false puts them back."))
    guest = Switch(
        metadata=about(
            "True makes a new player a guest, until a `name` follows. It enters no tournament, "
            "and lapses as any guest does. It changes no player that exists."
        )
    )

    @validates_schema
    def _check_guest(self, given: dict[str, Any], **_: Any) -> None:
        if given.get("guest") and "name" in given:
            raise ValidationError(say("guest_with_name"), "name")


class AppPlayerSchema(PlayerSchema):
    external_id = text()
    excluded = flag()


AppPlayerPageSchema = page_of(AppPlayerSchema, "AppPlayerPage")


@apps.get("/v1/apps/me", access="app", reply=AppSchema)
def get_app(call: Call) -> dict[str, Any]:
    """Read your app"""
    return present(AppSchema, usecases.get_app(call.services, call.me))


@apps.patch("/v1/apps/me", access="app", body=AppChangeSchema, reply=AppSchema)
def change_app(call: Call) -> dict[str, Any]:
    """Change your app's settings

    `private` hides at once. Rows leave the public boards, or come back to them, in the background.
    """
    return present(AppSchema, usecases.change_app(call.services, call.me, call.body))


@apps.get(
    "/v1/apps/me/players",
    access="app",
    query=paging(f"(?:[0-9a-f]{{2}}){{1,{4 * MAX_EXTERNAL_ID_LENGTH}}}"),
    reply=AppPlayerPageSchema,
)
def list_app_players(call: Call) -> dict[str, Any]:
    """List your players, in the order of their external ids"""
    after = bytes.fromhex(call.query.get("cursor", "")).decode(errors="replace")
    players, last = usecases.list_players(call.services, call.me, after, call.query["limit"])
    return page((present(AppPlayerSchema, it) for it in players), last and last.encode().hex())


@apps.put(
    APP_PLAYER,
    body=AppPlayerRequestSchema,
    reply=AppPlayerSchema,
    statuses={200: "Changed", 201: "Created"},
    located=True,
    stores=A_RECORD,
    **FOR_APP_PLAYER,
)
def keep_app_player(call: Call, external_id: str) -> Reply:
    """Create or change the player for one of your users"""
    kind, guest = call.body.pop("kind", None), call.body.pop("guest", False)
    player, created = usecases.keep_player(call.services, call.me, external_id, kind, call.body, guest=guest)
    location = APP_PLAYER.format(external_id=quote(external_id, safe=""))
    return Reply(present(AppPlayerSchema, player), 201 if created else 200, {"Location": location})


@apps.get(APP_PLAYER, reply=AppPlayerSchema, **FOR_APP_PLAYER)
def get_app_player(call: Call, external_id: str) -> dict[str, Any]:
    """Read the player for one of your users"""
    return present(AppPlayerSchema, usecases.get_player(call.services, call.me, external_id))


@apps.get(f"{APP_PLAYER}/games", query=GamesQuery, reply=GamePageSchema, **FOR_APP_PLAYER)
def list_app_player_games(call: Call, external_id: str) -> dict[str, Any]:
    """List the games of one of your players, newest first"""
    return games_reply(call, usecases.get_player(call.services, call.me, external_id).id)


@apps.delete(APP_PLAYER, query=DeletionQuery, statuses={204: "Deleted"}, **FOR_APP_PLAYER)
def delete_app_player(call: Call, external_id: str) -> None:
    """Delete one of your players, with its games and board rows"""
    if call.query.get("erase"):
        erase_user(call.services, call.me, external_id)
    else:
        delete_player(call.services, usecases.get_player(call.services, call.me, external_id).id)


@apps.post(
    f"{APP_PLAYER}/tokens",
    body=NewTokenRequestSchema,
    reply=NewTokenSchema,
    statuses={201: "The token"},
    stores=Stores(new=False),  # a user must be able to sign in, to finish a game
    **FOR_APP_PLAYER,
)
def add_app_player_token(call: Call, external_id: str) -> Reply:
    """Make a token for one of your players

    Make one at every sign-in: at the limit of tokens, the oldest is revoked.
    """
    player = usecases.get_player(call.services, call.me, external_id)
    return token_reply(add_token_for_app(call.services, player, token_request(call)))


@apps.delete(f"{APP_PLAYER}/tokens", statuses={204: "Revoked"}, **FOR_APP_PLAYER)
def revoke_app_player_tokens(call: Call, external_id: str) -> None:
    """Sign one of your players out everywhere"""
    revoke_tokens(call.services, usecases.get_player(call.services, call.me, external_id).id)
