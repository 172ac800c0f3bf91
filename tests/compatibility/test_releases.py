"""Programs written against a release keep working, and what a release stored opens whole."""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
import redis
from standardwebhooks import Webhook

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.settings import load_settings
from tests.compatibility.changelog import unannounced
from tests.compatibility.filling import RULE_SETS, day
from tests.compatibility.replies import differences
from tests.compatibility.second_filling import LEVELS
from tests.compatibility.third_filling import ThirdFilling
from tests.support.processes import wait_until
from tests.support.releases import RELEASES, TODAY
from tests.support.servers import faults_in

# The same actions, taken later, differ in these.
TIMES = {"acted_at", "finished_at", "expires_at", "duration_ms", "earned_at", "reached_at", "next_cursor"}
# Since the first release it takes account of what the player was told about the deal.
CORRECTED = {"c3a99e5": {"win_chance"}}
REWORDED = r"/detail was .*midnight UTC"


def for_releases(commits):
    return pytest.mark.parametrize("release", commits, indirect=True, scope="module")


def assert_none(lines):
    lines = [line for line in lines if not re.search(REWORDED, line)]
    assert not lines, f"{len(lines)} differences:\n" + "\n".join(lines[:30])


def assert_same_reads(lines, filled):
    """Since 2.0.0, the daily of one who is still a guest is not `as_guest`."""
    freed = [line for line in lines if line.endswith("/as_guest was True, and is False")]
    assert len(freed) == (
        filled.guests_with_a_daily if isinstance(filled, ThirdFilling) else 0
    )  # it added that
    assert_none([line for line in lines if line not in freed])


def assert_same_play(lines, filled):
    """Since 2.0.0, the guests who are named in play join today's board."""
    board = rf"GET /v1/daily/{day()}/leaderboard\?kind=human: /body/(?:items had|total was) (\d+)\D+(\d+)"
    grown = [found for line in lines if (found := re.fullmatch(board, line))]
    assert [int(it[2]) - int(it[1]) for it in grown] == (
        [filled.guests_with_a_daily] * 2 if filled.guests_with_a_daily else []
    )
    assert_none([line for line in lines if not re.fullmatch(board, line)])


def signed_event(sent, secret):
    """The library's `verify` would refuse the servers' shifted time."""
    sent_at = datetime.fromtimestamp(int(sent.headers["webhook-timestamp"]), UTC)
    signature = Webhook(secret).sign(sent.headers["webhook-id"], sent_at, sent.body.decode())
    assert signature in sent.headers["webhook-signature"].split()
    return json.loads(sent.body)


def test_the_release_stored_games_in_every_state_under_every_rule_set(release):
    games = [reply["body"] for request, reply in release.reads if request.method == "GET"]
    games = [game for game in games if isinstance(game, dict) and "legal_moves" in game]
    for rules in RULE_SETS:
        its = [game for game in games if game["rules"] == rules]
        assert {game["status"] for game in its} == {"playing", "stuck", "won", "lost"}
        assert {game["end_reason"] for game in its} == {None, "won", "stuck", "resigned", "expired"}
        assert any(game["can_redo"] for game in its)
    assert {reply["status"] for _, reply in release.reads} >= {200, 201, 401, 404}
    assert all(reply["status"] in (200, 201, 401, 403, 404) for _, reply in release.reads)
    boards = [reply["body"] for request, reply in release.reads if "leaderboard" in request.path]
    assert {board["period"]["final"] for board in boards if board.get("items")} == {True, False}


def test_the_release_stored_a_key_for_every_route_that_takes_one(release):
    suffix = " parameter Idempotency-Key"
    routes = {offer.removesuffix(suffix) for offer in release.surface.offers if offer.endswith(suffix)}
    repeats = [f"{it.method} {it.path}" for it, reply in release.reads if it.key and reply["status"] < 300]
    patterns = [re.compile(re.sub(r"{\w+}", "[^/]+", route)) for route in routes]
    assert patterns and [it.pattern for it in patterns if not any(map(it.fullmatch, repeats))] == []


@for_releases(RELEASES[1:])
def test_the_release_stored_all_that_the_second_release_added(release):
    filled = release.filled
    replies = {(it.path, it.token): reply["body"] for it, reply in release.reads if it.method == "GET"}

    def read(path, token=None):
        return replies[f"/v1/{path}", token]

    def me(player, part=""):
        return read(f"players/me{part}", player.token)

    def tournament(name, part=""):
        maker, path = filled.tournaments[name]
        return read(path + part, maker.token)

    def players_on(board):
        return {row["player"]["id"] for row in board["items"]}

    winners = players_on(read("leaderboards/wins?deal=winnable&play=any"))

    guests = filled.unplayed_guest, filled.guest, filled.named_guest
    assert [me(guest)["guest"] for guest in guests] == [True, True, False]
    assert [guest.id in winners for guest in guests] == [False, False, True]
    assert me(filled.lapsed_guest)["status"] == me(filled.expired_token)["status"] == 401
    tokens = {token["name"]: token for token in me(filled.paired, "/tokens")["items"]}
    assert tokens["Tablet"]["current"] and tokens["Tablet"]["expires_at"] == tokens["Script"]["expires_at"]
    assert tokens["Script"]["expires_at"]
    assert me(filled.bot)["preferences"] == {"sound": {"on": True}}

    for level in LEVELS:
        assert filled.member.id in players_on(
            read(f"leaderboards/best_game?deal=winnable&difficulty={level}")
        )

    statuses = {name: tournament(name)["status"] for name in filled.tournaments}
    expected = {"upcoming": "upcoming", "open": "open", "final": "final", "deleted": 404, "dropped": 404}
    assert expected.items() <= statuses.items()
    assert (filled.closed["status"], filled.closed["entrants"]) == ("closed", 1)
    assert players_on(tournament("open", "/leaderboard")) == {filled.human.id, filled.bot.id}
    assert players_on(tournament("final", "/leaderboard")) == {filled.member.id}
    results = tournament("final", "/results")["items"]
    assert {result["end_reason"] for result in results} >= {"won", "resigned", "expired"}
    assert [result["player_id"] for result in results if result["excluded"]] == [filled.excluded.id]

    own_board = read(f"leaderboards/wins?deal=winnable&app={filled.private_app.id}", filled.hidden.token)
    assert players_on(own_board) == {filled.hidden.id} and filled.hidden.id not in winners
    assert read(f"players/{filled.hidden.id}")["status"] == 404

    in_feed = {result["external_id"] for result in read("results?limit=200", filled.portal.key)["items"]}
    assert "deleted" in in_feed and "erased" not in in_feed
    assert read("apps/me/players/erased", filled.portal.key)["status"] == 404

    assert read(f"games/{filled.archived['id']}", filled.veteran.token)["status"] == 404
    assert filled.veteran.id in winners


@for_releases(RELEASES[2:])
def test_the_release_stored_all_that_the_third_release_added(release):
    filled, app = release.filled, release.filled.organiser
    replies = {(it.path, it.token): reply["body"] for it, reply in release.reads if it.method == "GET"}

    def read(path, token=None):
        return replies[f"/v1/{path}", token]

    daily = read(filled.series["daily"], filled.regular.token)
    assert (daily["me"]["won"], daily["current"]["edition"], daily["time_limit"]) == (2, 10, 7200)
    assert read(filled.series["stopped"])["status"] == "stopped"
    assert read(filled.series["upcoming"])["current"] is None
    assert read(f"games/{filled.out_of_time['id']}", filled.regular.token)["end_reason"] == "expired"
    assert read(filled.tournaments["started, then deleted"][1])["status"] == 404
    assert [read(f"apps/me/players/{it}", app.key)["guest"] for it in ("visitor", "joiner")] == [True, False]
    winners = {row["player"]["id"] for row in read("leaderboards/wins?deal=winnable&play=any")["items"]}
    assert filled.pardoned.id in winners and filled.banned.id not in winners
    assert {"part card", "ScorpionTable attribute series", "Play.hint", "word undo"} <= set(
        release.surface.offers
    )


@for_releases(RELEASES[1:])
def test_a_code_still_pairs_and_a_closed_tournament_is_announced_under_both_secrets(release, upgrade):
    """It comes early, since the code lasts ten minutes."""
    filled, earlier = release.filled, len(release.filled.receiver.requests)
    _, visitor = upgrade(TODAY, minutes_on=2)
    paired = visitor.call("POST", "/v1/pairings", body={"code": filled.unused_code})
    assert paired["player_id"] == filled.veteran.id

    def announcements():
        return [it for it in filled.receiver.requests[earlier:] if filled.closed["id"].encode() in it.body]

    sent = wait_until(announcements, "the tournament to turn final")[0]
    for secret in (filled.club_webhook["secret"], filled.new_secret):
        final = signed_event(sent, secret)["data"]
        assert (final["status"], len(final["rows"])) == ("final", 1)
    assert filled.club_webhook["secret"] != filled.new_secret


def test_every_reply_reads_the_same_also_after_a_rebuild(release, upgrade):
    server, visitor = upgrade(TODAY)
    assert_same_reads(visitor.differences_from(release.reads), release.filled)
    assert TODAY.run("-m", "scorpion", "check", "--data-dir", server.data_dir) == "No problem found.\n"
    assert "Records mended: 0\n" in TODAY.run("-m", "scorpion", "rebuild", "--data-dir", server.data_dir)
    assert_same_reads(visitor.differences_from(release.reads), release.filled)
    assert not faults_in(server.output())


@for_releases(RELEASES[1:])
def test_the_releases_portable_backup_restores_whole(release, upgrade, tmp_path):
    old, file, restored = (
        shutil.copytree(release.data_dir, tmp_path / "old"),
        tmp_path / "f",
        tmp_path / "new",
    )
    release.code.run("-m", "scorpion", "backup", "--portable", file, "--data-dir", old)
    TODAY.run("-m", "scorpion", "restore", file, "--data-dir", restored)
    assert_same_reads(upgrade(TODAY, restored)[1].differences_from(release.reads), release.filled)


def test_make_run_plays_on_as_the_release_would_have(release, upgrade):
    server, visitor = upgrade()
    ignoring = TIMES | CORRECTED.get(release.commit, set())
    assert_same_play(visitor.differences_from(release.play, ignoring), release.filled)
    assert not faults_in(server.output())


@for_releases(RELEASES[1:])
def test_only_a_guest_that_the_release_named_stays_off_the_daily(release, upgrade):
    (_, visitor), guests = upgrade(TODAY), (release.filled.named_guest, release.filled.guest)
    visitor.call("PATCH", "/v1/players/me", release.filled.guest.token, {"name": "Late"})
    found = []
    for guest in guests:
        game_id = visitor.call("GET", "/v1/daily/today", guest.token)["me"]["try"]["game_id"]
        visitor.call("POST", f"/v1/games/{game_id}/resign", guest.token)
        me = visitor.call("GET", "/v1/daily/today", guest.token)["me"]
        found.append((me["try"]["as_guest"], me["rank"] is None))
    assert found == [(True, True), (False, False)]


def test_dailies_keep_their_utc_day_for_three_days_and_the_releases_count(release, upgrade, tmp_path):
    token, (server, visitor) = release.filled.human.token, upgrade(TODAY)
    daily = visitor.call("GET", "/v1/daily/today", token)
    assert (daily["ends_at"][11:16], daily["me"]["played"]) == ("00:00", 2)
    server.stop()
    _, visitor = upgrade(TODAY, server.data_dir.rename(tmp_path / "upgraded"), minutes_on=3 * 1440)
    assert visitor.call("POST", "/v1/games", token, {"deal": {"kind": "daily"}})["ranked"]
    local = visitor.call("GET", "/v1/daily/today", token)
    assert (local["ends_at"][11:16], local["me"]["played"]) == ("12:00", 3)
    assert visitor.call("GET", f"/v1/daily/{daily['date']}")["ends_at"] == daily["ends_at"]


def test_an_app_carries_on_with_its_cursor_and_its_webhooks_secrets(release, upgrade):
    filled, (server, visitor) = release.filled, upgrade(TODAY)
    listed = json.loads(TODAY.run("-m", "scorpion", "apps", "list", "--data-dir", server.data_dir))
    assert {app["id"] for app in listed} == {app.id for app in filled.apps}

    game_id = visitor.call("POST", "/v1/games", filled.member.token)["id"]
    visitor.call("POST", f"/v1/games/{game_id}/resign", filled.member.token)
    feed = f"/v1/results?cursor={filled.feed_cursor}"
    results = wait_until(lambda: visitor.call("GET", feed, filled.portal.key)["items"], "the result")
    assert [result["game_id"] for result in results] == [game_id]
    sent = wait_until(lambda: [it for it in filled.receiver.requests if game_id.encode() in it.body])[0]
    assert signed_event(sent, filled.webhook["secret"])["data"]["game_id"] == game_id

    receiver, key = filled.failing_receiver, filled.unlucky_app.key
    path, attempts = f"/v1/webhooks/{filled.pending['id']}/deliveries", len(receiver.requests)
    (pending,) = visitor.call("GET", f"{path}?status=pending", key)["items"]
    visitor.call("POST", f"{path}/{pending['id']}/retry", key)
    sent = wait_until(lambda: receiver.requests[attempts:], "the pending delivery")[0]
    assert sent.headers["webhook-id"] == pending["id"]
    event = signed_event(sent, filled.pending["secret"])
    assert_none(list(differences(receiver.requests[0].event, event)))


def test_no_name_has_gone_unannounced_and_the_released_client_still_plays(release, upgrade, surface_of):
    server, visitor = upgrade(TODAY)
    assert_none(unannounced(surface_of(TODAY, visitor).breaks(release.surface), release.commit))
    assert_none(unannounced(CORRECTED.get(release.commit, ()), release.commit))
    surface_of(release.code, visitor)  # its JavaScript client plays
    program = Path(__file__).with_name("client_program.py")
    for client in (release.code, TODAY):
        assert client.run(program, server.url, release.filled.portal.key) == "played\n"
    release.code.run("-m", "scorpion", "bot", "--games", 2, "--url", server.url)


def key_patterns(data_dir):
    """Each key's type, whether it lapses, and its name without ids, dates and numbers."""
    with EmbeddedRedis.of(load_settings(data_dir=data_dir)) as server, redis.from_url(server.url) as store:
        return {
            (re.sub(r"\b[0-9a-f]+\b", "*", key.decode()), store.type(key), store.ttl(key) > 0)
            for key in store.scan_iter(count=1000)
            if not key.startswith(b"rate:")  # these come and go with their windows
        }


@for_releases(RELEASES[-1:])
def test_today_stores_what_the_release_does_and_the_release_plays_on_from_it(release, filled_today, upgrade):
    """A release shares a store with the one before it, for all that uses no new feature."""
    # The release passes over a key that it does not know.
    added = {("first-local-daily", b"string", False), ("profiles-stamp", b"string", False)}
    assert key_patterns(filled_today.data_dir) == key_patterns(release.data_dir) | added
    server, visitor = upgrade(release.code, filled_today.data_dir)
    assert_same_reads(visitor.differences_from(filled_today.reads, is_older=True), release.filled)
    assert_same_play(visitor.differences_from(filled_today.play, TIMES, is_older=True), release.filled)
    assert not faults_in(server.output())
