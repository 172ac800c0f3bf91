"""examples/portal, run as its guide says, against a real `scorpion serve`."""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx

from tests.support.api import Api
from tests.support.processes import free_port, wait_until
from tests.support.servers import Server, run_scorpion

PORTAL = Path(__file__).parents[2] / "examples" / "portal" / "portal.py"


@contextmanager
def running_portal(server, key, port, folder):
    command = [sys.executable, PORTAL, "--scorpion", server.url, "--port", str(port)]

    def answers():
        assert process.poll() is None
        try:
            return portal.get("/users/0")
        except httpx.ConnectError:
            return None

    with (
        subprocess.Popen(command, cwd=folder, env=os.environ | {"PORTAL_KEY": key}) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as portal,
    ):
        try:
            wait_until(answers, "the portal to listen")
            yield portal
        finally:
            process.kill()


def test_the_portal_gets_every_result_once_though_it_is_down_for_some(tmp_path):
    with (
        Server(tmp_path, webhooks_allow_private="on", redis_timeout_seconds=10) as server,
        httpx.Client(base_url=server.url, timeout=60) as scorpion,
        closing(Api(server.redis_url)) as referee,  # only to see the hidden cards, so as to win
    ):
        key, port = (
            json.loads(run_scorpion("apps", "create", "Portal", data_dir=server.data_dir).stdout)["key"],
            free_port(),
        )

        def send(method, path, token, body=None):
            reply = scorpion.request(method, path, json=body, headers={"Authorization": f"Bearer {token}"})
            return reply.raise_for_status().json()

        def play(token, *, win):
            game = send("POST", "/v1/games", token, {"deal": {"kind": "winnable"}})
            for action in referee.winning_line(game) if win else [{"type": "resign"}]:
                send("POST", f"/v1/games/{game['id']}/actions", token, {"actions": [action]})
            return game["id"]

        def results(portal, user):
            rows = portal.get(f"/users/{user}").json()["results"]
            return [(row["game_id"], row["status"], row["via"]) for row in rows]

        with running_portal(server, key, port, tmp_path) as portal:
            loser, winner = (portal.post(f"/users/{user}/sign-in").json()["token"] for user in (1, 2))
            lost, won = play(loser, win=False), play(winner, win=True)
            wait_until(lambda: results(portal, 1) and results(portal, 2), "the webhooks")
            wait_until(lambda: "first_win" in portal.get("/users/2").json()["badges"], "the badge")
            assert results(portal, 2) == [(won, "won", "webhook")]
            leaders = [{"rank": 1, "user": "2"}, {"rank": 2, "user": "1"}]
            assert portal.get("/prizes").json() == {"leaders": leaders, "final": False}
            assert portal.post("/webhook", json={"type": "game.finished", "data": {}}).status_code == 401

        missed = play(loser, win=False)
        with running_portal(server, key, port, tmp_path) as portal:
            [webhook] = send("GET", "/v1/webhooks", key)["items"]
            deliveries = f"/v1/webhooks/{webhook['id']}/deliveries"
            hurried = {0}

            def is_repeated():
                newest = send("GET", deliveries, key)["items"][0]
                if newest["status"] == "pending" and newest["attempts"] not in hurried:
                    hurried.add(newest["attempts"])
                    send("POST", f"{deliveries}/{newest['id']}/retry", key)
                return (newest["game_id"], newest["status"]) == (missed, "delivered")

            wait_until(is_repeated, "the webhook for a result that the feed has already brought")
            assert results(portal, 1) == [(lost, "lost", "webhook"), (missed, "lost", "feed")]
        assert key not in server.output()
        assert "whsec_" not in server.output()
