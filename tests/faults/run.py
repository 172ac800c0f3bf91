"""A fault run: bots play against a real server while it is injured, again and again."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from scorpion.runtime.settings import Settings
from scorpion.runtime.wiring import build_services
from scorpion.usecases.apps.accounts import create_app
from tests.faults.bots import Bot
from tests.faults.hosts import Host, SeriesHost
from tests.faults.injuries import REDIS_TIMEOUT_SECONDS
from tests.faults.wire import PATIENCE_SECONDS, Counts, Wire
from tests.support.processes import wait_until
from tests.support.redis_servers import Cluster, RedisServer, Sentinels
from tests.support.servers import Server
from tests.support.store import succeeds
from tests.webhooks.receiver import Receiver

BOTS = 12
STORES = {
    "single": RedisServer,
    "sentinel": Sentinels,
    "cluster": partial(
        Cluster,
        replicated=True,
        cluster_node_timeout=2000,
        cluster_replica_validity_factor=0,  # a replica is promoted however far behind it is
        cluster_allow_replica_migration="no",  # pairs stay together
    ),
}

_wait = partial(wait_until, seconds=PATIENCE_SECONDS)


class FaultRun:
    """The seed fixes the order of the faults and the bots' dice; shuffles and timing are the server's own.

    A ranked game expires when it has been left for `lifetime` seconds, and a tournament lasts as long.
    """

    def __init__(self, folder, seed, topology, *, lifetime, wait_replicas="auto", long_batch=0):
        self.counts, self.chance = Counts(), random.Random(seed)
        self.players, self.earlier_logs, self._long_batch = [], "", long_batch
        # A small threshold, so that some kills fall within a rewrite of the append-only file.
        self.redis = STORES[topology](folder / "redis", auto_aof_rewrite_min_size="2mb")
        self.server = Server(
            folder / "server",
            workers=2,
            redis_url=self.redis.url,
            redis_timeout_seconds=REDIS_TIMEOUT_SECONDS,
            redis_wait_replicas=wait_replicas,
            rate_signups="100000/hour",
            ranked_game_days=lifetime / 86400,
            webhooks_allow_private="on",
        )
        self._seed, self._lifetime, self._stop, self._deadline = seed, lifetime, threading.Event(), 0

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.redis)
            if isinstance(self.redis, Sentinels):
                self.redis.hurry()
            stack.enter_context(self.server)
            self.receiver = stack.enter_context(Receiver())
            services = build_services(Settings(redis_url=self.redis.url, redis_timeout_seconds=10))
            stack.callback(services.store._redis.close)
            self.services, self.store = services, services.store
            self.app, self.app_key = create_app(services, "Portal")
            self.wire = stack.enter_context(self._wire(Counts()))
            self._subscribe()
            host = self.wire.call("POST", "/v1/players", body={"name": "Host"})
            self.hosts = [Host(token, self._lifetime) for token in (host["token"], self.app_key)]
            self.series_host = SeriesHost(self.app_key, self._lifetime)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _wire(self, counts):
        return Wire(self.server.port, counts)

    def _subscribe(self):
        events = ["game.finished", "achievement.earned", "tournament.finished"]
        body = {"url": f"http://127.0.0.1:{self.receiver.port}/", "events": events}
        self._webhook = self.wire.call("POST", "/v1/webhooks", self.app_key, body, "the one webhook")

    def play(self, kinds, *, actions, faults, seconds, tell=print):
        """Until there have been this many of both. Raises what a bot raised, or if time runs out."""
        self._deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(BOTS) as pool:
            bots = [pool.submit(self._play_as, number) for number in range(BOTS)]
            try:
                for fault in self._schedule(kinds, faults):
                    self._let_bots_play(actions // (faults + 1))
                    if self.is_over():
                        break
                    self._injure(fault, tell)
                self._let_bots_play(max(actions // faults, actions - self.counts["acknowledged actions"]))
                cut_short = self.is_over()
            finally:
                self._stop.set()
            for bot in bots:
                bot.result()
        assert not cut_short, f"{seconds} s were not enough: {self.counts.items()}"
        self._await_expiries()
        outbox = self.store.outbox
        _wait(lambda: succeeds(lambda: not outbox.players_waiting()), "the worker's sweep")
        _wait(self._every_result_is_queued, "the worker to turn the last results into deliveries")

    def await_every_delivery(self):
        """Takes over a minute: tournaments turn final, and killed senders' deliveries fall due again."""
        for host in self.hosts:
            for tournament in host.made:
                read = partial(self.wire.call, "GET", f"/v1/tournaments/{tournament['id']}")
                _wait(lambda read=read: read()["status"] == "final", "the tournament to turn final")
        made = {tournament["id"] for tournament in self.hosts[1].made}
        played = {it.game["deal"].get("id") for player in self.players for it in player.games}
        made |= played & {series["current"]["id"] for series in self.series_host.made}  # the first editions
        _wait(lambda: made == self._tournaments_announced(), "the webhook to hear of each tournament")
        _wait(lambda: not self.pending_deliveries(), "the last deliveries")

    def pending_deliveries(self):
        path = f"/v1/webhooks/{self._webhook['id']}/deliveries?status=pending&limit=100"
        return self.wire.items(path, self.app_key)

    def is_over(self):
        return self._stop.is_set() or time.monotonic() > self._deadline

    def _every_result_is_queued(self):
        queued = {delivery["game_id"] for delivery in self.pending_deliveries()}
        queued |= {request.event["data"].get("game_id") for request in list(self.receiver.requests)}
        games = (played.game for player in self.players if player.external_id for played in player.games)
        return all(game["id"] in queued for game in games if game["end_reason"])

    def _tournaments_announced(self):
        bodies = (request for request in self.receiver.requests if b"tournament.finished" in request.body)
        return {request.event["data"]["id"] for request in bodies}

    def _schedule(self, kinds, faults):
        """Every kind once, in any order, before any comes again."""
        rounds = (self.chance.sample(kinds, len(kinds)) for _ in range(0, faults, len(kinds)))
        return [fault for shuffled in rounds for fault in shuffled][:faults]

    def _injure(self, fault, tell):
        name = fault.__name__.replace("_", " ")
        self._await_whole_store()
        if getattr(self.redis, "pairs", None):
            time.sleep(2)  # a replica that has just come back takes this long to count
        tell(f"After {self.counts['acknowledged actions']:,} actions: {name}")
        fault(self)
        self._await_whole_store()
        self.counts.add("faults")
        self.counts.add(f"fault: {name}")

    def _await_whole_store(self):
        _wait(lambda: succeeds(self.redis.is_whole), "every Redis to be in its place")

    def _let_bots_play(self, actions):
        goal = self.counts["acknowledged actions"] + actions
        while self.counts["acknowledged actions"] < goal and not self.is_over():
            time.sleep(0.02)

    def _play_as(self, number):
        with self._wire(self.counts) as wire:
            app_key, hosts = self.app_key if number % 2 else None, {"tournament": self.hosts[number % 2]}
            if app_key:
                hosts["series"] = self.series_host
            bot = Bot(
                f"bot-{self._seed}-{number}", wire, self.counts, self.store, app_key, hosts, self._long_batch
            )
            try:
                bot.play_until(self._stop)
            finally:
                self._stop.set()  # one bot's failure ends the run
                self.players += bot.players

    def _await_expiries(self):
        """Note each game that the worker ends. The store is watched, since a request would end it itself."""
        for player in self.players:
            for played in player.games:
                game = played.game
                if not game["end_reason"] and self._ends_by_itself(game):
                    played.before_expiry = game
                    played.game = self.wire.call("GET", f"/v1/games/{game['id']}", player.token)
                    played.actions.append({"type": "expire"})
                self.counts.add(f"games ended: {played.game['end_reason'] or 'not yet'}")

    def _ends_by_itself(self, game):
        def has_ended():
            return succeeds(lambda: self.store.games.load_many([game["id"]])[0].end_reason)

        if game["deal"]["kind"] == "daily":  # only if it closed within the run
            return has_ended()
        counts = game["ranked"] or game["deal"]["kind"] == "tournament"
        return counts and _wait(has_ended, f"game {game['id']} to expire")
