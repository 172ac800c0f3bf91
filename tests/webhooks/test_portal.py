"""examples/portal and the integrators' guide, run as they are written, against a real `scorpion serve`."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import httpx
import pytest

from scorpion.model.game import Deal
from scorpion.rules.deals import numbered_deck
from scorpion.usecases.apps import accounts
from scorpion.usecases.services import system_clock
from tests.support.api import WINNABLE, Api, Caller
from tests.support.feeds import restore, snapshot
from tests.support.portal import portal_on
from tests.support.processes import free_port, frozen, wait_until
from tests.support.servers import Server, environment
from tests.support.tournaments import make_series, read, start_edition
from tests.webhooks.receiver import Receiver

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/guides/portals.md").read_text("utf-8").partition("## Get a key")[2]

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
    return partial(portal_on, free_port(), server, app.token, tmp_path)


class User(Caller):
    """With a browser's cookies."""

    def __init__(self, api, portal, name):
        self._portal = portal
        self._cookies = httpx.post(f"{portal}/sign-in", data={"name": name}, timeout=60).cookies
        super().__init__(api, self.at_portal("GET", "/token")["token"])
        self.external_id = self.at_portal("GET", "/me")["player"]

    def at_portal(self, method, path):
        return httpx.request(method, self._portal + path, cookies=self._cookies, timeout=60).json()

    def results(self):
        return [(row["game_id"], row["via"]) for row in self.at_portal("GET", "/me")["results"]]


def lose(player):
    player.api.clock.advance(seconds=1)
    return player.act(player.start("winnable"), "resign")["id"]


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
        loser, winner = (User(api, portal, name) for name in "AB")
        won, lost = winner.win(winner.start("winnable"))["id"], lose(loser)
        wait_until(lambda: loser.results() and winner.results(), "the webhooks")
        wait_until(lambda: "first_win" in winner.at_portal("GET", "/me")["badges"], "the badge")
        assert winner.results() == [(won, "webhook")]
        assert httpx.post(f"{portal}/webhook", json={"type": "game.finished", "data": {}}).status_code == 401

    missed = lose(loser)
    wait_until(lambda: app.get(deliveries(app))["items"][0]["game_id"] == missed, "its delivery")
    with running_portal() as portal:
        send_newest_again(app)
        assert User(api, portal, "A").results() == [(lost, "webhook"), (missed, "feed")]
    assert len(app.get("/v1/series")["items"]) == 1
    assert app.token not in server.output()
    assert "whsec_" not in server.output()


def test_a_name_typed_another_way_is_the_same_user_with_no_second_try(api, app, running_portal):
    spellings = ["Zoé Li ", " Zoé   Li", "Zoé\u00a0Li\t", "ZOÉ li", "Zoe\u0301 Li", "Zo\u200bé \u200b Li"]
    with running_portal() as portal:
        [series] = app.get("/v1/series")["items"]
        api.clock.now = system_clock()
        first = User(api, portal, "Zoé Li")
        first.win(start_edition(first, series))
        for name in [*spellings, "  Zoé  Li "]:
            again = User(api, portal, name).at_portal("GET", "/me")
            assert (again["player"], again["daily"]["current_streak"]) == (first.external_id, 1), name
        assert [player["name"] for player in app.get("/v1/apps/me/players")["items"]] == ["Zoé Li"]
        assert User(api, portal, "Zoe Li").at_portal("GET", "/me")["daily"]["played"] == 0


def test_signing_out_takes_the_token_from_a_tab_that_is_still_open(api, app, running_portal):
    with running_portal() as portal:
        user = User(api, portal, "Sam")
        user.get("/v1/players/me")
        httpx.post(f"{portal}/sign-out", cookies=user._cookies, timeout=60)
        user.get("/v1/players/me", expect=401)


def test_no_cache_may_keep_what_is_one_users(running_portal):
    with running_portal() as portal:
        replies = [httpx.get(portal + path, timeout=60) for path in ("/", "/token", "/me")]
    assert [(it.status_code, it.headers["Cache-Control"]) for it in replies] == [(200, "no-store")] * 3


def test_errors_are_pages_with_a_way_back(api, app, running_portal):
    with running_portal() as portal, httpx.Client(base_url=portal, timeout=60) as http:
        replies = [http.post("/sign-in", data=form) for form in ({"name": " "}, {"name": "x" * 41}, {})]
        replies.append(http.get("/nowhere"))
        accounts.revoke_app(api.services, app.id)
        replies.append(http.post("/sign-in", data={"name": "Sam"}))
    assert [reply.status_code for reply in replies] == [422, 422, 400, 404, 503]
    assert all("text/html" in it.headers["Content-Type"] and '<a href="/">' in it.text for it in replies)
    assert "40" in replies[1].text


def test_a_server_that_is_gone_is_a_page_too(server, running_portal):
    with running_portal() as portal:
        server.stop()
        reply = httpx.post(f"{portal}/sign-in", data={"name": "Sam"}, timeout=60)
    assert (reply.status_code, "cannot be reached" in reply.text) == (503, True)


def test_a_day_is_paid_once_but_not_to_who_follows_the_hints(api, app, running_portal):
    with running_portal() as portal:
        [series] = app.get("/v1/series")["items"]
        edition = series["current"]
        # On this deal the hints win, and the solver's own line is not theirs.
        deal = Deal("winnable", numbered_deck(WINNABLE), "0" * 32)
        api.services.store.shared_deals.of_round(
            api.services.store.tournaments.get(edition["id"]), 1, lambda: deal
        )
        api.clock.now = system_clock()
        honest, cheat, loser = (User(api, portal, name) for name in "ABC")
        honest.win(start_edition(honest, series))
        game, mirror = start_edition(cheat, series), api.start(WINNABLE)
        while not game["end_reason"]:
            api.clock.advance(seconds=1)
            action = api.act(mirror, "hint")["action"]
            game, mirror = cheat.play(game, action), api.play(mirror, action)
        line = api.winning_line(api.start(WINNABLE))
        for _ in range(100):  # a page of later wins must not hide that one
            cheat.act(cheat.start(WINNABLE), "actions", {"actions": line})
        start_edition(loser, series)  # and walks away
        ranks = {it["player"]["external_id"]: it["rank"] for it in read(app, edition, "leaderboard")["items"]}

        coins = [{it.external_id: (100, 50)[ranks[it.external_id] - 1]} for it in (honest, cheat)]
        api.clock.set(edition["ends_at"])
        api.clock.advance(seconds=61)
        api.sweep()
        paid = {edition["id"]: {"paid": coins[0], "held": coins[1], "via": "webhook"}}
        assert wait_until(lambda: honest.at_portal("GET", "/prizes"), "the payout") == paid

        app.put(f"/v1/apps/me/players/{honest.external_id}", {"excluded": True})
        wait_until(lambda: not app.get(deliveries(app), status="pending")["items"])
        assert send_newest_again(app)["tournament_id"] == edition["id"]
        assert honest.at_portal("GET", "/prizes") == paid


def test_the_portal_recovers_from_a_restore_and_pays_what_ended_unheard(
    server, api, app, running_portal, tmp_path
):
    # The worker's clock is days ahead of these games, and its sweep would put that time on the feed.
    with frozen([server.background_worker_pid()]):
        api.clock.advance(days=-2)
        series, player = make_series(app), api.player_of(app, "early")
        kept = player.win(start_edition(player, series))["id"]
        app.post(f"/v1/series/{series['id']}/stop")
        backup = snapshot(api.redis)  # from before the portal's webhook, too
        undone = lose(player)
        with running_portal():
            pass

        restore(api.redis, backup)
        since = [lose(player) for _ in range(3)]  # the feed grows past the portal's cursor
    api.clock.now = system_clock()
    api.sweep()
    with running_portal() as portal, closing(sqlite3.connect(tmp_path / "portal.db")) as database:
        fed = database.execute("SELECT game_id, via FROM results ORDER BY finished_at").fetchall()
        assert fed == [(game_id, "feed") for game_id in (kept, undone, *since)]
        prizes = httpx.get(f"{portal}/prizes").json()
        assert {contest: sum((it["paid"] | it["held"]).values()) for contest, it in prizes.items()} == {
            series["current"]["id"]: 100,
            series["starts_at"][:7]: 1000,
        }
        user = User(api, portal, "A")
        later = lose(user)
        wait_until(lambda: (later, "webhook") in user.results(), "the new webhook")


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
        ["bash", "-eo", "pipefail", "-c", script],
        env=variables,
        cwd=server.data_dir,
        capture_output=True,
        text=True,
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
    season, games, week, friends, feed = [reply["items"] for reply in printed if "items" in reply]
    assert [[row["player"]["name"] for row in it] for it in (season, week, friends)] == [["Example"]] * 3
    assert "series_id" in games[0]["deal"]
    assert [reply["played"] for reply in printed if "current_streak" in reply and "type" not in reply] == [1]
    assert [reply["matched"] for reply in printed if "decisions" in reply] == [0]
    assert ",user-42," in (server.data_dir / "season.csv").read_text()
    assert [result.keys() for result in feed] == [json.loads(*blocks_in(GUIDE, "json")).keys()]
    assert [reply["response_status"] for reply in printed if "response_status" in reply] == [204]
    assert {reply["type"] for reply in printed if "type" in reply} == {"player", "stats", "token", "game"}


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
