"""A store in use and one web worker on it, with the means to time a request against reading one game."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from statistics import median
from typing import Any, NamedTuple

import psutil

from benchmarks.harness.games import Player, advance, deal_to, winning_lines
from benchmarks.harness.stack import Target, empty_store, exact_cpu_seconds, gunicorn
from benchmarks.harness.wrk import FailedRunError
from scorpion.usecases.services import system_clock
from tests.support.api import Api
from tests.support.processes import children_of
from tests.support.tournaments import make, start_round

WINS_EACH = 5
_NO_LIMIT = {
    f"rate_{it}": "10000000/minute" for it in ("requests", "games", "solver", "signups", "wrong_codes")
}
_WARM_UPS = 5  # the first request after a pause costs far more than one of many
_COPY = """
redis.call('SELECT', ARGV[2]) redis.call('FLUSHDB') redis.call('SELECT', ARGV[1])
for _, key in ipairs(redis.call('KEYS', '*')) do redis.call('COPY', key, key, 'DB', ARGV[2]) end
"""


class Request(NamedTuple):
    path: str
    token: str | None = None
    method: str = "GET"
    body: object = None
    accept: str = "*/*"


class Populated:
    """An app's players, who have each won some ranked games and given up a round of its tournament."""

    def __init__(self, target: Target, api: Api, connection: HTTPConnection, size: int) -> None:
        self.target, self.api, self.size, self._connection = target, api, size, connection
        self._processes = list(
            map(psutil.Process, [*children_of(target.pid), target.store.server.process.pid])
        )
        self._lines = cycle(islice(winning_lines(), 100))
        self.portal = api.portal()
        self.cup = make(self.portal, rounds=1)
        self.players = [api.player_of(self.portal, f"u{it}", name=f"Player {it}") for it in range(size)]
        with target.store.filling():
            for player in self.players:
                player.act(start_round(player, self.cup), "resign")
                for _ in range(WINS_EACH):
                    self.win(player)
        self._read = Request(f"/v1/games/{player.start()['id']}", player.token)
        self.reads: list[float] = []
        target.store.redis.eval(_COPY, 0, 0, 1)

    def win(self, player: Any) -> str:
        """Gives the game's id."""
        deck, plays = next(self._lines)
        game_id = deal_to(self.api.services, Player(player.id, player.token), deck)
        advance(self.api.services, game_id, plays)
        return game_id

    def reset(self) -> None:
        """Takes back all that has been stored since it was filled."""
        self.target.store.redis.eval(_COPY, 0, 1, 0)

    def cost(self, prepare: Callable[[], Request | Callable[[], object]], times: int) -> float:
        """The median CPU of what `prepare` gives, in reads of one game. The first two warm up."""
        costs, reads = [], []
        for _ in range(times + 2):
            work = prepare()
            reads.append(self._seconds(self._read))
            costs.append(self._seconds(work))
        self.reads += reads
        return median(costs[2:]) / median(reads[2:])

    def send(self, request: Request) -> bytes:
        headers = {"Accept": request.accept} | (
            {"Authorization": f"Bearer {request.token}"} if request.token else {}
        )
        body = None if request.body is None else json.dumps(request.body).encode()
        self._connection.request(request.method, request.path, body, headers)
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status >= 300:
            raise FailedRunError(f"{request.method} {request.path} was refused with {content!r}")
        return content

    def _seconds(self, work: Request | Callable[[], object]) -> float:
        for _ in range(_WARM_UPS):
            self.send(Request("/readyz"))
        began = self._cpu_once_idle()
        self.send(work) if isinstance(work, Request) else work()
        return self._cpu_once_idle() - began

    def _cpu_once_idle(self) -> float:
        """The worker is not quite done when its reply has come. A sleep would cool its caches."""
        while any(process.status() == psutil.STATUS_RUNNING for process in self._processes):
            pass
        return exact_cpu_seconds(*(process.pid for process in self._processes))


@contextmanager
def populated(size: int) -> Iterator[Populated]:
    settings = {"max_streams_per_caller": 1000, "webhooks_allow_private": "true", **_NO_LIMIT}
    with (
        empty_store() as store,
        gunicorn(store, "scorpion.runtime.wsgi:app", 1, **settings) as target,
        closing(Api(store.server.url, system_clock, webhooks_allow_private=True)) as api,
        closing(HTTPConnection("127.0.0.1", target.port, timeout=120)) as connection,
    ):
        yield Populated(target, api, connection, size)


def by_name(figures: Sequence[dict[str, float]]) -> list[list[str]]:
    """A row for each name, and a column for each of these."""
    return [[name, *(f"{it[name]:,.{1 if it[name] < 100 else 0}f}" for it in figures)] for name in figures[0]]
