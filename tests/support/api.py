"""Calling the API in this process."""

from contextvars import copy_context
from datetime import UTC, datetime

from scorpion.runtime.settings import Settings
from scorpion.runtime.wiring import build_app, build_services
from scorpion.solver.solution import solve
from scorpion.store.games import Lookup
from scorpion.usecases.apps import accounts
from scorpion.usecases.upkeep import sweeping
from tests.support.processes import wait_until
from tests.support.replies import CheckingClient

# Scorpion deal 5 can be won, and deal 1 cannot.
WINNABLE, UNWINNABLE = 5, 1


class Clock:
    def __init__(self, text="2026-12-25T09:00"):
        self.set(text)

    def __call__(self):
        return self.now

    def set(self, text):
        self.now = int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)

    def advance(self, days=0, hours=0, seconds=0):
        self.now += int(((days * 24 + hours) * 3600 + seconds) * 1000)


class Caller:
    """`caller.post(path, body, expect=201)` checks the status (by default, a success) and gives the JSON."""

    def __init__(self, api, token=None, id=None):
        self.api, self.token, self.id = api, token, id

    def send(self, method, path, body=None, headers=None, **options):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        if body is not None:
            options["json"] = body
        # As under gunicorn, what a request sets in its context stays there.
        return copy_context().run(self.api.client.open, path, method=method, headers=headers, **options)

    def call(self, method, path, body=None, *, expect=None, key=None, **query):
        headers = {"Idempotency-Key": key} if key else {}
        response = self.send(method, path, body, headers, query_string=query or None)
        assert response.status_code == expect if expect else response.status_code < 300, response.text
        return response.get_json(silent=True)

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.call("PUT", path, body, **options)

    def patch(self, path, body=None, **options):
        return self.call("PATCH", path, body, **options)

    def delete(self, path, **options):
        return self.call("DELETE", path, **options)

    def start(self, deal="random", **fields):
        """`deal` is a kind, a number, or the whole object."""
        if not isinstance(deal, dict):
            deal = {"kind": "numbered", "number": deal} if isinstance(deal, int) else {"kind": deal}
        return self.post("/v1/games", {"deal": deal, **fields})

    def read(self, game, part="", **options):
        return self.get(f"/v1/games/{game['id']}/{part}", **options)

    def act(self, game, route, body=None, **options):
        return self.post(f"/v1/games/{game['id']}/{route}", body, **options)

    def play(self, game, action):
        return self.act(game, "actions", {"actions": [action]})

    def play_one(self, game):
        """Any move, or else the deal."""
        useful = [move for move in game["legal_moves"] if not move["idle"]]
        return self.play(game, useful[0] if useful else {"type": "deal"})

    def win(self, game):
        for action in self.api.winning_line(game):
            game = self.play(game, action)
        assert game["status"] == "won"
        return game


class Api(Caller):
    """An anonymous caller, and the way to the others."""

    def __init__(self, redis_url, clock=None, **settings):
        super().__init__(self)
        self.clock = clock or Clock()
        defaults = {"rate_limits": False, "redis_timeout_seconds": 20}
        self.settings = Settings(redis_url=redis_url, **defaults | settings)
        self.services = build_services(self.settings, self.clock)
        self.redis = self.services.store._redis
        self.app = build_app(self.settings, self.services)
        self.app.test_client_class = CheckingClient
        self.client = self.app.test_client(use_cookies=False)

    def close(self):
        self.app.extensions["scorpion"].close_streams()
        # A rate limiter writes its counts from a thread, which must not reach the next test's store.
        if limiter := self.app.view_functions["get_limits"]._limiter:
            with limiter._lock:
                limiter._counts.clear()
            wait_until(lambda: not limiter._syncing, "the rate limiter to stop")
        self.redis.close()

    def as_(self, caller):
        """The same caller, through this worker."""
        return Caller(self, caller.token, caller.id)

    def player(self, name="Player", kind="human"):
        player = self.post("/v1/players", {"name": name, "kind": kind})
        return Caller(self, player["token"], player["id"])

    def guest(self):
        guest = self.post("/v1/players", {"guest": True})
        return Caller(self, guest["token"], guest["id"])

    def portal(self, name="Portal"):
        app, key = accounts.create_app(self.services, name)
        return Caller(self, key, app.id)

    def player_of(self, portal, external_id, **fields):
        portal.put(f"/v1/apps/me/players/{external_id}", fields)
        token = portal.post(f"/v1/apps/me/players/{external_id}/tokens")
        return Caller(self, token["token"], token["player_id"])

    def stored(self, game):
        """The referee's own copy, hidden cards and all."""
        return self.services.store.games.load(Lookup(game["id"])).game

    def winning_line(self, game):
        stored = self.stored(game)
        solution = solve(stored.setup.rules, stored.table)
        assert solution.verdict == "winnable"
        return [
            {"type": "move", "card": play.card, "to": play.to} if hasattr(play, "card") else {"type": "deal"}
            for play in solution.plays
        ]

    def sweep(self):
        sweeping.sweep(self.services)
