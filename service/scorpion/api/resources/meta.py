"""What the service says of itself: variants, limits, health and metrics."""

from hmac import compare_digest
from typing import Any, cast

from flask import Response, current_app
from marshmallow import Schema
from prometheus_client import generate_latest

from scorpion.api.http.body import MAX_BODY_BYTES, MAX_NESTING
from scorpion.api.http.middleware import metrics_text
from scorpion.api.http.proxies import is_direct_and_private
from scorpion.api.http.routing import Call, Resource
from scorpion.api.schema.fields import count, flag, instance_of, many, one, one_of, text
from scorpion.api.schema.paging import paging, slice_of
from scorpion.model.pairings import MAX_CODES
from scorpion.model.players import MAX_NAME_LENGTH, MAX_PREFERENCES_BYTES, MAX_TOKEN_SECONDS, MAX_TOKENS
from scorpion.model.referee import MAX_ACTIONS, MAX_BATCH
from scorpion.model.time import DAY
from scorpion.model.tournaments import MAX_INVITED, MAX_LENGTH, MAX_NOT_OVER, MAX_ROUNDS
from scorpion.model.webhooks import MAX_ROTATIONS, MAX_WEBHOOKS
from scorpion.refusals import NotFound, Refusal
from scorpion.rules.variants import VARIANTS, Rules, Variant
from scorpion.usecases.games.analysis import MAX_ANALYSED
from scorpion.usecases.metrics import StoreMetrics
from scorpion.words.sentences import say

meta = Resource("Service", "Variants, limits, health and metrics.")

_GUEST_POLICIES = ("guests", "wrong_codes")
_OPTIONS = {
    "reserve": {
        "when_stuck": ("When stuck", "Dealt once, when no useful move remains."),
        "anytime": ("Any time", "Dealt once, whenever you choose."),
        "open": ("Open", "Face up and never dealt: its cards move one by one."),
    },
    "completed_runs": {
        "stay": ("Stay", "A finished run stays on the table. Four columns of King to Ace win."),
        "clear": ("Clear", "A finished run leaves the table. The fourth wins."),
    },
}


class OptionValueSchema(Schema):
    id = text()
    name = text()
    description = text()
    default = flag()


class OptionsSchema(Schema):
    """Every variant works with every option."""

    reserve = many(OptionValueSchema)
    completed_runs = many(OptionValueSchema)


class VariantSchema(Schema):
    id = one_of(VARIANTS)
    name = text()
    description = text()
    columns = count()
    cards_per_column = count()
    face_down = many(count(), "For each column.")
    reserve_size = count()
    empty_column_takes = one_of(["king", "any"])


class VariantsSchema(Schema):
    items = many(VariantSchema)
    next_cursor = text(allow_none=True)
    options = one(OptionsSchema)


class RateSchema(Schema):
    policy = text("As the `RateLimit` headers name it.")
    requests = count()
    seconds = count()


class LimitsSchema(Schema):
    rates = many(
        RateSchema,
        "For each token, or address for a guest and without one. Empty where they are switched off.",
    )
    guest_rates = many(
        RateSchema, "New guests and wrong pairing codes, for each address. Empty where `rates` is."
    )
    open_games = count()
    body_bytes = count(dump_default=MAX_BODY_BYTES)
    nesting = count(dump_default=MAX_NESTING)
    batch_actions = count(dump_default=MAX_BATCH)
    game_actions = count(dump_default=MAX_ACTIONS)
    tokens = count(dump_default=MAX_TOKENS)
    token_seconds = count("The longest `expires_in`.", dump_default=MAX_TOKEN_SECONDS)
    pairing_codes = count("Unused, for each player.", dump_default=MAX_CODES)
    name_length = count(dump_default=MAX_NAME_LENGTH)
    preferences_bytes = count(dump_default=MAX_PREFERENCES_BYTES)
    webhooks = count("For each app.", dump_default=MAX_WEBHOOKS)
    webhook_rotations = count("Of one webhook's secret, in 24 hours.", dump_default=MAX_ROTATIONS)
    tournaments = count("For each maker, that are not over.", dump_default=MAX_NOT_OVER)
    tournament_rounds = count(dump_default=MAX_ROUNDS)
    tournament_days = count(dump_default=MAX_LENGTH // DAY)
    tournament_players = count(
        "That a maker may name. Without a list, any number may enter.", dump_default=MAX_INVITED
    )
    series = count("For each app, that are running.", dump_default=MAX_NOT_OVER)
    analysed_plays = count("In one game's analysis.", dump_default=MAX_ANALYSED)


class HealthSchema(Schema):
    status = one_of(["ok"])


def present_variants(query: dict[str, Any]) -> dict[str, Any]:
    options = {name: [_option_value(name, value) for value in values] for name, values in _OPTIONS.items()}
    return {**slice_of([_variant(variant) for variant in VARIANTS.values()], query), "options": options}


def _option_value(option: str, value: str) -> dict[str, Any]:
    name, description = _OPTIONS[option][value]
    return {
        "id": value,
        "name": name,
        "description": description,
        "default": value == getattr(Rules(), option),
    }


def _variant(variant: Variant) -> dict[str, Any]:
    takes = "only a King" if variant.kings_only else "any card"
    layout = (
        f"{variant.columns} columns of {variant.column_height}, with {sum(variant.face_down)} cards face down"
    )
    return {
        "id": variant.name,
        "name": variant.title,
        "description": f"{layout}. An empty column takes {takes}.",
        "columns": variant.columns,
        "cards_per_column": variant.column_height,
        "face_down": variant.face_down,
        "reserve_size": variant.reserve_size,
        "empty_column_takes": "king" if variant.kings_only else "any",
    }


def present_limits(rates: dict[str, tuple[int, int]], open_games: int) -> dict[str, Any]:
    shown = [{"policy": policy, "requests": rate[0], "seconds": rate[1]} for policy, rate in rates.items()]
    guests = [rate for rate in shown if rate["policy"] in _GUEST_POLICIES]
    own = {"rates": [it for it in shown if it not in guests], "guest_rates": guests, "open_games": open_games}
    return cast(dict[str, Any], instance_of(LimitsSchema).dump(own))


@meta.get("/v1/variants", query=paging(), reply=VariantsSchema)
def list_variants(call: Call) -> dict[str, Any]:
    """Describe the layouts and options"""
    return present_variants(call.query)


@meta.get("/v1/limits", reply=LimitsSchema)
def get_limits(call: Call) -> dict[str, Any]:
    """Read this server's limits"""
    return present_limits(current_app.config["RATES"], call.services.retention.max_open_games)


@meta.get("/healthz", access="open", policy=None, reply=HealthSchema)
def get_health(call: Call) -> dict[str, Any]:
    """Whether the process lives"""
    return {"status": "ok"}


@meta.get("/readyz", access="open", policy=None, reply=HealthSchema, errors=["unavailable"])
def get_readiness(call: Call) -> dict[str, Any]:
    """Whether Redis answers"""
    call.services.store.ping()
    return {"status": "ok"}


@meta.get(
    "/metrics",
    access="open",
    policy=None,
    other_media=["text/plain"],
    errors=["unauthorized", "not_found", "unavailable"],
)
def get_metrics(call: Call) -> Response:
    """Prometheus metrics: this server's, added up over its workers, and the store's

    It needs `SCORPION_METRICS_TOKEN` as a bearer token. Where that is not set, only a loopback or private
    address with no forwarding header is answered.
    """
    if token := current_app.config["METRICS_TOKEN"]:
        scheme, _, given = call.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer" or not compare_digest(given.strip().encode("latin-1"), token.encode()):
            raise Refusal("unauthorized", say("token_needed.metrics"))
    elif not is_direct_and_private(call.environ):
        raise NotFound("no_such_path")
    figures = metrics_text() + generate_latest(StoreMetrics(call.services))
    return Response(figures, content_type="text/plain; version=0.0.4; charset=utf-8")
