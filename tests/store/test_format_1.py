"""Every release must open what format 1 stored. Never regenerate the data set: add another beside it.

It holds Redis's keys, with bytes as Latin-1 text, and what the release that wrote them answered.
"""

import json
from pathlib import Path

import pytest

from scorpion.usecases.upkeep import rebuilding
from tests.support.api import Caller

STORED = json.loads(Path(__file__).with_name("format_1.json").read_text())
GAMES = {name: {"id": game_id} for name, game_id in STORED["games"].items()}


def as_bytes(value):
    if isinstance(value, dict):
        return {as_bytes(name): as_bytes(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [as_bytes(inner) for inner in value]
    return value.encode("latin-1") if isinstance(value, str) else value


@pytest.fixture
def callers(api):
    redis = api.redis
    writers = {
        "string": redis.set,
        "hash": lambda key, fields: redis.hset(key, mapping=fields),
        "set": lambda key, members: redis.sadd(key, *members),
        "zset": lambda key, members: redis.zadd(key, dict(members)),
        "list": lambda key, items: redis.rpush(key, *items),
        "stream": lambda key, entries: [redis.xadd(key, fields, id=place) for place, fields in entries],
    }
    for stored in STORED["keys"]:
        writers[stored["type"]](as_bytes(stored["key"]), as_bytes(stored["value"]))
    api.clock.now = STORED["now"]
    return {name: Caller(api, token) for name, token in STORED["tokens"].items()}


def without_new_fields(reply, old):
    if isinstance(old, dict) and isinstance(reply, dict):
        return {name: without_new_fields(reply[name], old[name]) for name in old if name in reply}
    if isinstance(old, list) and isinstance(reply, list) and len(old) == len(reply):
        return list(map(without_new_fields, reply, old))
    return reply


def check_replies(callers, *left_out):
    for old in STORED["replies"]:
        if old["path"] not in left_out:
            reply = callers[old["caller"]].call(
                old["method"], old["path"], old.get("body"), key=old.get("key")
            )
            assert without_new_fields(reply, old["reply"]) == old["reply"], old["path"]


def test_it_answers_as_it_did(callers):
    check_replies(callers)


def test_its_games_go_on(api, callers):
    assert api.act(GAMES["undone"], "redo", {"steps": 2})["columns"] == STORED["redone_columns"]
    assert api.win(GAMES["one_move_from_winning"])["score"] == 52
    callers["bot"].act(GAMES["ranked_in_play"], "resign")
    assert api.get("/v1/leaderboards/best_game", kind="bot", deal="winnable")["total"] == 1


def test_its_outbox_is_worked_off_and_a_rebuild_changes_nothing(api, callers):
    api.sweep()
    assert callers["portal"].get("/v1/results")["items"][-1]["game_id"] == GAMES["waiting_in_outbox"]["id"]
    assert len(list(rebuilding.rebuild_players(api.services))) == 3
    assert sum(rebuilding.prune_boards(api.services)) == 0
    check_replies(callers, "/v1/results")
