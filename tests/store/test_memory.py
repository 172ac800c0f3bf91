from scorpion.store.memory import MemoryGauge
from scorpion.store.redis.connection import connect
from tests.support.redis_servers import Cluster


def test_on_a_cluster_the_fullest_living_primary_counts(tmp_path):
    with Cluster(tmp_path) as cluster, connect(cluster.url, 20) as client:
        limits = [2**30, 2**25, 2**28]
        for node, limit in zip(cluster.nodes, limits, strict=True):
            node.client.config_set("maxmemory", limit)
        assert MemoryGauge(client).read(1).limit == limits[1]
        cluster.nodes[1].kill()
        assert MemoryGauge(client).read(1).limit == limits[2]
