"""Programs written against a release keep working, and what a release stored opens whole."""

import json
import shutil
from pathlib import Path

from standardwebhooks import Webhook

from tests.compatibility.filling import RULE_SETS
from tests.compatibility.replies import differences
from tests.support.processes import wait_until
from tests.support.releases import TODAY, Code
from tests.support.servers import faults_in

# The same actions, taken later, differ in these.
TIMES = {"finished_at", "expires_at", "duration_ms", "earned_at", "reached_at", "next_cursor"}
# Since 1.0 it takes account of what the player was told about the deal.
CORRECTED = {"win_chance"}


def assert_none(lines):
    assert not lines, f"{len(lines)} differences:\n" + "\n".join(lines[:30])


def test_the_release_stored_games_in_every_state_under_every_rule_set(release):
    games = [reply["body"] for request, reply in release.reads if request.method == "GET"]
    games = [game for game in games if isinstance(game, dict) and "legal_moves" in game]
    for rules in RULE_SETS:
        its = [game for game in games if game["rules"] == rules]
        assert {game["status"] for game in its} == {"playing", "stuck", "won", "lost"}
        assert {game["end_reason"] for game in its} == {None, "won", "stuck", "resigned", "expired"}
        assert any(game["can_redo"] for game in its)
    assert {reply["status"] for _, reply in release.reads} == {200, 201, 401, 404}
    boards = [reply["body"] for request, reply in release.reads if "leaderboard" in request.path]
    assert {board["period"]["final"] for board in boards if board["items"]} == {True, False}


def test_every_reply_reads_the_same_also_after_a_rebuild(release, upgrade):
    server, visitor = upgrade(TODAY)
    assert_none(visitor.differences_from(release.reads))
    TODAY.run("-m", "scorpion", "rebuild", "--data-dir", server.data_dir)
    assert_none(visitor.differences_from(release.reads))
    assert not faults_in(server.output())


def test_games_play_on_as_they_would_have_under_the_release(release, upgrade):
    server, visitor = upgrade(TODAY)
    assert_none(visitor.differences_from(release.play, ignoring=TIMES | CORRECTED))
    assert not faults_in(server.output())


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
    assert Webhook(filled.webhook["secret"]).verify(sent.body, sent.headers)["data"]["game_id"] == game_id

    receiver, key = filled.failing_receiver, filled.unlucky_app.key
    path, attempts = f"/v1/webhooks/{filled.pending['id']}/deliveries", len(receiver.requests)
    (pending,) = visitor.call("GET", f"{path}?status=pending", key)["items"]
    visitor.call("POST", f"{path}/{pending['id']}/retry", key)
    sent = wait_until(lambda: receiver.requests[attempts:], "the pending delivery")[0]
    assert sent.headers["webhook-id"] == pending["id"]
    event = Webhook(filled.pending["secret"]).verify(sent.body, sent.headers)
    assert_none(list(differences(receiver.requests[0].event, event)))


def test_no_name_has_gone_and_the_released_client_still_plays(release, upgrade, surface_of):
    server, visitor = upgrade(TODAY)
    assert_none(surface_of(TODAY, visitor).breaks(release.surface))
    program = Path(__file__).with_name("client_program.py")
    for client in (release.code, TODAY):
        assert client.run(program, server.url, release.filled.portal.key) == "played\n"
    release.code.run("-m", "scorpion", "bot", "--games", 2, "--url", server.url)


# A careless edit to the release's own files, and what the guard must then report.
CARELESS_EDITS = [
    (
        "rules/variants.py",
        '"when_stuck", "anytime", "open"',
        '"when_stuck", "open", "anytime"',
        "/reserve was",
    ),
    ("**/*.py", "Resign", "GiveUp", "/status was 200, and is 422"),
    (
        "api/players.py",
        '"/v1/players/{player_id}"',
        '"/v1/people/{player_id}"',
        "gone: GET /v1/players/{player_id}",
    ),
    ("api/leaderboards.py", "    around = Code(", "    near = Code(", "parameter around"),
    ("api/players.py", "managed_by_app", "managed", "/managed_by_app has gone"),
    ("api/players.py", "Choice(KINDS, ", "Choice(KINDS, required=True, ", "needs kind"),
    ("runtime/commands/bot.py", '"-j", ', "", "gone: scorpion bot -j"),
    ("runtime/*.py", "solver_queue", "queue", "gone: setting SCORPION_SOLVER_QUEUE"),
    ("client/__init__.py", '    "Mistake",\n', "", "gone: scorpion.client.Mistake"),
    ("client/_game_calls.py", "steps: int = 1", "steps: int", "new: scorpion.client.Client.undo needs steps"),
]


def test_the_guard_reports_careless_edits(release, upgrade, surface_of, tmp_path):
    edited = Code(shutil.copytree(release.code.folder, tmp_path / "edited"))
    for pattern, old, new, _ in CARELESS_EDITS:
        for file in (edited.folder / "scorpion").glob(pattern):
            file.write_text(file.read_text().replace(old, new))
    _, visitor = upgrade(edited)
    reported = visitor.differences_from(release.reads) + surface_of(edited, visitor).breaks(release.surface)
    assert [sign for *_, sign in CARELESS_EDITS if not any(sign in line for line in reported)] == []
