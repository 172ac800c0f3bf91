import pytest

from scorpion.store.health import UnfitStoreError, check_store
from tests.support.processes import free_port
from tests.support.redis_servers import Cluster, RedisServer, Sentinels, make_certificate


def refusal_of(url):
    with pytest.raises(UnfitStoreError) as refusal:
        check_store(url, 20)
    assert "hunter" not in str(refusal.value)
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


def test_eviction_and_a_missing_append_only_file_are_each_a_risk(tmp_path):
    with RedisServer(tmp_path) as store:
        assert check_store(store.url, 20) == []
        store.client.config_set("maxmemory-policy", "volatile-lru")
        store.client.config_set("appendonly", "no")
        eviction, persistence = check_store(store.url, 20)
    assert "set maxmemory-policy noeviction" in eviction
    assert "set appendonly yes" in persistence


def test_a_user_who_may_not_ask_is_told_to_check_for_themselves(tmp_path):
    with RedisServer(tmp_path, user="ann on >hunter2 ~* &* +@all -info") as store:
        (risk,) = check_store(f"redis://ann:hunter2@127.0.0.1:{store.port}", 20)
    assert "check for yourself" in risk


def test_each_mistake_with_one_redis_is_named(tmp_path):
    assert "does not answer" in refusal_of(f"redis://:hunter2@127.0.0.1:{free_port()}")
    with RedisServer(tmp_path, password="hunter2", certificate=make_certificate(tmp_path)) as store:
        assert "refused the login" in refusal_of(store.url.replace("hunter2", "hunter3"))
        assert "refused the login" in refusal_of(store.url.replace(":hunter2@", ""))
        assert "add ssl_ca_certs" in refusal_of(store.url.partition("?")[0])
        assert "is not a cluster" in refusal_of(store.url.replace("rediss", "rediss+cluster"))


def test_every_primary_of_a_cluster_is_checked(tmp_path):
    with Cluster(tmp_path, password="hunter2") as cluster:
        cluster.nodes[2].client.config_set("maxmemory-policy", "allkeys-lru")
        (risk,) = check_store(cluster.url, 20)
        assert f":{cluster.nodes[2].port} may evict" in risk
        assert "redis+cluster://" in refusal_of(cluster.nodes[0].url)
        assert "refused the login" in refusal_of(cluster.url.replace("hunter2", "hunter3"))


def test_each_mistake_with_sentinels_is_named(tmp_path):
    with Sentinels(tmp_path, sentinel_password="hunter2") as group:
        assert check_store(group.url, 20) == []
        assert "is a sentinel" in refusal_of(group.sentinels[0].url)
        assert "is a replica" in refusal_of(group.replica.url)
        assert "primary of that name" in refusal_of(group.url.replace("/games", "/other"))
        assert "refused the login" in refusal_of(group.url.replace("hunter2", "hunter3"))
