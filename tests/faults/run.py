"""A fault run: bots play against a real server while it is injured, again and again."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from scorpion.runtime.settings import Settings
from scorpion.runtime.wiring import build_services
from scorpion.usecases.apps import create_app
from tests.faults.bots import Bot
from tests.faults.injuries import FAULTS, REDIS_TIMEOUT_SECONDS
from tests.faults.wire import Counts, Wire
from tests.support.processes import wait_until
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server

BOTS = 12


class FaultRun:
    """The seed fixes the order of the faults and the bots' dice; shuffles and timing are the server's own."""

    def __init__(self, folder, seed):
        self.counts, self.chance = Counts(), random.Random(seed)
        self.players, self.earlier_logs = [], ""
        # A small threshold, so that some kills fall within a rewrite of the append-only file.
        self.redis = RedisServer(folder / "redis", auto_aof_rewrite_min_size="2mb")
        self.server = Server(
            folder / "server",
            workers=2,
            redis_url=self.redis.url,
            redis_timeout_seconds=REDIS_TIMEOUT_SECONDS,
            rate_signups="100000/hour",
        )
        self._seed, self._stop, self._deadline = seed, threading.Event(), 0

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.redis)
            stack.enter_context(self.server)
            services = build_services(Settings(redis_url=self.redis.url, redis_timeout_seconds=20))
            self.store, (self.app, self.app_key) = services.store, create_app(services, "Portal")
            self.wire = stack.enter_context(Wire(self.server.port, Counts()))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def play(self, *, actions, faults, seconds, tell=print):
        """Until there have been this many of both. Raises what a bot raised, or if time runs out."""
        self._deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(BOTS) as pool:
            bots = [pool.submit(self._play_as, number) for number in range(BOTS)]
            try:
                for fault in self._schedule(faults):
                    self._let_bots_play(actions // faults)
                    if self.is_over():
                        break
                    name = fault.__name__.replace("_", " ")
                    tell(f"After {self.counts['acknowledged actions']:,} actions: {name}")
                    fault(self)
                    self.counts.add("faults")
                    self.counts.add(f"fault: {name}")
                self._let_bots_play(max(actions // faults, actions - self.counts["acknowledged actions"]))
                cut_short = self.is_over()
            finally:
                self._stop.set()
            for bot in bots:
                bot.result()
        assert not cut_short, f"{seconds} s were not enough: {self.counts.items()}"
        wait_until(lambda: not self.store.outbox.players_waiting_since(2**53), "the worker's sweep")

    def is_over(self):
        return self._stop.is_set() or time.monotonic() > self._deadline

    def _schedule(self, faults):
        """Every kind once, in any order, before any comes again."""
        rounds = (self.chance.sample(FAULTS, len(FAULTS)) for _ in range(0, faults, len(FAULTS)))
        return [fault for kinds in rounds for fault in kinds][:faults]

    def _let_bots_play(self, actions):
        goal = self.counts["acknowledged actions"] + actions
        while self.counts["acknowledged actions"] < goal and not self.is_over():
            time.sleep(0.02)

    def _play_as(self, number):
        with Wire(self.server.port, self.counts) as wire:
            app_key = self.app_key if number % 2 else None
            bot = Bot(f"bot-{self._seed}-{number}", wire, self.counts, self.store, app_key)
            try:
                bot.play_until(self._stop)
            finally:
                self._stop.set()  # one bot's failure ends the run
                self.players += bot.players
