"""What 1.1.0 can store beyond what the second release could."""

from tests.compatibility.filling import ANONYMOUS, DAYS_AGO, Player, day, from_now
from tests.compatibility.replies import Request
from tests.compatibility.second_filling import SecondFilling


class ThirdFilling(SecondFilling):
    guests_with_a_daily = 2

    def in_the_past(self):
        super().in_the_past()
        self.series = {}  # each one's path, by name
        self.organiser = self._app("Organiser")
        self.regular = self._app_player(self.organiser, "regular")
        app = Player(token=self.organiser.key)
        # Its editions turn over 23 hours from now, and so not during a test.
        timing = {"starts_at": from_now(days=-DAYS_AGO, hours=-1), "time_zone": "Asia/Kolkata"}
        self.daily = self._series("daily", every="day", time_limit=7200, assists="allowed", **timing)
        self._win(self.regular, lambda: self._edition(self.regular, self.daily))
        self._read(app, f"{self.series['daily']}/leaderboard?period=month&date={day(DAYS_AGO)}")
        timed = self._tournament("timed", app, ends_at=from_now(days=2), time_limit=60)
        self.out_of_time = self._play(self.regular, self._round(self.regular, timed), 2)

    def _records_of_today(self):
        self._editions()
        self._apps_guests()
        self._bans()
        unplayed = self._tournament("started, then deleted", self.human, ends_at=from_now(days=2), key=False)
        self.visitor.call("DELETE", f"/v1/tournaments/{unplayed['id']}", self.human.token)
        super()._records_of_today()

    def _editions(self):
        won = self._win(self.regular, lambda: self._edition(self.regular, self.daily))
        self._play(self.regular, self._edition(self.regular, self.daily), 2)
        self._read(self.regular, f"games/{won['id']}/analysis")
        stopped = self._series("stopped", every="week", duration=86_400)
        self._act(self.regular, self._edition(self.regular, stopped), "resign")
        self.visitor.call("POST", f"/v1/series/{stopped['id']}/stop", self.organiser.key)
        self._series("upcoming", every="month", starts_at=from_now(days=2))
        self._read(Player(token=self.organiser.key), "series")

    def _apps_guests(self):
        key = self.organiser.key
        for external_id in ("visitor", "joiner"):
            self.visitor.call("PUT", f"/v1/apps/me/players/{external_id}", key, {"guest": True})
            token = self.visitor.call("POST", f"/v1/apps/me/players/{external_id}/tokens", key)
            self.players.append(guest := Player(token["player_id"], token["token"]))
            self.external_ids.append((self.organiser, external_id))
            self._act(guest, self._start(guest, deal={"kind": "daily"}), "resign")
            self._read(Player(token=key), f"apps/me/players/{external_id}/games")
        self.visitor.call("PUT", "/v1/apps/me/players/joiner", key, {"name": "Joiner"})
        self.next_steps.append(Request("PUT", "/v1/apps/me/players/visitor", key, {"name": "Late"}))

    def _bans(self):
        self.banned, self.pardoned = self._sign_up("Rude", "human"), self._sign_up("Sorry", "human")
        for player in (self.banned, self.pardoned):
            self._win_ranked(player)
            self.command("players", "ban", player.id)
        self.command("players", "unban", self.pardoned.id)

    def _series(self, name, **terms):
        app = Player(token=self.organiser.key)
        series = self._post(app, "/v1/series", {"name": name, "rounds": 50, **terms})
        path = self.series[name] = f"series/{series['id']}"
        for caller in (app, self.regular, ANONYMOUS):
            self._read(caller, path, f"{path}/leaderboard", f"{path}/tournaments")
        return series

    def _edition(self, player, series):
        return self._start(player, deal={"kind": "series", "id": series["id"]})
