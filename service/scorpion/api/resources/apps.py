"""What an app does with its key: keep its players, and read their results."""

from typing import Any, get_args
from urllib.parse import quote

from marshmallow import Schema, fields, validate

from scorpion.api.http.routing import Call, Reply, Resource
from scorpion.api.resources.games.present import present_deal_name, present_rules
from scorpion.api.resources.games.schemas import AssistsSchema, DealNameSchema, RulesSchema
from scorpion.api.resources.players import (
    KINDS,
    NewTokenRequestSchema,
    NewTokenSchema,
    PlayerSchema,
    present_device,
    present_player,
)
from scorpion.api.schema.fields import count, flag, many, moment, one, one_of, text, timestamp
from scorpion.api.schema.inputs import Choice, Input, Name, Switch, about
from scorpion.api.schema.paging import paging
from scorpion.model.game import EndReason
from scorpion.model.players import MAX_EXTERNAL_ID_LENGTH, MAX_NAME_LENGTH, App, Player
from scorpion.model.results import Result
from scorpion.store.feeds import Position
from scorpion.usecases import apps as usecases
from scorpion.usecases.players import add_token, delete_player, revoke_tokens
from scorpion.words.sentences import say

apps = Resource("Apps", "For a third party's back end. `scorpion apps create NAME` makes its key.")

_PLAYER = "/v1/apps/me/players/{external_id}"
_EXTERNAL_ID = fields.String(
    validate=[
        validate.Length(
            1, MAX_EXTERNAL_ID_LENGTH, error=say("too_long.external_id", max=MAX_EXTERNAL_ID_LENGTH)
        ),
        validate.Regexp(r"^[^\x00-\x1f\ufffd]+$(?!\n)", error=say("not_plain_text")),
    ],
    metadata=about(
        "The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash."
    ),
)
_FOR_PLAYER: dict[str, Any] = {"access": "app", "params": {"external_id": _EXTERNAL_ID}}


class AppSchema(Schema):
    id = text("For a board's `app` parameter.")
    name = text()
    created_at = moment()


class AppPlayerRequestSchema(Input):
    """A field that is left out keeps its value."""

    name = Name(MAX_NAME_LENGTH, metadata=about(f"Public. `{usecases.UNNAMED}` until one is given."))
    kind = Choice(KINDS, metadata=about("`human` if not given at first. It never changes."))
    excluded = Switch(metadata=about("True takes the player off every board; false puts them back."))


class AppPlayerSchema(PlayerSchema):
    external_id = text()
    excluded = flag()


class ResultSchema(Schema):
    game_id = text()
    player_id = text()
    external_id = text()
    rules = one(RulesSchema)
    deal = one(DealNameSchema)
    ranked = flag("Only a ranked game was played on cards that the player could not know.")
    status = one_of(["won", "lost"])
    end_reason = one_of(get_args(EndReason))
    score = count()
    moves = count()
    assists = one(AssistsSchema)
    duration_ms = count()
    created_at = moment()
    finished_at = moment()


class ResultPageSchema(Schema):
    items = many(ResultSchema)
    next_cursor = text("Never null: keep it, and resume from it.")


def present_app(app: App) -> dict[str, Any]:
    return {"id": app.id, "name": app.name, "created_at": timestamp(app.created_at)}


def present_app_player(player: Player) -> dict[str, Any]:
    return {**present_player(player), "external_id": player.external_id, "excluded": player.excluded}


def present_result(result: Result, external_id: str) -> dict[str, Any]:
    return {
        "game_id": result.game_id,
        "player_id": result.player_id,
        "external_id": external_id,
        "rules": present_rules(result.rules),
        "deal": present_deal_name(result.deal_kind, result.deal_number, result.deal_day),
        "ranked": result.ranked,
        "status": "won" if result.won else "lost",
        "end_reason": result.end_reason,
        "score": result.score,
        "moves": result.moves,
        "assists": result.assists._asdict(),
        "duration_ms": result.duration_ms,
        "created_at": timestamp(result.created_at),
        "finished_at": timestamp(result.finished_at),
    }


@apps.get("/v1/apps/me", access="app", reply=AppSchema)
def get_app(call: Call) -> dict[str, Any]:
    """Read your app"""
    return present_app(usecases.get_app(call.services, call.me))


@apps.put(
    _PLAYER,
    body=AppPlayerRequestSchema,
    reply=AppPlayerSchema,
    statuses={200: "Changed", 201: "Created"},
    located=True,
    **_FOR_PLAYER,
)
def keep_app_player(call: Call, external_id: str) -> Reply:
    """Create or change the player for one of your users"""
    kind = call.body.pop("kind", None)
    player, created = usecases.keep_player(call.services, call.me, external_id, kind, call.body)
    location = _PLAYER.format(external_id=quote(external_id, safe=""))
    return Reply(present_app_player(player), 201 if created else 200, {"Location": location})


@apps.get(_PLAYER, reply=AppPlayerSchema, **_FOR_PLAYER)
def get_app_player(call: Call, external_id: str) -> dict[str, Any]:
    """Read the player for one of your users"""
    return present_app_player(usecases.get_player(call.services, call.me, external_id))


@apps.delete(_PLAYER, statuses={204: "Deleted"}, **_FOR_PLAYER)
def delete_app_player(call: Call, external_id: str) -> None:
    """Delete one of your players, with its games and board rows"""
    delete_player(call.services, usecases.get_player(call.services, call.me, external_id).id)


@apps.post(
    f"{_PLAYER}/tokens",
    body=NewTokenRequestSchema,
    reply=NewTokenSchema,
    statuses={201: "The token"},
    **_FOR_PLAYER,
)
def add_app_player_token(call: Call, external_id: str) -> Reply:
    """Make a token for one of your players

    Make one at every sign-in: at the limit of tokens, the oldest is revoked.
    """
    player = usecases.get_player(call.services, call.me, external_id)
    device, token = add_token(call.services, player.id, call.body.get("name"), replace_oldest=True)
    return Reply(present_device(device, token=token, player_id=player.id), 201)


@apps.delete(f"{_PLAYER}/tokens", statuses={204: "Revoked"}, **_FOR_PLAYER)
def revoke_app_player_tokens(call: Call, external_id: str) -> None:
    """Sign one of your players out everywhere"""
    revoke_tokens(call.services, usecases.get_player(call.services, call.me, external_id).id)


@apps.get(
    "/v1/results",
    access="app",
    query=paging("[0-9]{1,15}-[0-9]{1,15}", default=100, most=1000),
    reply=ResultPageSchema,
    errors=["cursor_expired"],
)
def list_results(call: Call) -> dict[str, Any]:
    """Read your players' finished games, in order, each once

    Without a cursor it starts at the oldest that the feed keeps.
    """
    after = Position.parse(call.query["cursor"]) if "cursor" in call.query else None
    items, position = usecases.read_results(call.services, call.me, after, call.query["limit"])
    return {
        "items": [present_result(item.result, item.external_id) for item in items],
        "next_cursor": str(position),
    }
