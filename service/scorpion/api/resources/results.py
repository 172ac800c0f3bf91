"""A finished game's Result, and an app's feed of them."""

from typing import Any, get_args

from marshmallow import Schema

from scorpion.api.http.routing import Call
from scorpion.api.resources.apps import apps
from scorpion.api.resources.games.present import present_deal_name, present_rules
from scorpion.api.resources.games.schemas import AssistsSchema, DealNameSchema, RulesSchema
from scorpion.api.schema.fields import count, flag, many, moment, one, one_of, text, timestamp
from scorpion.api.schema.paging import page, paging
from scorpion.model.game import EndReason
from scorpion.model.results import Result
from scorpion.store.feeds import FeedItem, Position
from scorpion.usecases.apps.results import read_results


class PublicResultSchema(Schema):
    game_id = text()
    player_id = text()
    rules = one(RulesSchema)
    deal = one(DealNameSchema)
    ranked = flag("False for a tournament's game, which counts on its board alone.")
    clean = flag(
        "A ranked or tournament game with no assist. Any other may be a copy, or played from its solution."
    )
    status = one_of(["won", "lost"])
    end_reason = one_of(get_args(EndReason))
    score = count()
    moves = count()
    assists = one(AssistsSchema)
    duration_ms = count()
    created_at = moment()
    finished_at = moment()


class ResultSchema(PublicResultSchema):
    external_id = text()
    excluded = flag("Whether the app had excluded the player when the game finished.")


class ResultPageSchema(Schema):
    items = many(ResultSchema)
    next_cursor = text("Never null: keep it, and resume from it.")


def present_result(result: Result) -> dict[str, Any]:
    return {
        "game_id": result.game_id,
        "player_id": result.player_id,
        "rules": present_rules(result.rules),
        "deal": present_deal_name(
            result.deal_kind, result.deal_number, result.deal_day, result.difficulty, result.round
        ),
        "ranked": result.ranked,
        "clean": result.clean and (result.ranked or result.round is not None),
        "status": "won" if result.won else "lost",
        "end_reason": result.end_reason,
        "score": result.score,
        "moves": result.moves,
        "assists": result.assists._asdict(),
        "duration_ms": result.duration_ms,
        "created_at": timestamp(result.created_at),
        "finished_at": timestamp(result.finished_at),
    }


def present_feed_item(item: FeedItem) -> dict[str, Any]:
    return {**present_result(item.result), "external_id": item.external_id, "excluded": item.excluded}


@apps.get(
    "/v1/results",
    access="app",
    query=paging("[0-9]{1,15}-[0-9]{1,15}", default=100, most=1000),
    reply=ResultPageSchema,
    errors=["cursor_expired"],
)
def list_results(call: Call) -> dict[str, Any]:
    """Read your players' finished games, in order, each once

    Without a cursor it starts at the oldest that the feed keeps. A 410 says that results after the cursor
    have lapsed, or that the store has been restored to before it: start again without one. A result whose
    record was damaged comes again after a rebuild.
    """
    after = Position.parse(call.query["cursor"]) if "cursor" in call.query else None
    items, position = read_results(call.services, call.me, after, call.query["limit"])
    return page(map(present_feed_item, items), position)
