"""An app's feed: what a Result says, erasing a user from it, and cursors after a restore."""

import pytest

from scorpion.store import keys
from scorpion.store.feeds import FeedItem, Position
from tests.support.feeds import restore, snapshot, store_as_format_1
from tests.support.tournaments import make, start_round

FEED, USER = "/v1/results", "/v1/apps/me/players/"


def finish(player, count=1):
    player.api.clock.advance(seconds=1)
    return [player.act(player.start(), "resign")["id"] for _ in range(count)]


def read_on(portal, cursor=None, limit=1):
    """The game ids up to the first empty page, and that page's cursor."""
    found = []
    while (page := portal.get(FEED, limit=limit, cursor=cursor))["items"]:
        found, cursor = found + [result["game_id"] for result in page["items"]], page["next_cursor"]
    return found, page["next_cursor"]


def test_only_a_ranked_or_tournament_game_with_no_assist_is_clean(api):
    portal = api.portal()
    player, cup = api.player_of(portal, "u1"), make(portal, assists="allowed")
    fresh = [
        player.start("winnable"),
        start_round(player, cup, 1),
        player.start(1),
        player.start(ranked=False),
    ]
    undone = [
        player.act(player.play_one(game), "undo")
        for game in (player.start("winnable"), start_round(player, cup, 2))
    ]
    for game in fresh + undone:
        player.act(game, "resign")
    assert [result["clean"] for result in portal.get(FEED)["items"]] == [True, True] + [False] * 4


def test_a_result_says_whether_its_player_was_excluded_then(api):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    for excluded in (False, True, False):
        portal.put(USER + "u1", {"excluded": excluded})
        finish(player)
    assert [result["excluded"] for result in portal.get(FEED)["items"]] == [False, True, False]


@pytest.mark.parametrize("in_format_1", [False, True])
def test_erasing_takes_out_all_of_a_users_results_and_keeps_every_cursor_good(api, in_format_1):
    portal = api.portal()
    goner, other = api.player_of(portal, "goner"), api.player_of(portal, "goner2")
    cursors, kept = [read_on(portal)[1]], []
    for player in (goner, other, goner, goner, other, goner):
        games = finish(player)
        kept += [(len(cursors), game) for game in games if player is other]
        cursors.append(read_on(portal, limit=50)[1])
    if in_format_1:
        store_as_format_1(api, portal.id)
    portal.delete(USER + "goner")
    finish(api.player_of(portal, "goner"))  # the same user, as a new player
    portal.delete(USER + "goner")

    portal.delete(USER + "goner", erase=True, expect=204)
    portal.delete(USER + "goner", erase=True, expect=204)
    portal.delete(USER + "goner", erase=False, expect=404)
    for place, cursor in enumerate(cursors):
        assert read_on(portal, cursor)[0] == [game for after, game in kept if after > place]
    later = finish(api.player_of(portal, "goner"))
    assert read_on(portal, cursors[-1])[0] == later


@pytest.mark.parametrize("query", ["erase", "erase="])
def test_an_erasure_with_no_value_does_not_pass_for_a_plain_deletion(api, query):
    portal = api.portal()
    api.player_of(portal, "goner")
    assert portal.delete(f"{USER}goner?{query}", expect=422)["errors"][0]["pointer"] == "/erase"
    portal.get(USER + "goner")


def test_an_erased_user_leaves_no_byte_in_what_a_backup_would_hold(api):
    portal = api.portal()
    goner, other = api.player_of(portal, "Zq7@x.example"), api.player_of(portal, "Kw3@x.example")
    for player in (other, goner, other):
        finish(player)
    portal.delete(USER + "Zq7@x.example", erase=True)
    api.redis.config_set("rdbcompression", "no")
    dumped = b"".join(key + api.redis.dump(key) for key in api.redis.scan_iter(count=1000))
    assert [trace.encode() in dumped for trace in ("Kw3@x", "Zq7@x", goner.id)] == [True, False, False]


@pytest.mark.parametrize("made_again", [False, True])
def test_erasing_covers_more_results_than_a_page_and_those_still_in_the_outbox(api, monkeypatch, made_again):
    portal = api.portal()
    player, feeds = api.player_of(portal, "u1"), api.services.store.feeds
    finish(player)
    result = feeds.read(portal.id, Position(), 1).items[0].result
    for number in range(450):
        feeds.append(
            portal.id, FeedItem(Position(), result._replace(game_id=str(number)), "u1", []), api.clock()
        )
    with monkeypatch.context() as crash:
        crash.setattr("scorpion.usecases.upkeep.outbox.try_to_drain", lambda *_: None)
        finish(player)
    monkeypatch.setattr("scorpion.usecases.players.profiles._ERASED_AT_ONCE", 0)
    if made_again:
        portal.delete(USER + "u1")
        portal.put(USER + "u1", expect=201)
    portal.delete(USER + "u1", erase=True)
    api.sweep()
    feeds.append(
        portal.id, FeedItem(Position(), result, "u1", []), api.clock()
    )  # a worker that was slow to publish it
    assert read_on(portal)[0] == []


def test_a_cursor_expires_for_results_that_lapsed_and_never_for_erased_ones(api):
    portal = api.portal()
    goner, other = api.player_of(portal, "goner"), api.player_of(portal, "other")
    behind = read_on(portal)[1]
    finish(other)
    caught_up = read_on(portal)[1]
    finish(goner)
    portal.delete(USER + "goner", erase=True)
    api.clock.advance(days=31)
    api.sweep()
    portal.get(FEED, cursor=behind, expect=410)
    assert not api.redis.exists(
        keys.feed_records(portal.id), keys.feed_users(portal.id), keys.fed_games(portal.id)
    )
    later = finish(other)
    assert read_on(portal, caught_up)[0] == later


@pytest.mark.parametrize("since", [0, 1, 2, 3, 5])
@pytest.mark.parametrize("clock_behind", [0, 60])
def test_a_cursor_newer_than_a_restored_backup_is_gone_however_the_feed_has_grown(api, since, clock_behind):
    portal = api.portal()
    player = api.player_of(portal, "u1")
    old = finish(player)
    backup, older_cursor = snapshot(api.redis), read_on(portal)[1]
    finish(player, 2)
    cursor = read_on(portal)[1]
    restore(api.redis, backup)
    api.clock.advance(seconds=-clock_behind)
    new = finish(player, since)
    assert portal.get(FEED, cursor=cursor, expect=410)["code"] == "cursor_expired"
    api.clock.advance(seconds=120)
    new += finish(player)
    portal.get(FEED, cursor=cursor, expect=410)
    assert (read_on(portal)[0], read_on(portal, older_cursor)[0]) == (old + new, new)
