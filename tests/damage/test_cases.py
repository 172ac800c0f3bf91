"""Damage, lost writes and newer releases' records, one story at a time."""

import orjson
import pytest
from structlog.testing import capture_logs

from scorpion.store import keys
from scorpion.store.damage import Record
from scorpion.usecases.apps import accounts
from scorpion.usecases.upkeep import mending, retention
from tests.damage.world import NAME, USER
from tests.support.feeds import restore, snapshot
from tests.support.metrics import metric
from tests.support.store import contents
from tests.support.tournaments import make, read, start_round

ME, OWNER = "/v1/players/me", f"/v1/apps/me/players/{USER}"


def win_the_cup(world):
    game = world.end(world.owner, start_round(world.owner, world.cup, 2), won=True)
    world.api.clock.advance(hours=2)
    world.work()
    assert world.announced(world.cup) == [[world.owner.id, world.rival.id]]
    return game


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: b"garbage",
        lambda stored: stored[:100],
        lambda stored: b"\xff" * len(stored),
        lambda stored: b"\0" + stored[1:],
        lambda stored: stored[:50] + stored[51:52] * 2 + stored[52:],
    ],
)
def test_an_old_game_is_set_aside_named_and_counted_and_its_player_wins_the_next_cup(world, damage):
    key = keys.game(world.won["id"])
    world.api.redis.set(key, stored := damage(world.api.redis.get(key)))
    with capture_logs() as logs:
        world.rebuild()
        win_the_cup(world)
    (logged,) = [line for line in logs if line["event"] == "record_set_aside"]
    assert (logged["player"], key.startswith(logged["key"].rstrip("*"))) == (world.owner.id, True)
    assert world.won["id"] not in str(logs)
    assert (metric(world.api, "scorpion_records_set_aside"), world.api.redis.get(key)) == (1, stored)
    assert world.won["id"] not in [game["id"] for game in world.owner.get(f"{ME}/games")["items"]]

    world.portal.delete(OWNER)
    world.work()
    assert (metric(world.api, "scorpion_records_set_aside"), world.problems()) == (0, [])


@pytest.mark.parametrize("loss", ["a damaged game", "a deleted game", "a damaged archive"])
def test_only_a_discard_drops_a_result(world, loss):
    def figures():
        board = read(world.portal, world.cup, "leaderboard")
        return board["items"], board["period"]["final"], world.owner.get(f"{ME}/stats")

    redis, game = world.api.redis, keys.game(win_the_cup(world)["id"])
    before = figures()
    if loss == "a deleted game":
        redis.delete(game)
    else:
        redis.set(game if loss == "a damaged game" else keys.archive(world.owner.id), "garbage")
    world.rebuild()
    world.work()
    assert (figures(), len(world.problems())) == (before, 1)
    world.rebuild(discard=True)
    assert figures() != before and world.problems() == []


def test_a_game_that_has_lapsed_since_the_last_sweep_is_no_loss(world):
    world.api.redis.delete(keys.game(world.open["id"]), keys.undo_line(world.open["id"]))
    assert (world.problems(), world.rebuild()) == ([], {})


def test_a_recount_that_lacks_a_game_still_brings_in_a_result_that_was_not_counted(world, monkeypatch):
    world.api.redis.set(keys.game(world.won["id"]), "garbage")
    game = start_round(world.owner, world.cup, 2)
    with monkeypatch.context() as patch:
        patch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
        world.owner.win(game)
    world.api.redis.lset(keys.pending(world.owner.id), -1, "{")
    world.work()
    assert read(world.portal, world.cup, "leaderboard")["items"][0]["wins"] == 1
    assert world.owner.get(f"{ME}/stats")["wins"] == 1


def test_an_apps_damaged_webhooks_do_not_stop_the_trimming_of_others_tournaments(world):
    world.api.redis.set(keys.webhooks(world.portal.id), "garbage")
    for _ in range(2):
        world.api.clock.advance(days=6)
        world.work()
    retention.trim(world.api.services)
    world.stranger.get(f"/v1/tournaments/{world.other_cup['id']}", expect=404)


def test_an_export_has_every_other_game_and_does_not_pass_for_whole(world):
    world.api.redis.set(keys.game(world.daily["id"]), "garbage")
    lines = []
    with pytest.raises(Exception, match="damaged"), world.owner.send("GET", f"{ME}/export") as reply:
        lines += reply.response
    *whole, last = b"".join(lines).split(b"\n")
    assert ([orjson.loads(line)["type"] for line in whole].count("game"), last) == (4, b'{"type":')


@pytest.mark.parametrize(
    "field", ["name", "kind", "app_id", "external_id", "preferences", "counted", "format"]
)
@pytest.mark.parametrize("value", [b"{", b"[5]"])
def test_a_profile_keeps_its_row_and_all_that_can_be_read_or_worked_out(world, field, value):
    before = world.portal.get(OWNER)
    world.api.redis.hset(keys.profile(world.owner.id), field, value)
    rows = read(world.portal, world.cup, "leaderboard")["items"]
    assert USER in [row["player"]["external_id"] for row in rows]
    assert world.portal.get(OWNER) == before | {"name": "Player" if field == "name" else NAME}
    win_the_cup(world)
    assert [problem.record.part for problem in world.problems()] == [f"damaged:{field}".encode()]


def test_a_bot_whose_profile_is_lost_stays_among_the_bots(api):
    bot = api.player(kind="bot")
    bot.act(bot.start(), "resign")
    api.redis.set(keys.profile(bot.id), "garbage")
    assert bot.get(ME)["kind"] == "bot"
    bot.act(bot.start(), "resign")
    assert [row["played"] for row in api.get("/v1/leaderboards/win_rate", kind="bot")["items"]] == [2]


@pytest.mark.parametrize("place", [1, 2])
def test_a_result_whose_outbox_entry_is_damaged_is_counted_and_fed_all_the_same(world, monkeypatch, place):
    with monkeypatch.context() as patch:
        patch.setattr("scorpion.usecases.upkeep.outbox._work_off", lambda *_: 0)
        world.api.redis.delete(keys.pending(world.owner.id))
        world.api.services.store.outbox.add(world.owner.id, "relist", world.api.clock())
        game = world.end(world.owner, world.owner.start("winnable"), won=True)
    world.api.redis.lset(keys.pending(world.owner.id), place, "{")
    world.work()
    assert (world.owner.get(f"{ME}/stats")["wins"], world.feed()[-1], world.problems()) == (2, game["id"], [])


@pytest.mark.parametrize("value", [b"{", b'{"format":2,"played":"many"}'])
def test_totals_are_counted_again_and_no_achievement_is_earned_twice(world, value):
    before = world.owner.get(f"{ME}/achievements")
    world.api.redis.hset(keys.totals(world.owner.id), mapping={"stats:all": value, "achievements": value})
    world.owner.get(f"{ME}/stats", expect=500)
    win_the_cup(world)
    assert (world.owner.get(f"{ME}/stats")["played"], world.problems()) == (3, [])
    assert world.owner.get(f"{ME}/achievements") == before


def test_a_feed_record_is_made_again_in_its_place_or_else_passed_over(world):
    redis, before = world.api.redis, world.portal.get("/v1/results")
    records = keys.feed_records(world.portal.id)
    redis.hset(records, mapping=dict.fromkeys(redis.hkeys(records), "{"))
    after = world.portal.get("/v1/results")
    assert after["items"] == before["items"][1:-1]  # the first and the last game are no longer stored
    assert after["next_cursor"] == before["next_cursor"]
    win_the_cup(world)
    assert metric(world.api, "scorpion_records_set_aside") == 2


def test_a_damaged_tournament_leaves_the_rest_of_the_list(world):
    later = make(world.portal)
    world.api.redis.set(keys.tournament(world.cup["id"]), "{")
    assert [it["id"] for it in world.portal.get("/v1/tournaments")["items"]] == [later["id"]]


def test_a_damaged_daily_is_dealt_again_as_it_was(world):
    (key,) = world.api.redis.scan_iter("daily:*")
    world.api.redis.set(key, "{")
    world.api.get("/v1/daily/today", expect=500)
    world.work()
    assert world.api.get("/v1/daily/today")["commitment"] == world.daily["deal"]["commitment"]


def test_no_cup_is_announced_without_a_winner_whose_row_is_damaged(world):
    world.end(world.owner, start_round(world.owner, world.cup, 2), won=True)
    world.api.clock.advance(hours=2)
    world.api.sweep()
    (board,) = world.api.redis.scan_iter(f"{{board:tournament:{world.cup['id']}}}*:all")
    world.api.redis.zadd(board, {world.api.redis.zpopmin(board)[0][0][:-3]: 0})
    world.deliver()
    assert not read(world.portal, world.cup, "leaderboard")["period"]["final"]
    world.api.clock.advance(seconds=61)
    world.work()
    assert world.announced(world.cup) == [[world.owner.id, world.rival.id]]


def test_a_rebuild_restores_the_users_and_results_that_an_apps_slot_lost(world):
    api, slot = world.api, keys.slot_of(keys.app(world.portal.id)).encode()
    world.work()
    replica = {key: stored for key, stored in snapshot(api.redis).items() if key.startswith(slot)}
    newcomer = api.player_of(world.portal, "newcomer")
    world.end(newcomer, newcomer.start(1))
    world.end(world.owner, world.owner.start("winnable"), won=True)
    results = world.portal.get("/v1/results")["items"]
    restore(
        api.redis, {key: it for key, it in snapshot(api.redis).items() if not key.startswith(slot)} | replica
    )
    assert sorted(problem.record.key[len(slot) :] for problem in world.problems()) == [
        ":fed",
        ":fed",
        ":players",
    ]
    world.rebuild()
    assert world.problems() == []
    assert sorted(world.portal.get("/v1/results")["items"], key=results.index) == results
    world.portal.delete("/v1/apps/me/players/newcomer", erase=True)
    newcomer.get(ME, expect=401)


def test_a_player_whose_user_has_been_given_another_is_named_and_goes_only_with_a_discard(world):
    world.api.redis.hdel(keys.app_players(world.portal.id), USER)
    second = world.api.player_of(world.portal, USER)
    world.rebuild()
    assert [(problem.owner, second.id in problem.what) for problem in world.problems()] == [
        ({"player": world.owner.id}, True)
    ]
    world.owner.get(ME)
    world.rebuild(discard=True)
    world.owner.get(ME, expect=401)
    assert (world.portal.get(OWNER)["id"], world.problems()) == (second.id, [])


def test_a_rebuild_feeds_no_result_that_has_lapsed(make_api):
    api, keeping_longer = make_api(results_days=1), make_api()
    portal = api.portal()
    player = api.player_of(portal, "u1")
    player.act(player.start(), "resign")
    api.clock.advance(days=2)
    api.sweep()
    keeping_longer.services.store.outbox.add(player.id, "rebuild", api.clock())
    keeping_longer.sweep()
    assert portal.get("/v1/results")["items"] == []


def _in_json(stored):
    return orjson.dumps(orjson.loads(stored) | {"format": 99})


def _newer_game(world, game):
    world.api.redis.setrange(keys.game(game["id"]), 0, b"\x09")
    return f"/v1/games/{game['id']}"


def _newer_profile(world, _):
    world.api.redis.hset(keys.profile(world.owner.id), "format", 99)
    return ME


def _newer_totals(world, _):
    redis, key = world.api.redis, keys.totals(world.owner.id)
    redis.hset(key, "stats:all", _in_json(redis.hget(key, "stats:all")))
    return f"{ME}/stats"


def _newer_entry(world, _):
    world.api.redis.rpush(keys.pending(world.owner.id), _in_json("{}"))
    return f"/v1/tournaments/{world.cup['id']}"


@pytest.mark.parametrize("write", [_newer_game, _newer_profile, _newer_totals, _newer_entry])
def test_a_newer_releases_record_gets_503_is_kept_and_holds_boards_until_it_is_read(world, write):
    redis = world.api.redis
    game = start_round(world.owner, world.cup, 2)
    before = contents(redis)
    path = write(world, game)
    (key,) = [key for key, value in contents(redis).items() if value != before.get(key)]
    assert world.owner.get(path, expect=503)["code"] == "unavailable"
    world.api.clock.advance(hours=2)
    world.rebuild(discard=True)
    world.work()
    assert ["newer release" in problem.what for problem in world.problems()] == [True]
    assert (read(world.stranger, world.other_cup)["status"], world.announced(world.cup)) == ("closed", [])
    assert metric(world.api, "scorpion_records_set_aside") == 0

    match redis.type(key):  # as a newer worker would see to it
        case b"string":
            redis.set(key, before[key])
        case b"hash":
            redis.hset(key, mapping=before[key])
        case b"list":
            assert redis.lrem(key, 0, _in_json("{}")) == 1
    world.work()
    assert [len(rows) for rows in world.announced(world.cup)] == [2]


def removed_and_not_yet_rebuilt(world, key):
    world.api.redis.hset(key, mapping=dict.fromkeys(world.api.redis.hkeys(key), "junk"))
    assert mending.mend_suspects(world.api.services, [Record(key)])


def test_while_an_apps_users_are_rebuilt_none_is_made_anew_or_passes_for_erased(world):
    removed_and_not_yet_rebuilt(world, keys.app_players(world.portal.id))
    world.portal.put(OWNER, {}, expect=500)
    world.portal.delete(OWNER, erase=True, expect=500)
    world.portal.put("/v1/apps/me/players/newcomer", {}, expect=201)
    world.work()
    assert world.portal.put(OWNER, {}, expect=200)["id"] == world.owner.id


def test_while_tokens_are_rebuilt_none_is_called_unknown(world):
    removed_and_not_yet_rebuilt(world, keys.tokens(world.owner.id))
    world.owner.get(ME, expect=500)
    world.owner.get(f"/v1/games/{world.open['id']}", expect=500)
    world.work()
    assert world.owner.get(ME)["name"] == NAME


def test_while_tries_are_rebuilt_nobody_gets_a_second(world):
    removed_and_not_yet_rebuilt(world, keys.tries(world.owner.id))
    start_round(world.owner, world.cup, 1, expect=500)
    world.work()
    assert start_round(world.owner, world.cup, 1, expect=200)["id"] == world.lost["id"]


def test_a_cup_whose_board_is_deleted_is_announced_with_its_rows(world):
    world.end(world.owner, start_round(world.owner, world.cup, 2), won=True)
    world.api.redis.delete(*world.api.redis.scan_iter(f"{{board:tournament:{world.cup['id']}}}*:all"))
    world.api.clock.advance(hours=2)
    world.work()
    assert world.announced(world.cup) == [[world.owner.id, world.rival.id]]


def test_a_deleted_deal_is_dealt_again_as_it_was(world):
    world.api.redis.delete(keys.round_deal(world.cup["id"], 1))
    world.rebuild()
    late = start_round(world.api.player_of(world.portal, "late"), world.cup)
    assert late["deal"]["commitment"] == world.lost["deal"]["commitment"]


def test_an_app_whose_record_is_deleted_is_private_and_can_be_given_a_key(world):
    world.api.redis.delete(keys.app(world.portal.id))
    world.stranger.get(f"/v1/players/{world.owner.id}", expect=404)
    world.rebuild()
    app, _ = accounts.rotate_key(world.api.services, world.portal.id)
    assert app.private


def test_what_a_deleted_profile_leaves_is_kept_until_a_discard_and_then_all_goes(world):
    world.api.redis.delete(keys.profile(world.owner.id))
    world.rebuild()
    assert {problem.owner["player"] for problem in world.problems()} == {world.owner.id}
    assert world.api.redis.exists(keys.game(world.won["id"]))
    world.rebuild(discard=True)
    assert [key for key in keys.only_of_player(world.owner.id).values() if world.api.redis.exists(key)] == []


@pytest.mark.parametrize("excluded", [False, True])
def test_an_exclusion_outlives_the_whole_profile(world, excluded):
    world.portal.put(OWNER, {"excluded": excluded})
    world.work()
    world.api.redis.set(keys.profile(world.owner.id), "junk")
    assert world.portal.get(OWNER)["excluded"] == excluded
    assert [problem.record.part for problem in world.problems()] == [b"damaged:all"]


def test_other_programs_keys_are_left_alone(world):
    theirs = ["daily:signups:2026-12-29", "damage", "rate:eur:2026:12", "pairing:42"]
    for key in theirs:
        world.api.redis.set(key, "theirs")
    assert (world.problems(), world.rebuild(discard=True)) == ([], {})
