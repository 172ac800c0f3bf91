"""Filling a store through the API with every kind of record, as users would."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count, product
from typing import NamedTuple

from tests.compatibility.replies import Request
from tests.support.processes import wait_until

RULE_SETS = [
    {"variant": variant, "reserve": reserve, "completed_runs": runs}
    for variant, reserve, runs in product(
        ["scorpion", "wasp", "scorpion_ii", "three_blind_mice"],
        ["when_stuck", "anytime", "open"],
        ["stay", "clear"],
    )
]
DAYS_AGO = 9  # so that the day and the week of the first games are over
# The servers' clocks start at yesterday's noon, since midnight would end the daily and change the replies.
BEHIND = timedelta(seconds=datetime.now(UTC).timestamp() % 86_400, hours=12)
DECK = [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"]


class Player(NamedTuple):
    id: str | None = None
    token: str | None = None


class App(NamedTuple):
    id: str
    key: str


class Stage(NamedTuple):
    """One run of the server, with its clock turned back."""

    fill: Callable
    days_ago: int
    settings: dict


ANONYMOUS = Player()


def from_now(**time):
    return (datetime.now(UTC) - BEHIND + timedelta(**time)).isoformat()


def day(days_ago=0):
    return from_now(days=-days_ago)[:10]


def useful_action(game):
    return next((move for move in game["legal_moves"] if not move["idle"]), {"type": "deal"})


class Filling:
    """Makes records through `visitor`, and keeps what is needed to ask for them again."""

    guests_with_a_daily = 0

    def __init__(self, receiver, failing_receiver):
        self.visitor = self.command = None  # `command(*words)` runs `scorpion`, and gives what it prints
        self.receiver, self.failing_receiver = receiver, failing_receiver
        self.games = {}  # each game's owner, by its id
        self.players, self.apps, self.external_ids = [], [], []
        self.webhooks = []  # each with its app
        self.keyed = []  # today's requests that carried an Idempotency-Key
        self.gone = []  # requests for what was deleted or revoked
        self.more_reads = []  # asked before and after playing on
        self.next_steps = []  # sent when playing on

    def stages(self):
        return [Stage(self.in_the_past, DAYS_AGO, {"ranked_game_days": 1}), Stage(self.today, 0, {})]

    def at_the_last_moment(self):
        """For what lasts only minutes. It comes after the replies are recorded."""

    def in_the_past(self):
        """Leaves boards that will be final, and ranked games that will have expired."""
        self.portal, self.unlucky_app = self._app("A"), self._app("B")
        self.human, self.bot = self._sign_up("Zoë <b>李</b>", "human"), self._sign_up("Robot", "bot")
        self.member = self._app_player(self.portal, "user 42")
        for rules in RULE_SETS:
            self._play(self.bot, self._start(self.bot, **rules), 2)
        self._play(self.human, self._start(self.human, deal={"kind": "daily"}), 2)
        for player in (self.human, self.member):
            self._win_ranked(player)

    def today(self):
        self._wait_for_expiry()
        self.webhook = self._webhook(self.portal, self.receiver)
        self._records_of_today()
        deliveries = f"/v1/webhooks/{self.webhook['id']}/deliveries"
        wait_until(lambda: self.receiver.requests, "a delivery")
        wait_until(lambda: not self._items(f"{deliveries}?status=pending", self.portal.key), "all deliveries")
        self.feed_cursor = self.visitor.call("GET", "/v1/results?limit=200", self.portal.key)["next_cursor"]

    def _records_of_today(self):
        for rules in RULE_SETS:
            self._games_in_every_state(rules)
        self._other_deals()
        self._ranked_games()
        self._profiles_and_deletions()
        self._failing_deliveries()

    def _wait_for_expiry(self):
        board = f"/v1/leaderboards/wins?period=day&date={day(DAYS_AGO)}"
        wait_until(lambda: self.visitor.call("GET", board)["period"]["final"], "a past board to be final")
        ended = self._items("/v1/players/me/games?limit=100", self.bot.token)
        assert [game["end_reason"] for game in ended] == ["expired"] * len(RULE_SETS)

    def _games_in_every_state(self, rules):
        self._start(ANONYMOUS, **rules)

        with_redo_line = self._play(self.human, self._start(self.human, **rules), 5)
        self._act(self.human, with_redo_line, "undo", steps=3)
        self._act(self.human, with_redo_line, "redo")

        resigned = self._play(self.member, self._start(self.member, **rules), 2)
        self._act(self.member, resigned, "restart")
        self._act(self.member, resigned, "resign")

        # Since 2.0.0 a copy knows that its deal can be won, which can change a hint while cards are hidden.
        while True:
            won = self._start(self.bot, deal={"kind": "winnable"}, ranked=False, **rules)
            line = self.visitor.call("POST", f"/v1/games/{won['id']}/solution", self.bot.token)["actions"]
            then = self._act(self.bot, won, "actions", actions=line[:-3])
            assert self._act(self.bot, then, "actions", actions=line[-3:])["status"] == "won"
            face_down = then["reserve"]["count"] - len(then["reserve"]["cards"])
            if not face_down + sum(column["hidden"] for column in then["columns"]):
                break
        self._keep(
            ANONYMOUS, self._post(ANONYMOUS, f"/v1/games/{won['id']}/copy", {"version": then["version"]})
        )

        for number in count(1):
            deal = {"kind": "numbered", "number": str(number)}
            stuck = self._play(ANONYMOUS, self._start(ANONYMOUS, deal=deal, **rules), 500)
            if stuck["status"] == "stuck" and stuck["version"]:
                break
        line = [item["action"] for item in self._items(f"/v1/games/{stuck['id']}/history?limit=1000")]
        ended = self._start(ANONYMOUS, deal=deal, on_stuck="end", **rules)
        assert self._act(ANONYMOUS, ended, "actions", actions=line)["end_reason"] == "stuck"
        self.visitor.call("POST", f"/v1/games/{stuck['id']}/hint")

    def _other_deals(self):
        for deal in (
            {"kind": "custom", "deck": DECK},
            {"kind": "numbered", "number": "12345678901234567890"},
            {"kind": "daily", "date": day(DAYS_AGO)},
            {"kind": "daily"},
        ):
            self._play(ANONYMOUS, self._start(ANONYMOUS, deal=deal), 2)
        # Each action on its own route, since a key's fingerprint depends on the kind of action.
        game = self._start(self.human, deal={"kind": "numbered", "number": "5"}, reserve="anytime")
        self._act(self.human, game, "moves", card=useful_action(game)["card"], version=0)
        for route in ("deal", "undo", "redo", "restart", "resign"):
            self._act(self.human, game, route)

    def _ranked_games(self):
        self.excluded = self._app_player(self.portal, "cheat")
        for player in (self.human, self.bot, self.member, self.excluded):
            self._win_ranked(player)
            daily = self._play(player, self._start(player, deal={"kind": "daily"}), 3)
            if player != self.human:
                self._act(player, daily, "resign")
        self.visitor.call("PUT", "/v1/apps/me/players/cheat", self.portal.key, {"excluded": True})

    def _profiles_and_deletions(self):
        call, token = self.visitor.call, self.human.token
        call("PATCH", "/v1/players/me", token, {"preferences": {"felt": "green", "sizes": [1, 2.5, None]}})
        phone, lost = (
            call("POST", "/v1/players/me/tokens", token, {"name": name}) for name in ("Phone", None)
        )
        self.players.append(Player(self.human.id, phone["token"]))
        call("DELETE", f"/v1/players/me/tokens/{lost['id']}", token)

        leaver = self._sign_up("Leaver", "human")
        self._act(leaver, self._start(leaver), "resign")
        call("DELETE", "/v1/players/me", leaver.token)
        call("DELETE", f"/v1/games/{self._start(ANONYMOUS)['id']}")
        self.gone.append(Request("GET", "/v1/players/me", lost["token"]))

    def _failing_deliveries(self):
        """One that has failed for good, and one whose next attempt is hours away."""
        app = self.unlucky_app
        self.failed, self.pending = (self._webhook(app, self.failing_receiver) for _ in range(2))
        player = self._app_player(app, "someone")
        self._act(player, self._start(player), "resign")
        self._fail(self.pending, 6)
        assert self._fail(self.failed, 10)["status"] == "failed"

    def _fail(self, webhook, attempts):
        path, key = f"/v1/webhooks/{webhook['id']}/deliveries", self.unlucky_app.key
        delivery = {"attempts": 0}

        def next_attempt():
            return next((it for it in self._items(path, key) if it["attempts"] > delivery["attempts"]), None)

        while (delivery := wait_until(next_attempt, "an attempt"))["attempts"] < attempts:
            self.visitor.call("POST", f"{path}/{delivery['id']}/retry", key)
        return delivery

    def _app(self, name):
        app = self.command("apps", "create", name)
        self.apps.append(App(app["id"], app["key"]))
        return self.apps[-1]

    def _sign_up(self, name, kind):
        player = self.visitor.call("POST", "/v1/players", body={"name": name, "kind": kind})
        self.players.append(Player(player["id"], player["token"]))
        return self.players[-1]

    def _app_player(self, app, external_id):
        path = f"/v1/apps/me/players/{external_id}"
        self.visitor.call("PUT", path, app.key, {"name": external_id.title()})
        token = self.visitor.call("POST", f"{path}/tokens", app.key)
        self.external_ids.append((app, external_id))
        self.players.append(Player(token["player_id"], token["token"]))
        return self.players[-1]

    def _webhook(self, app, receiver, **more):
        url = f"http://127.0.0.1:{receiver.port}/{len(self.webhooks)}"
        webhook = self.visitor.call("POST", "/v1/webhooks", app.key, {"url": url, **more})
        self.webhooks.append((app, webhook))
        return webhook

    def _win_ranked(self, player):
        return self._win(player, lambda: self._start(player, deal={"kind": "winnable"}, on_stuck="end"))

    def _win(self, player, start):
        """A game that counts gives no solution, but following its hints wins most winnable deals."""
        while True:
            game = start()
            path = f"/v1/games/{game['id']}"
            while game["status"] == "playing":
                action = self.visitor.call("POST", f"{path}/hint", player.token)["action"]
                game = self.visitor.call("POST", f"{path}/actions", player.token, {"actions": [action]})
            if game["status"] == "won":
                return game
            if not game["end_reason"]:
                self._act(player, game, "resign")

    def _play(self, player, game, most):
        """Only the first action carries a key."""
        while game["status"] == "playing" and game["version"] < most:
            body = {"actions": [useful_action(game)]}
            game = self._post(player, f"/v1/games/{game['id']}/actions", body, keyed=not game["version"])
        return game

    def _start(self, player, **body):
        """A shuffle can be stuck from the start, and is then no use here."""
        game = self._keep(player, self._post(player, "/v1/games", body))
        return game if "deal" in body or game["status"] == "playing" else self._start(player, **body)

    def _act(self, player, game, route, **body):
        return self._post(player, f"/v1/games/{game['id']}/{route}", body)

    def _post(self, player, path, body, keyed=True):
        request = Request("POST", path, player.token, body, secrets.token_hex(16) if keyed else None)
        if keyed:
            self.keyed.append(request)
        return self.visitor.call(*request)

    def _keep(self, player, game):
        self.games[game["id"]] = player
        return game

    def _read(self, caller, *paths):
        self.more_reads += [Request("GET", f"/v1/{path}", caller.token) for path in paths]

    def _items(self, path, token=None):
        return self.visitor.call("GET", path, token)["items"]
