"""Playing against a real server, as simply as will keep a game going for ever."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.support.processes import frozen, wait_until


def visit(url):
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)


def new_game(http):
    reply = http.post("/v1/games", json={"deal": {"kind": "numbered", "number": "1"}})
    assert reply.status_code == 201, reply.text
    return reply.json()


def act(http, game, key=None, **guard):
    """A move, or else the undo of that move."""
    route, body = ("undo", {}) if game["can_undo"] else ("moves", {"card": "7D", "to": 0})
    headers = {"Idempotency-Key": key} if key else {}
    return http.post(f"/v1/games/{game['id']}/{route}", json=body | guard, headers=headers)


def played_game(url):
    with visit(url) as http:
        reply = act(http, new_game(http))
    assert reply.status_code == 200, reply.text
    return reply.json()


def stored(url, game):
    with visit(url) as http:
        reply = http.get(f"/v1/games/{game['id']}")
    assert reply.status_code == 200, reply.text
    return reply.json()


def versions_in_history(url, game):
    versions, page = [], {}
    with visit(url) as http:
        while True:
            history = http.get(f"/v1/games/{game['id']}/history", params=page).json()
            versions += [item["version"] for item in history["items"]]
            if not history["next_cursor"]:
                return versions
            page = {"cursor": history["next_cursor"]}


def is_ready(url):
    return answers(url, "/readyz")


def answers(url, path):
    try:
        with visit(url) as http:
            return http.get(path).status_code == 200
    except httpx.TransportError:
        return False


def visit_worker(server, pid):
    """A client whose connection is to this worker: the others are frozen while it connects."""
    others = set(server.web_worker_pids()) - {pid}
    http = httpx.Client(
        base_url=server.url,
        timeout=60,
        trust_env=False,
        verify=False,
        limits=httpx.Limits(keepalive_expiry=None),
    )
    with frozen(others):
        http.get("/healthz").raise_for_status()
    return http


class Bot:
    """Plays one game flat out, and repeats each action under its key until it is answered."""

    def __init__(self, url):
        self._url = url
        with visit(url) as http:
            self.game = new_game(http)  # as last acknowledged
        self.setbacks = 0

    def play(self, stop):
        deadline = time.monotonic() + 180
        key = uuid.uuid4().hex
        with visit(self._url) as http:
            while not stop.is_set() and time.monotonic() < deadline:
                try:
                    reply = act(http, self.game, key, version=self.game["version"])
                except httpx.TransportError:
                    reply = None
                if reply is None or reply.status_code == 503:
                    self.setbacks += 1
                    stop.wait(0.05)
                    continue
                key = uuid.uuid4().hex
                self.accept(http, reply)

    def accept(self, http, reply):
        assert reply.status_code == 200, reply.text
        assert reply.json()["version"] == self.game["version"] + 1
        self.game = reply.json()


@contextmanager
def playing(bots):
    """Yields a function that waits until every bot has got ten actions further."""
    stop = threading.Event()
    with ThreadPoolExecutor(len(bots)) as threads:
        runs = [threads.submit(bot.play, stop) for bot in bots]

        def progress():
            goals = [bot.game["version"] + 10 for bot in bots]
            wait_until(
                lambda: (
                    any(run.done() for run in runs)
                    or all(bot.game["version"] >= goal for bot, goal in zip(bots, goals, strict=True))
                ),
                "the bots to get on",
            )
            assert not [run.result() for run in runs if run.done()]

        try:
            yield progress
        finally:
            stop.set()
        for run in runs:
            run.result()
