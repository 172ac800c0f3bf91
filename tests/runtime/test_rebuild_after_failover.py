"""A cluster loses a primary whose replica is behind, so the boards know of games that are gone."""

from contextlib import closing
from itertools import count, islice

from scorpion.store import keys
from tests.support.api import Api
from tests.support.processes import wait_until
from tests.support.redis_servers import Cluster, cut_off
from tests.support.servers import run_scorpion
from tests.support.store import succeeds


def test_an_exclusion_and_a_rebuild_win_over_the_rows_of_lost_games(tmp_path):
    options = {"replicated": True, "cluster_node_timeout": 2000, "cluster_replica_validity_factor": 0}
    with Cluster(tmp_path, **options) as cluster, closing(Api(cluster.url, redis_wait_replicas=1)) as careful:

        def node_of(key):
            return cluster.owner_of(careful.redis.keyslot(key))

        def played(api):
            rows = api.get("/v1/leaderboards/win_rate")["items"]
            return {row["player"]["id"]: row["played"] for row in rows}

        scout, portal = careful.player(), careful.portal()
        scout.act(scout.start(), "resign")
        board = next(key for key in careful.redis.scan_iter(keys.BOARD_PATTERN) if b":all" in key)
        primary, replica = next(pair for pair in cluster.pairs if pair[0] is not node_of(board))
        named = ((f"u{number}", careful.player_of(portal, f"u{number}")) for number in count())
        (_, kept), (cheat_name, cheat) = islice(
            (each for each in named if node_of(keys.profile(each[1].id)) is primary), 2
        )
        for player in (kept, cheat):
            player.act(player.start(), "resign")

        with closing(Api(cluster.url, redis_wait_replicas=0)) as hasty, cut_off(replica, primary):
            for player in [hasty.as_(kept), hasty.as_(cheat)] * 5:
                player.act(player.start(), "resign")
            primary.kill()
        wait_until(replica.is_primary, "the promotion")
        primary.start()
        wait_until(lambda: succeeds(cluster.is_whole), "the cluster to heal")

        with closing(Api(cluster.url)) as api:
            assert api.get(f"/v1/players/{kept.id}/stats")["played"] == 1
            assert played(api) == {scout.id: 1, kept.id: 6, cheat.id: 6}
            api.as_(portal).put(f"/v1/apps/me/players/{cheat_name}", {"excluded": True})
            assert played(api) == {scout.id: 1, kept.id: 6}
            assert run_scorpion("rebuild", redis_url=cluster.url, redis_timeout_seconds=20).returncode == 0
            assert played(api) == {scout.id: 1, kept.id: 1}
            api.as_(kept).act(api.as_(kept).start(), "resign")
            assert played(api) == {scout.id: 1, kept.id: 2}
