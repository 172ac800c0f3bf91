"""A player's devices: their tokens, and the codes that pair a new one."""

from typing import Any

from marshmallow import Schema, fields

from scorpion.api.http import quota
from scorpion.api.http.auth import secret_key, unguessable_key
from scorpion.api.http.routing import A_GAME, A_RECORD, Call, Reply
from scorpion.api.resources.players import ME, SHOWN_ONCE, players
from scorpion.api.schema.fields import flag, moment, present, text, timestamp
from scorpion.api.schema.inputs import Input, Name, Whole, about
from scorpion.api.schema.paging import page_of, paging, slice_of
from scorpion.model.pairings import CODE_ALPHABET, CODE_LENGTH
from scorpion.model.players import MAX_NAME_LENGTH, MAX_TOKEN_SECONDS
from scorpion.store.tokens import NewToken
from scorpion.usecases.players import pairings, tokens
from scorpion.words.sentences import say

_DEVICE_NAME = about("To tell devices apart.")


class NewTokenRequestSchema(Input):
    name = Name(MAX_NAME_LENGTH, metadata=_DEVICE_NAME)
    expires_in = Whole(
        1,
        MAX_TOKEN_SECONDS,
        metadata=about("In seconds. Without it, the token lasts until it is revoked."),
    )


class PairingRequestSchema(Input):
    pass


class RedemptionSchema(Input):
    code = fields.String(
        required=True,
        error_messages={"invalid": say("not_a_string")},
        metadata=about("As it was typed. Case, spaces and dashes do not matter."),
    )
    name = Name(MAX_NAME_LENGTH, metadata=_DEVICE_NAME)


class _DeviceSchema(Schema):
    id = text()
    name = text(allow_none=True)
    created_at = moment()
    expires_at = moment("Null if it never expires.", allow_none=True)


class TokenSchema(_DeviceSchema):
    current = flag("Whether this request was made with it.")


class NewTokenSchema(_DeviceSchema):
    token = text(SHOWN_ONCE)
    player_id = text()


TokenPageSchema = page_of(TokenSchema, "TokenPage")


class PairingSchema(Schema):
    code = text(f"{CODE_LENGTH} of {CODE_ALPHABET}. Whoever has it can become this player.")
    expires_at = moment()


def present_tokens(call: Call, player_id: str) -> list[dict[str, Any]]:
    live, own = tokens.list_tokens(call.services, player_id), call.known_credential.digest
    return [present(TokenSchema, device, current=digest == own) for digest, device in live]


def token_request(call: Call) -> tokens.TokenRequest:
    return tokens.TokenRequest(**call.body, key=secret_key(call.environ, call.key))


def token_reply(new: NewToken) -> Reply:
    return Reply(present(NewTokenSchema, new.device, new), 201)


@players.post(
    f"{ME}/tokens",
    access="player",
    policy="signups",  # a new token has new quotas
    body=NewTokenRequestSchema,
    reply=NewTokenSchema,
    statuses={201: "The token"},
    errors=["limit_reached"],
    stores=A_RECORD,
)
def add_token(call: Call) -> Reply:
    """Make a token for another device

    It expires no later than the token that makes it.
    """
    return token_reply(
        tokens.add_own_token(call.services, call.known_caller, call.known_credential, token_request(call))
    )


@players.get(f"{ME}/tokens", access="player", query=paging(), reply=TokenPageSchema)
def list_tokens(call: Call) -> dict[str, Any]:
    """List your tokens, oldest first"""
    return slice_of(present_tokens(call, call.me), call.query)


@players.delete(f"{ME}/tokens/{{token_id}}", access="player", statuses={204: "Revoked"})
def revoke_token(call: Call, token_id: str) -> None:
    """Revoke a token

    Revoking your last token locks you out for good.
    """
    tokens.revoke_token(call.services, call.me, token_id)


@players.post(
    f"{ME}/pairings",
    access="player",
    policy="games",  # hashing a code costs about as much as dealing
    body=PairingRequestSchema,
    reply=PairingSchema,
    statuses={201: "The code"},
    stores=A_GAME,
)
def make_pairing(call: Call) -> Reply:
    """Make a code to type on another device

    It works once, for 10 minutes, and only while the token that made it does.
    """
    key = secret_key(call.environ, call.key)
    code, expires_at = pairings.make_code(call.services, call.known_caller, call.known_credential, key)
    return Reply({"code": code, "expires_at": timestamp(expires_at)}, 201)


@players.post(
    "/v1/pairings",
    policy="wrong_codes",
    body=RedemptionSchema,
    reply=NewTokenSchema,
    statuses={201: "The token"},
    errors=["not_found", "limit_reached"],
    stores=A_RECORD,
)
def redeem_pairing(call: Call) -> Reply:
    """Exchange a pairing code for a token

    A wrong, used or lapsed code gets the same 404. The token expires when the one that made the code does.
    """
    with quota.counting_wrong_codes(call):
        quota.charge_address(call, "signups")
        key = unguessable_key(call.key)
        return token_reply(pairings.redeem_code(call.services, call.body["code"], call.body.get("name"), key))
