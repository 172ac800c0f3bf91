"""Damage, lost writes and newer releases' records, one story at a time."""

import orjson
import pytest
from structlog.testing import capture_logs

from scorpion.store import keys
from scorpion.store.damage import Record
from scorpion.usecases.apps import accounts
from scorpion.usecases.upkeep import retention
from tests.damage.world import NAME, USER, full_of_garbage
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


@pytest.mark.parametrize(("field", "value"), [("excluded", "{"), ("kind", "[5]"), ("counted", "x")])
def test_a_damaged_profile_is_not_guessed_at_and_holds_back_only_its_players_boards(world, field, value):
    redis, key = world.api.redis, keys.profile(world.owner.id)
    game, sound = start_round(world.owner, world.cup, 2), redis.hgetall(key)
    redis.hset(key, field, value)
    damaged = redis.hgetall(key)
    world.owner.win(game)
    world.api.clock.advance(hours=2)
    world.rebuild()
    world.work()
    assert (redis.hgetall(key), metric(world.api, "scorpion_records_set_aside")) == (damaged, 1)
    world.owner.get(ME, expect=500)
    world.portal.delete(OWNER, erase=True, expect=500)
    assert [it["id"] for it in world.portal.get("/v1/apps/me/players")["items"]] == [world.rival.id]
    assert (read(world.portal, world.cup)["status"], world.announced(world.cup)) == ("closed", [])
    assert world.announced(world.other_cup) == [[world.stranger.id]]

    redis.delete(key)
    redis.hset(key, mapping=sound)
    world.work()
    assert world.announced(world.cup) == [[world.owner.id, world.rival.id]]
    assert (metric(world.api, "scorpion_records_set_aside"), world.problems()) == (0, [])


@pytest.mark.parametrize("record", [keys.profile, keys.app])
def test_a_past_board_that_passes_over_a_row_is_not_final_and_a_rebuild_keeps_the_row(world, record):
    def board(**query):
        found = world.api.get(
            "/v1/leaderboards/wins", deal="winnable", period="day", date="2027-01-01", **query
        )
        return len(found["items"]), found["period"]["final"]

    redis, key = world.api.redis, record(world.owner.id if record is keys.profile else world.portal.id)
    world.api.clock.advance(days=1)
    world.work()
    sound = redis.dump(key)
    redis.hset(key, "created_at", "{")
    world.api.clock.advance(seconds=5)  # a worker is not told of a change by hand
    world.rebuild()
    assert board() == board(players=f"{world.owner.id},{world.stranger.id}") == (1, False)
    redis.restore(key, 0, sound, replace=True)
    world.api.clock.advance(seconds=5)
    world.work()
    assert board() == (2, True)


@pytest.mark.parametrize("record", [keys.profile, keys.app])
def test_neither_a_rebuild_nor_a_new_game_lets_one_damaged_record_hold_boards_back(world, record):
    world.work()
    world.api.redis.hset(
        record(world.owner.id if record is keys.profile else world.portal.id), "created_at", "{"
    )
    world.owner.post("/v1/games", {"deal": {"kind": "random"}}, expect=500)
    world.rebuild()
    world.work()
    assert not world.api.services.store.outbox.settled().held
    assert len(accounts.list_apps(world.api.services)) == len(world.api.redis.smembers(keys.APPS)) - (
        record is keys.app
    )


def test_a_field_that_an_earlier_release_set_aside_is_passed_over(world):
    world.api.redis.hset(keys.profile(world.owner.id), "damaged:name", '"{"')
    world.api.redis.hset(keys.app(world.portal.id), "damaged:all", '""')
    assert (world.portal.get(OWNER)["name"], world.problems()) == (NAME, [])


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


def test_a_feed_passes_over_a_damaged_record_and_a_rebuild_adds_its_result_again(world):
    redis, before = world.api.redis, world.feed()
    records = keys.feed_records(world.portal.id)
    (position,) = [at for at, record in redis.hgetall(records).items() if world.won["id"].encode() in record]
    redis.hset(records, position, "{")
    assert world.feed() == (others := [it for it in before if it != world.won["id"]])
    world.work()
    assert (world.feed(), metric(world.api, "scorpion_records_set_aside")) == (others, 1)
    cursor = world.portal.get("/v1/results")["next_cursor"]
    world.rebuild()
    (result,) = world.portal.get("/v1/results", cursor=cursor)["items"]
    assert result["game_id"] == world.won["id"]


def test_a_damaged_tournament_leaves_the_rest_of_the_list(world):
    later = make(world.portal)
    world.api.redis.set(keys.tournament(world.cup["id"]), "{")
    assert [it["id"] for it in world.portal.get("/v1/tournaments")["items"]] == [later["id"]]


def test_a_damaged_daily_is_refused_until_a_rebuild_deals_it_again_as_it_was(world):
    (key,) = world.api.redis.scan_iter("daily:*")
    world.api.redis.set(key, "{")
    for _ in range(2):
        world.api.get("/v1/daily/today", expect=500)
        world.work()
    removed_and_not_yet_rebuilt(world, key.decode())
    world.api.get("/v1/daily/today", expect=500)
    world.rebuild()
    assert world.api.get("/v1/daily/today")["commitment"] == world.daily["deal"]["commitment"]


def test_a_damaged_try_is_refused_and_no_second_is_given(world):
    tries = keys.tries(world.owner.id)
    world.api.redis.hset(tries, mapping=dict.fromkeys(world.api.redis.hkeys(tries), "junk"))
    world.owner.post("/v1/games", {"deal": {"kind": "daily"}}, expect=500)
    start_round(world.owner, world.cup, 1, expect=500)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_bad_row_holds_back_its_own_board_alone_and_nothing_changes_unattended(world, is_deleted):
    redis = world.api.redis
    world.end(world.owner, start_round(world.owner, world.cup, 2), won=True)
    (board,) = redis.scan_iter(f"{{board:tournament:{world.cup['id']}}}*:all")
    winner = redis.zpopmin(board)[0][0]
    if not is_deleted:
        redis.zadd(board, {winner[:-3]: 0})
    rows = redis.zrange(board, 0, -1)
    world.api.clock.advance(hours=2)
    world.work()
    assert not read(world.portal, world.cup, "leaderboard", limit=1)["period"]["final"]
    assert (redis.zrange(board, 0, -1), world.announced(world.cup)) == (rows, [])
    assert world.announced(world.other_cup) == [[world.stranger.id]]
    assert metric(world.api, "scorpion_records_set_aside")
    world.rebuild()
    world.work()
    assert world.announced(world.cup) == [[world.owner.id, world.rival.id]]


@pytest.mark.parametrize("index", [keys.expiry, keys.outbox])
def test_a_damaged_shared_index_holds_up_finality_but_games_still_expire(world, index):
    game = start_round(world.stranger, world.other_cup, 2)
    world.api.redis.zadd(index(world.owner.id), {"junk": 0})
    world.api.clock.advance(hours=2)
    world.work()
    assert world.api.stored(game).end_reason == "expired"
    assert read(world.stranger, world.other_cup)["status"] == "closed"
    assert metric(world.api, "scorpion_records_set_aside") == 1
    world.rebuild()
    world.work()
    assert world.announced(world.other_cup) == [[world.stranger.id]]


@pytest.mark.parametrize("index", [keys.GAME_LISTS["lost"], keys.expiry, keys.outbox])
def test_a_damaged_index_refuses_a_games_end_whole(world, index):
    game = start_round(world.owner, world.cup, 2)
    world.api.redis.set(index(world.owner.id), "junk")
    world.owner.act(game, "resign", expect=500)
    assert world.api.stored(game).end_reason is None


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
    """As a rebuild leaves it that is under way, or has been interrupted."""
    services = world.api.services
    full_of_garbage(world.api.redis, key)
    for finding in services.store.inspector.inspect([Record(key)], services.clock()):
        services.store.repairs.mend(finding, services.clock())
    world.work()


def test_while_an_apps_users_are_rebuilt_none_is_made_anew_or_passes_for_erased(world):
    removed_and_not_yet_rebuilt(world, keys.app_players(world.portal.id))
    world.portal.put(OWNER, {}, expect=500)
    world.portal.delete(OWNER, erase=True, expect=500)
    world.portal.put("/v1/apps/me/players/newcomer", {}, expect=201)
    world.rebuild()
    assert world.portal.put(OWNER, {}, expect=200)["id"] == world.owner.id


def test_an_erasure_is_refused_while_an_interrupted_rebuild_has_left_the_feed_unindexed(world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("scorpion.store.feeds.Feeds.reindex", lambda *_: None)
        removed_and_not_yet_rebuilt(world, keys.feed_users(world.portal.id))
    world.portal.delete(OWNER, erase=True, expect=500)
    world.rebuild()
    world.portal.delete(OWNER, erase=True, expect=204)
    assert world.won["id"] not in world.feed()


def test_while_tokens_are_rebuilt_none_is_called_unknown(world):
    removed_and_not_yet_rebuilt(world, keys.tokens(world.owner.id))
    world.owner.get(ME, expect=500)
    world.owner.get(f"/v1/games/{world.open['id']}", expect=500)
    world.rebuild()
    assert world.owner.get(ME)["name"] == NAME


def test_while_tries_are_rebuilt_nobody_gets_a_second(world):
    removed_and_not_yet_rebuilt(world, keys.tries(world.owner.id))
    start_round(world.owner, world.cup, 1, expect=500)
    world.rebuild()
    assert start_round(world.owner, world.cup, 1, expect=200)["id"] == world.lost["id"]


def test_while_a_players_games_are_listed_again_their_erasure_waits(world):
    removed_and_not_yet_rebuilt(world, keys.GAME_LISTS["won"](world.owner.id))
    world.portal.delete(OWNER)
    world.work()
    world.rebuild()
    world.work()
    assert not world.api.redis.exists(keys.game(world.won["id"]))


def test_a_deleted_deal_is_dealt_again_as_it_was(world):
    world.api.redis.delete(keys.round_deal(world.cup["id"], 1))
    world.rebuild()
    late = start_round(world.api.player_of(world.portal, "late"), world.cup)
    assert late["deal"]["commitment"] == world.lost["deal"]["commitment"]


def test_an_app_whose_record_is_deleted_is_refused_and_after_a_discard_is_private(world):
    world.api.redis.delete(keys.app(world.portal.id))
    world.stranger.get(f"/v1/players/{world.owner.id}", expect=500)
    world.rebuild(discard=True)
    app, _ = accounts.rotate_key(world.api.services, world.portal.id)
    assert app.private


def test_what_a_deleted_profile_leaves_is_kept_until_a_discard_and_then_all_goes(world):
    world.api.redis.delete(keys.profile(world.owner.id))
    world.rebuild()
    assert {problem.owner["player"] for problem in world.problems()} == {world.owner.id}
    assert world.api.redis.exists(keys.game(world.won["id"]))
    world.rebuild(discard=True)
    assert [key for key in keys.only_of_player(world.owner.id).values() if world.api.redis.exists(key)] == []


def test_other_programs_keys_are_left_alone(world):
    theirs = ["daily:signups:2026-12-29", "damage", "rate:eur:2026:12", "pairing:42"]
    for key in theirs:
        world.api.redis.set(key, "theirs")
    assert (world.problems(), world.rebuild(discard=True)) == ([], {})
