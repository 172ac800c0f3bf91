"""What the second release can store beyond what the first could."""

from tests.compatibility.filling import ANONYMOUS, DAYS_AGO, Filling, Player, Stage, day, from_now
from tests.compatibility.replies import Request
from tests.support.processes import wait_until

LONG_AGO = 40  # days
LEVELS = ("easy", "medium", "hard")
_KEPT_FOR = {"finished_game_days": 20, "past_board_days": 20}


class SecondFilling(Filling):
    guests_with_a_daily = 1

    def stages(self):
        past, today = super().stages()
        past = past._replace(settings=past.settings | _KEPT_FOR)
        return [Stage(self.long_ago, LONG_AGO, {}), Stage(self.a_week_on, LONG_AGO - 7, {}), past, today]

    def long_ago(self):
        """Leaves what a later stage removes for its age."""
        self.tournaments = {}  # by name, each with its maker
        self.veteran = self._sign_up("Veteran", "human")
        self.archived = self._win_ranked(self.veteran)
        self._act(self.veteran, self._start(self.veteran, deal={"kind": "daily"}), "resign")
        self._round(
            self.veteran, self._tournament("dropped", self.veteran, ends_at=from_now(days=1 - LONG_AGO))
        )
        self.lapsed_guest = self._guest()
        self._read(self.veteran, f"leaderboards/wins?deal=winnable&period=day&date={day(LONG_AGO)}")

    def a_week_on(self):
        """Only a board that has turned final is removed."""
        self._wait_for_tournament("dropped", "final")

    def in_the_past(self):
        super().in_the_past()
        archived = Request("GET", f"/v1/games/{self.archived['id']}", self.veteran.token)
        wait_until(lambda: self.visitor.reply_to(archived)["status"] == 404, "a game to be archived")
        self._wait_for_tournament("dropped", 404)

        self.expired_token = self._token(self.human, expires_in=60)
        self.private_app = self._app("Private")
        self.hidden = self._app_player(self.private_app, "hidden")
        self._win_ranked(self.hidden)
        self.visitor.call("PATCH", "/v1/apps/me", self.private_app.key, {"private": True})
        self._read(self.hidden, f"leaderboards/wins?deal=winnable&app={self.private_app.id}")

        portal, ends_at = Player(token=self.portal.key), from_now(days=1 - DAYS_AGO)
        self._webhook(self.portal, self.receiver, events=["tournament.finished"])
        final = self._tournament("final", portal, ends_at=ends_at, assists="allowed")
        self._win(self.member, lambda: self._round(self.member, final))
        self._round(self.member, final)  # ends with the tournament
        cheat = self._app_player(self.portal, "cheat")  # excluded today
        self._act(cheat, self._round(cheat, final), "resign")

    def _records_of_today(self):
        self._guests()
        self._devices()
        self._levels()
        self._erasure()
        self._tournaments()
        super()._records_of_today()
        for player in (self.veteran, self.named_guest):
            self._read(player, "players/me/export")
        for app in self.apps:
            self._read(Player(token=app.key), "apps/me/players?limit=1", "tournaments")

    def at_the_last_moment(self):
        """A code lasts ten minutes, and a tournament stays closed for one. Nothing here shows in any read."""
        app, call = self._app("Club"), self.visitor.call
        entrant = self._app_player(app, "entrant")
        self.players.remove(entrant)
        self.club_webhook = self._webhook(app, self.receiver, events=["tournament.finished"])
        self.new_secret = call("POST", f"/v1/webhooks/{self.club_webhook['id']}/rotate", app.key)["secret"]
        self.unused_code = call("POST", "/v1/players/me/pairings", self.veteran.token)["code"]
        while True:  # a busy machine may miss the few seconds in which it is open
            terms = {"name": "closed", "ends_at": from_now(seconds=3), "deal": {"kind": "random"}}
            deal = {"kind": "tournament", "id": call("POST", "/v1/tournaments", app.key, terms)["id"]}
            path = f"/v1/tournaments/{deal['id']}"
            self.visitor.reply_to(Request("POST", "/v1/games", entrant.token, {"deal": deal}))
            wait_until(lambda path=path: call("GET", path)["status"] != "open", "the end")
            self.closed = call("GET", path)
            if self.closed["entrants"]:
                return

    def _guests(self):
        self.unplayed_guest, self.guest, self.named_guest = (self._guest() for _ in range(3))
        for guest in (self.guest, self.named_guest):
            self._win_ranked(guest)
            self._play(guest, self._start(guest, deal={"kind": "daily"}), 2)
        self.visitor.call("PATCH", "/v1/players/me", self.named_guest.token, {"name": "Named"})
        self.next_steps.append(Request("PATCH", "/v1/players/me", self.guest.token, {"name": "Late"}))

    def _devices(self):
        self.expiring_token = self._token(self.human, name="Script", expires_in=86_400)
        code = self._post(self.expiring_token, "/v1/players/me/pairings", {})["code"]
        paired = self._post(ANONYMOUS, "/v1/pairings", {"code": code, "name": "Tablet"})
        self.paired = Player(paired["player_id"], paired["token"])
        self.players.append(self.paired)
        portal = Player(token=self.portal.key)
        self._post(portal, "/v1/apps/me/players/user 42/tokens", {"expires_in": 86_400})
        self._post(ANONYMOUS, "/v1/players", {"name": "Keyed", "kind": "bot"})
        self.visitor.call("PATCH", "/v1/players/me/preferences", self.bot.token, {"sound": {"on": True}})
        patch = {"sound": {"volume": 3}}
        self.next_steps.append(Request("PATCH", "/v1/players/me/preferences", self.bot.token, patch))

        url = f"http://127.0.0.1:{self.receiver.port}/rotated"
        webhook = self._post(portal, "/v1/webhooks", {"url": url, "events": ["tournament.finished"]})
        self._post(portal, f"/v1/webhooks/{webhook['id']}/rotate", None)

    def _levels(self):
        self.visitor.call("PATCH", "/v1/apps/me", self.portal.key, {"difficulties": True})
        for level in LEVELS:
            deal = {"kind": "winnable", "difficulty": level}
            self._act(self.member, self._start(self.member, deal=deal), "resign")
            self._play(self.human, self._start(self.human, deal=deal), 2)
            self._read(ANONYMOUS, f"leaderboards/best_game?deal=winnable&difficulty={level}")

    def _erasure(self):
        """One user is erased, and one only deleted, whose result stays in the feed."""
        for external_id, query in (("erased", "?erase=true"), ("deleted", "")):
            player = self._app_player(self.portal, external_id)
            self._act(player, self._start(player), "resign")
            self.visitor.call("DELETE", f"/v1/apps/me/players/{external_id}{query}", self.portal.key)

    def _tournaments(self):
        ends_at = from_now(days=2)
        self._tournament("upcoming", self.human, starts_at=from_now(days=1), ends_at=ends_at, variant="wasp")
        deleted = self._tournament(
            "deleted", self.human, starts_at=from_now(days=1), ends_at=ends_at, key=False
        )
        self.visitor.call("DELETE", f"/v1/tournaments/{deleted['id']}", self.human.token)
        entrants = [self.human, self.bot]
        terms = {"kind": "any", "players": [player.id for player in entrants], "rounds": 3}
        deal = {"kind": "winnable", "difficulty": "easy"}
        running = self._tournament("open", self.human, ends_at=ends_at, deal=deal, **terms)
        for player in entrants:
            self._act(player, self._round(player, running), "resign")
            self._play(player, self._round(player, running), 2)
            self._read(player, "tournaments", f"players/me/games?tournament={running['id']}")

    def _tournament(self, name, maker, key=True, **terms):
        tournament = self._post(maker, "/v1/tournaments", {"name": name, "rounds": 50, **terms}, key)
        self.tournaments[name] = maker, f"tournaments/{tournament['id']}"
        for caller in (maker, ANONYMOUS):
            parts = ("", "/leaderboard", "/results")
            self._read(caller, *(f"tournaments/{tournament['id']}{part}" for part in parts))
        return tournament

    def _wait_for_tournament(self, name, status):
        request = Request("GET", f"/v1/{self.tournaments[name][1]}")
        wait_until(
            lambda: self.visitor.reply_to(request)["body"]["status"] == status, f"{name} to be {status}"
        )

    def _round(self, player, tournament):
        return self._start(player, deal={"kind": "tournament", "id": tournament["id"]})

    def _guest(self):
        guest = self._post(ANONYMOUS, "/v1/players", {"guest": True})
        self.players.append(Player(guest["id"], guest["token"]))
        return self.players[-1]

    def _token(self, player, **body):
        self.players.append(Player(player.id, self._post(player, "/v1/players/me/tokens", body)["token"]))
        return self.players[-1]
