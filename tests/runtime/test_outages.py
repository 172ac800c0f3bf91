"""A real server while its Redis is away."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.runtime.players import Bot, act, is_ready, played_game, playing, stored, versions_in_history, visit
from tests.support.processes import wait_until
from tests.support.redis_servers import Cluster, RedisServer, Sentinels, make_certificate
from tests.support.servers import Server


def assert_unavailable(url, game):
    with visit(url) as http, ThreadPoolExecutor(60) as threads:
        http.timeout = 20  # ample for waits of a second side by side, but not one after the other
        for reply in threads.map(lambda _: act(http, game, "one-undo"), range(60)):
            assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
            assert int(reply.headers["Retry-After"]) > 0
        assert http.get("/readyz").status_code == 503
        assert http.get("/healthz").status_code == 200


@pytest.mark.parametrize("topology", [RedisServer, Cluster])
def test_requests_get_503_while_redis_is_dead_or_frozen_and_the_service_recovers(tmp_path, topology):
    store = topology(tmp_path / "store")
    with store, Server(tmp_path, redis_url=store.url, redis_timeout_seconds=1) as server:
        nodes = getattr(store, "nodes", [store])
        game = played_game(server.url)
        for fail, mend in ((RedisServer.kill, RedisServer.start), (RedisServer.pause, RedisServer.resume)):
            for node in nodes:
                fail(node)
            assert_unavailable(server.url, game)
            for node in nodes:
                mend(node)
            with visit(server.url) as http:
                wait_until(lambda: act(http, game, "one-undo").status_code == 200, "the service to recover")
            wait_until(lambda: is_ready(server.url))
        assert versions_in_history(server.url, game) == [1, 2]


class ForgivingBot(Bot):
    """Carries on from the stored game if a failover has lost its newest actions."""

    def accept(self, http, reply):
        if reply.status_code == 409 and reply.json()["code"] == "stale_version":
            assert reply.json()["version"] < self.game["version"], "an action was done twice"
            self.game = http.get(f"/v1/games/{self.game['id']}").json()
        else:
            super().accept(http, reply)


def test_play_goes_on_through_a_sentinel_failover(tmp_path):
    secrets = {"password": "one", "sentinel_password": "two", "certificate": make_certificate(tmp_path)}
    with Sentinels(tmp_path, **secrets) as group, Server(tmp_path, redis_url=group.url, workers=2) as server:
        bots = [ForgivingBot(server.url) for _ in range(4)]
        with playing(bots) as progress:
            progress()
            written = group.primary.client.info()["master_repl_offset"]
            wait_until(lambda: group.replica.client.info()["master_repl_offset"] >= written)
            group.primary.kill()
            wait_until(lambda: group.primary_port() == group.replica.port, "the failover")
            progress()
        for bot in bots:
            assert bot.setbacks
            assert stored(server.url, bot.game) == bot.game
            assert versions_in_history(server.url, bot.game) == list(range(1, bot.game["version"] + 1))
