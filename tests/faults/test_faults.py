"""One short run on a single Redis; then damage done on purpose, which the checks must find."""

import json
from contextlib import contextmanager

import pytest

from scorpion.store import keys
from scorpion.store.codecs.games import ENTRY_SIZE
from tests.faults import audit
from tests.faults.injuries import FAULTS
from tests.faults.run import FaultRun
from tests.faults.wire import outcome_of


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with FaultRun(tmp_path_factory.mktemp("faults"), 1, "single", lifetime=6) as run:
        run.play(FAULTS["single"], actions=5000, faults=len(FAULTS["single"]), seconds=300)
        yield run


def test_the_faults_reached_the_callers(run):
    assert run.counts["faults"] == len(FAULTS["single"])
    assert run.counts["reply: 503"] > 0
    assert run.counts["reply: dropped connection"] > 0
    assert run.counts["games ended: won"] > 0


@pytest.mark.parametrize("check", audit.CHECKS)
def test_after_the_faults(run, check):
    assert check(run) > 0


@contextmanager
def damaging(run, key, check):
    """The check must fail after the block. The key is then put back."""
    client = run.redis.client
    before = client.dump(key)
    try:
        yield client
        with pytest.raises(AssertionError):
            check(run)
    finally:
        client.restore(key, 0, before, replace=True)


def a_resigned_game(run):
    games = (played for player in run.players for played in player.games)
    return next(played.game for played in games if played.game["end_reason"] == "resigned")


@pytest.mark.parametrize(
    "check",
    [audit.every_acknowledged_action_is_there_exactly_once, audit.every_history_replays_to_its_stored_state],
)
def test_a_lost_action_is_found(run, check):
    game = a_resigned_game(run)
    key = keys.game(game["id"])
    with damaging(run, key, check) as client:
        record = client.get(key)
        client.set(key, record[:-ENTRY_SIZE])


def test_lost_statistics_are_found(run):
    player = next(player for player in run.players if any(played.game["ranked"] for played in player.games))
    with damaging(run, keys.totals(player.id), audit.statistics_equal_a_recount) as client:
        client.delete(keys.totals(player.id))


def test_a_lost_row_is_found(run):
    boards = run.redis.client.scan_iter(match=keys.BOARD_PATTERN)
    key = next(key for key in boards if key.split(b":")[2].decode() in audit.DEALS)  # no daily or tournament
    with damaging(run, key, audit.boards_equal_a_recount) as client:
        client.zpopmax(key)


def test_a_result_fed_twice_is_found(run):
    key = keys.feed_records(run.app.id)
    with damaging(run, key, audit.the_feed_has_each_finished_game_once) as client:
        first, second, *_ = (it for it in client.hgetall(key).items() if b'"result"' in it[1])
        client.hset(key, second[0], first[1])


def a_game(run, wanted):
    return next(played for player in run.players for played in player.games if wanted(played))


@pytest.mark.parametrize(
    ("kind", "check"),
    [
        ("daily", audit.daily_boards_equal_a_recount),
        ("tournament", audit.tournaments_equal_a_recount),
        ("series", audit.series_and_streaks_equal_a_recount),
    ],
)
def test_a_wrong_score_on_a_shared_deal_is_found(run, monkeypatch, kind, check):
    def kind_of(deal):
        return "series" if "series_id" in deal else deal["kind"]

    played = a_game(run, lambda played: kind_of(played.game["deal"]) == kind and played.game["end_reason"])
    monkeypatch.setitem(played.game, "score", played.game["score"] + 1)
    with pytest.raises(AssertionError):
        check(run)


def test_an_expiry_at_the_wrong_time_is_found(run, monkeypatch):
    played = a_game(run, lambda played: played.before_expiry)
    monkeypatch.setitem(played.game, "finished_at", played.game["created_at"])
    with pytest.raises(AssertionError):
        audit.games_expire_on_time_and_no_sooner(run)


def test_deliveries_that_never_came_are_found(run, monkeypatch):
    monkeypatch.setattr(run.receiver, "requests", [])
    with pytest.raises(AssertionError):
        audit.the_webhook_is_told_each_result_under_one_id(run)


@pytest.mark.parametrize(
    ("status", "code", "media_type"),
    [
        (500, "internal_error", "application/problem+json"),
        (409, "stale_version", "application/problem+json"),
        (503, "unavailable", "text/html"),
    ],
)
def test_a_bot_takes_no_other_error_than_a_503_problem(status, code, media_type):
    body = json.dumps({"type": "", "title": "", "status": status, "detail": "", "code": code})
    with pytest.raises(AssertionError):
        outcome_of(status, {"Content-Type": media_type, "Retry-After": "1"}, body)
