"""A small store with every kind of key: one portal's records get damaged, and others must not notice."""

import threading

from scorpion.api.resources.webhook_events import present_event
from scorpion.model.contests.series import SeriesStanding
from scorpion.store import keys
from scorpion.store.damage import Record
from scorpion.store.ids import SHARDS
from scorpion.usecases.upkeep import checking, rebuilding, retention
from scorpion.usecases.upkeep.failures import try_or_log
from scorpion.usecases.webhooks.dispatch import Dispatcher
from scorpion.webhooks.courier import Courier
from tests.support.api import Caller
from tests.support.tournaments import after, make, make_series, start_edition, start_round

SETTINGS = {"finished_game_days": 5, "past_board_days": 5, "webhooks_allow_private": True}
NAME, USER = "Zenobia", "zenobia@portal.example"
EVENTS = ["game.finished", "tournament.finished"]
GARBAGE = b"\xffgarbage"


def of_the_wrong_type(redis, key):
    was_string = redis.type(key) == b"string"
    redis.delete(key)
    redis.lpush(key, GARBAGE) if was_string else redis.set(key, GARBAGE)


def full_of_garbage(redis, key):
    match redis.type(key):
        case b"string":
            redis.set(key, GARBAGE)
        case b"hash":
            redis.hset(key, mapping=dict.fromkeys(redis.hkeys(key), GARBAGE))
        case b"list":
            redis.lset(key, 0, GARBAGE)
        case b"set":
            redis.delete(key)
            redis.sadd(key, GARBAGE)
        case b"zset":
            redis.zadd(key, {GARBAGE: redis.zpopmin(key)[0][1]})
        case b"stream":
            redis.xadd(key, {"garbage": GARBAGE}, "9999999999999-0")


class World:
    """`owner` and `rival` play for `portal`, and `stranger` for `other_portal`. Both portals hold a cup."""

    def __init__(self, api, receiver):
        self.api, self.receiver, self.courier = api, receiver, Courier(True)
        self.portal, self.other_portal = api.portal(), api.portal()
        self.owner = owner = api.player_of(self.portal, USER, name=NAME)
        self.rival = api.player_of(self.portal, "rival")
        self.stranger = api.player_of(self.other_portal, "stranger")
        self.end(owner, owner.start())
        api.clock.advance(days=7)
        api.sweep()
        retention.trim(api.services)
        for shard in SHARDS[1:]:  # or they would be most of the keys
            api.redis.delete(keys.trimmed_at(shard))

        hook = {"url": receiver.direct_url, "events": EVENTS}
        self.webhook = self.portal.post("/v1/webhooks", hook, key="hook")
        self.other_portal.post("/v1/webhooks", hook)
        self.cup, self.other_cup = make(self.portal, rounds=2), make(self.other_portal)
        self.won = self.end(owner, owner.start("winnable"), won=True)
        self.lost = self.end(owner, start_round(owner, self.cup, key="round"))
        self.end(self.rival, start_round(self.rival, self.cup))
        self.series = make_series(self.portal)
        self.end(owner, start_edition(owner, self.series))
        self.end(self.stranger, start_round(self.stranger, self.other_cup))
        self.end(self.stranger, self.stranger.start("winnable"), won=True)
        self.deliver()
        self.daily = self.end(owner, owner.start("daily"))
        self.open = owner.act(owner.start(1), "moves", {"card": "7D"}, key="move")
        self._add_the_rest()

    def _add_the_rest(self):
        api, store = self.api, self.api.services.store
        self.owner.post("/v1/players/me/pairings")
        self.host = Caller(api, api.post("/v1/players", {"name": "Host"}, key="s" * 32)["token"])
        make(self.host, ends_at=after(api.clock, days=2))
        api.guest()
        store.totals.of_utc_dailies(self.owner.id, "wasp", lambda: SeriesStanding(1, 1))
        api.post("/v1/games", {}, key="a" * 32)
        store.games.watch(self.open["id"], 60_000)
        api.redis.set(keys.rate("games", bytes(12), 1), 1)
        gone = api.player_of(self.portal, "gone")
        self.end(gone, gone.start("winnable"))
        self.portal.delete("/v1/apps/me/players/gone")
        store.outbox.add(self.owner.id, "relist", api.clock())
        store.outbox.settle(store.outbox.settled().until, store.totals.contests(self.owner.id))
        store.reports.report([Record(keys.game(self.won["id"]))])

    def end(self, player, game, won=False):
        self.api.clock.advance(seconds=1)
        return player.win(game) if won else player.act(game, "resign")

    def deliver(self):
        dispatcher = Dispatcher(self.api.services, self.courier, present_event, threading.Event())
        try_or_log(self.api.services, dispatcher.dispatch)
        dispatcher.wait(60)

    def work(self):
        """What the background worker does in a few seconds."""
        for _ in range(2):
            self.api.sweep()
            self.deliver()

    def announced(self, cup):
        """The players in each `tournament.finished`, best first."""
        events = [
            it.event["data"] for it in self.receiver.requests if it.event["type"] == "tournament.finished"
        ]
        return [[row["player"]["id"] for row in it["rows"]] for it in events if it["id"] == cup["id"]]

    def feed(self):
        return [result["game_id"] for result in self.portal.get("/v1/results")["items"]]

    def problems(self):
        return list(checking.check(self.api.services))

    def rebuild(self, discard=False):
        with rebuilding.mended_keys(self.api.services, discard=discard) as outcomes:
            list(rebuilding.rebuild_players(self.api.services))
            list(rebuilding.prune_boards(self.api.services))
        return outcomes
