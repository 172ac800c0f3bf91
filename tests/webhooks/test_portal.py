"""examples/portal and the integrators' guide, run as they are written, against a real `scorpion serve`."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from scorpion.usecases.services import system_clock
from tests.support.api import Api, Caller
from tests.support.feeds import restore, snapshot
from tests.support.processes import free_port, frozen, wait_until
from tests.support.servers import Server, environment
from tests.support.tournaments import make, start_round
from tests.webhooks.receiver import Receiver

ROOT = Path(__file__).parents[2]
GUIDE, _, ABOUT_THE_PORTAL = (
    (ROOT / "docs/guides/portals.md").read_text("utf-8").partition("## The example portal")
)

needs_tools = pytest.mark.skipif(not all(map(shutil.which, ["curl", "jq"])), reason="needs curl and jq")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, webhooks_allow_private="on", redis_timeout_seconds=10) as server:
        yield server


@pytest.fixture
def api(server):
    """Another worker on the same store: it sees the hidden cards, so as to win, and can turn its clock."""
    with closing(Api(server.redis_url)) as api:
        api.clock.now = system_clock()
        yield api


@pytest.fixture
def app(api):
    return api.portal()


@pytest.fixture
def running_portal(server, app, tmp_path):
    """Each run has the same port and database."""
    port = free_port()
    command = [
        sys.executable,
        ROOT / "examples/portal/portal.py",
        "--scorpion",
        server.url,
        "--port",
        str(port),
    ]

    @contextmanager
    def run():
        def answers():
            assert process.poll() is None
            try:
                return portal.get("/users/0")
            except httpx.ConnectError:
                return None

        with (
            subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"PORTAL_KEY": app.token}) as process,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as portal,
        ):
            try:
                wait_until(answers, "the portal to listen")
                yield portal
            finally:
                process.kill()

    return run


def sign_in(api, portal, user):
    return Caller(api, portal.post(f"/users/{user}/sign-in").json()["token"])


def lose(player):
    player.api.clock.advance(seconds=1)
    return player.act(player.start("winnable"), "resign")["id"]


def results(portal, user):
    return [(row["game_id"], row["via"]) for row in portal.get(f"/users/{user}").json()["results"]]


def deliveries(app):
    [webhook] = app.get("/v1/webhooks")["items"]
    return f"/v1/webhooks/{webhook['id']}/deliveries"


def send_newest_again(app):
    """Gives it once the portal has taken it."""
    path, hurried = deliveries(app), set()
    now, app.api.clock.now = app.api.clock.now, system_clock()

    def is_taken():
        newest = app.get(path)["items"][0]
        if hurried and newest["status"] == "delivered":
            return newest
        if newest["attempts"] not in hurried:
            hurried.add(newest["attempts"])
            app.post(f"{path}/{newest['id']}/retry")
        return None

    taken = wait_until(is_taken, "a webhook to come again")
    app.api.clock.now = now
    return taken


def test_the_portal_gets_every_result_once_though_it_is_down_for_some(server, api, app, running_portal):
    with running_portal() as portal:
        loser, winner = (sign_in(api, portal, user) for user in (1, 2))
        won, lost = winner.win(winner.start("winnable"))["id"], lose(loser)
        wait_until(lambda: results(portal, 1) and results(portal, 2), "the webhooks")
        wait_until(lambda: "first_win" in portal.get("/users/2").json()["badges"], "the badge")
        assert results(portal, 2) == [(won, "webhook")]
        leaders = [{"rank": 1, "user": "2"}, {"rank": 2, "user": "1"}]
        assert portal.get("/prizes").json() == {"leaders": leaders, "final": False}
        assert portal.post("/webhook", json={"type": "game.finished", "data": {}}).status_code == 401

    missed = lose(loser)
    wait_until(lambda: app.get(deliveries(app))["items"][0]["game_id"] == missed, "its delivery")
    with running_portal() as portal:
        send_newest_again(app)
        assert results(portal, 1) == [(lost, "webhook"), (missed, "feed")]
    assert app.token not in server.output()
    assert "whsec_" not in server.output()


def test_a_weekend_cup_is_paid_once_on_its_webhook(api, app, running_portal):
    with running_portal() as portal:
        cup, again = (portal.post("/cups").json() for _ in range(2))
        assert again == cup
        api.clock.now = system_clock()
        cheat, winner, *level = (sign_in(api, portal, user) for user in (1, 2, 3, 4))
        for player in (cheat, cheat, winner):
            player.win(start_round(player, cup))
        for player in level:
            start_round(player, cup)  # and they walk away
        app.put("/v1/apps/me/players/1", {"excluded": True})

        def shown():
            return portal.get(f"/cups/{cup['id']}").json()

        coins = {"2": 100, "3": 37, "4": 37}
        assert shown() == {"standing": coins, "paid": None}
        api.clock.set(cup["ends_at"])
        api.clock.advance(seconds=61)
        api.sweep()
        assert wait_until(lambda: shown()["paid"], "the payout") == {"coins": coins, "via": "webhook"}

        app.put("/v1/apps/me/players/1", {"excluded": False})
        wait_until(lambda: app.get(deliveries(app))["items"][0]["status"] == "delivered")
        assert send_newest_again(app)["tournament_id"] == cup["id"]
        assert (shown()["standing"]["1"], shown()["paid"]["coins"]) == (100, coins)


def test_the_portal_recovers_from_a_restore_and_pays_a_cup_that_ended_unheard(
    server, api, app, running_portal
):
    # The worker's clock is two hours ahead of these games, and its sweep would put that time on the feed.
    with frozen([server.background_worker_pid()]):
        player = api.player_of(app, "1")
        api.clock.advance(hours=-2)
        cup, kept = make(app), lose(player)
        backup = snapshot(api.redis)  # from before the portal's webhook, too
        undone = lose(player)
        with running_portal() as portal:
            assert len(results(portal, 1)) == 2

        restore(api.redis, backup)
        since = [lose(player) for _ in range(3)]  # the feed grows past the portal's cursor
    api.clock.now = system_clock()
    api.sweep()
    with running_portal() as portal:
        assert results(portal, 1) == [(game_id, "feed") for game_id in (kept, undone, *since)]
        assert portal.get(f"/cups/{cup['id']}").json()["paid"]["via"] == "list"
        later = lose(player)
        wait_until(lambda: (later, "webhook") in results(portal, 1), "the new webhook")


def run_examples(blocks, server, **addresses):
    """What they print, as JSON values. A refusal stops them."""
    script = 'curl() { command curl -sS --fail-with-body "$@"; }\n' + "".join(blocks)
    script = script.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    for shown, real in addresses.items():
        assert shown in script
        script = script.replace(shown, real)
    variables = environment(data_dir=server.data_dir, redis_timeout_seconds=20)
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    run = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], env=variables, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return json.loads(
        subprocess.run(["jq", "-s", "."], input=run.stdout, capture_output=True, text=True).stdout
    )


def blocks_in(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@needs_tools
def test_the_guides_examples_work_and_none_comes_back_empty(server):
    with Receiver() as receiver:
        addresses = {"https://portal.example/webhook": receiver.direct_url}
        printed = run_examples(blocks_in(GUIDE, "sh"), server, **addresses)
    cup, week, friends, feed = [reply["items"] for reply in printed if "items" in reply]
    assert [[row["player"]["name"] for row in board] for board in (cup, week, friends)] == [["Example"]] * 3
    assert [result.keys() for result in feed] == [json.loads(*blocks_in(GUIDE, "json")).keys()]
    assert [reply["response_status"] for reply in printed if "response_status" in reply] == [204]
    assert {reply["type"] for reply in printed if "type" in reply} == {"player", "stats", "token", "game"}


@needs_tools
def test_the_guides_walk_through_the_portal_works(server, running_portal):
    with running_portal() as portal:
        addresses = {"127.0.0.1:9000": portal.base_url.netloc.decode()}
        *_, cup = run_examples(blocks_in(ABOUT_THE_PORTAL, "sh")[-1:], server, **addresses)
        assert cup == {"standing": {"42": 100}, "paid": None}
        wait_until(lambda: results(portal, 42), "the result")


def test_an_erased_name_leaves_the_append_only_file_as_the_guide_says(server, api, app):
    lose(api.player_of(app, "Zq7@x.example", name="Zenobia"))
    app.delete("/v1/apps/me/players/Zq7@x.example", erase=True)

    def traces():
        with suppress(FileNotFoundError):  # a rewrite deletes the old files
            stored = b"".join(path.read_bytes() for path in server.data_dir.glob("redis/appendonlydir/*"))
            return [trace for trace in (b"Zq7@x", b"Zenobia") if trace in stored]

    assert len(traces()) == 2
    api.redis.bgrewriteaof()
    wait_until(lambda: traces() == [], "the rewrite")
