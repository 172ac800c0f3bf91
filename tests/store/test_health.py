import ssl
import subprocess
from contextlib import closing

import pytest

from scorpion.store.redis.health import UnfitStoreError, check_store
from tests.support.api import Api
from tests.support.processes import free_port, wait_until
from tests.support.redis_servers import Cluster, Pair, RedisServer, Sentinels, make_certificate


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


def test_a_lazy_fsync_is_a_risk_where_redis_shows_it(tmp_path):
    with RedisServer(tmp_path, appendfsync="everysec", user="ann on >hunter2 ~* &* +@all -config") as store:
        (risk,) = check_store(store.url, 20)
        assert "set appendfsync always" in risk
        assert check_store(f"redis://ann:hunter2@127.0.0.1:{store.port}", 20) == []


def test_a_user_needs_the_channel_to_start_but_no_write_fails_for_want_of_it(tmp_path):
    with RedisServer(tmp_path, user="ann on >hunter2 ~* &scorpion:changed +@all") as store:
        url = f"redis://ann:hunter2@127.0.0.1:{store.port}"
        assert check_store(url, 20) == []
        with closing(Api(url)) as api:
            game = api.start(1)
            with closing(api.send("GET", f"/v1/games/{game['id']}/events")):
                store.client.execute_command("ACL", "SETUSER", "ann", "resetchannels")
                assert api.act(game, "moves", {"card": "7D"})["version"] == 1
                api.delete(f"/v1/games/{game['id']}", expect=204)
        assert "add &scorpion:changed" in refusal_of(url)


def denials(*commands):
    """Each way in which an operator takes each command away."""
    by_acl = [{"user": f"ann on >hunter2 ~* &* +@all -{command}"} for command in commands]
    renamed = [{"user": "ann on >hunter2 ~* &* +@all", "rename_command": f'{name} ""'} for name in commands]
    return by_acl + renamed


@pytest.mark.parametrize("denial", denials("info"))
def test_a_user_denied_info_is_told_to_check_for_themselves_and_can_play(tmp_path, denial):
    with RedisServer(tmp_path, **denial) as store:
        url = f"redis://ann:hunter2@127.0.0.1:{store.port}"
        (risk,) = check_store(url, 20)
        assert "check for yourself" in risk
        with closing(Api(url)) as api:
            player = api.player()
            assert player.act(player.start(1), "moves", {"card": "7D"})["version"] == 1
            api.sweep()


@pytest.mark.parametrize("denial", denials("eval", "evalsha"))
def test_a_user_denied_scripts_is_refused(tmp_path, denial):
    with RedisServer(tmp_path, **denial) as store:
        assert "+@scripting" in refusal_of(f"redis://ann:hunter2@127.0.0.1:{store.port}")


def test_replicas_and_the_setting_that_awaits_them_must_go_together(tmp_path):
    with Pair(tmp_path, user="ann on >hunter2 ~* &* +@all -wait") as pair:
        assert check_store(pair.url, 20) == check_store(pair.url, 20, wait_replicas=1) == []
        (too_few,) = check_store(pair.url, 20, wait_replicas=2)
        assert "has 1 of the 2 replicas" in too_few
        without_wait = pair.url.replace("://", "://ann:hunter2@")
        assert "add +wait" in refusal_of(without_wait) and "REDIS_WAIT_REPLICAS=0" in refusal_of(without_wait)
        (unawaited,) = check_store(without_wait, 20, wait_replicas=0)
        assert "unset SCORPION_REDIS_WAIT_REPLICAS" in unawaited
        pair.replica.kill()
        wait_until(lambda: not pair.primary.replication()["connected_slaves"])
        assert check_store(without_wait, 20) == []


def test_a_user_with_only_some_keys_is_told_so(tmp_path):
    with RedisServer(tmp_path, user="ann on >hunter2 ~scorpion:* &* +@all") as store:
        refusal = refusal_of(f"redis://ann:hunter2@127.0.0.1:{store.port}")
    assert "~*" in refusal and "EVAL" not in refusal


def test_each_mistake_with_one_redis_is_named(tmp_path):
    assert "does not answer" in refusal_of(f"redis://:hunter2@127.0.0.1:{free_port()}")
    with RedisServer(tmp_path, password="hunter2", certificate=make_certificate(tmp_path)) as store:
        assert "refused the login" in refusal_of(store.url.replace("hunter2", "hunter3"))
        assert "refused the login" in refusal_of(store.url.replace(":hunter2@", ""))
        assert 'signed certificate"): add ssl_ca_certs' in refusal_of(store.url.partition("?")[0])
        assert "ssl_check_hostname=false" in refusal_of(store.url.replace("127.0.0.1", "localhost"))
        assert "with rediss" in refusal_of(store.url.replace("rediss", "redis").partition("?")[0])
        assert "no database of that number" in refusal_of(store.url.replace("?", "/99?"))
        assert "is not a cluster" in refusal_of(store.url.replace("rediss", "rediss+cluster"))


def test_an_authority_that_strict_checks_refuse_is_explained_and_can_be_let_in(tmp_path, monkeypatch):
    authority, issued = make_certificate(tmp_path), tmp_path / "issued.crt"
    request = [
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=redis",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
    ]
    signing = ["-x509", "-CA", authority, "-CAkey", authority.with_suffix(".key")]
    files = ["-out", issued, "-keyout", issued.with_suffix(".key")]
    subprocess.run(["openssl", "req", *request, *signing, *files], check=True, capture_output=True)

    def as_in_python_3_13(usual=ssl.create_default_context):
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    with RedisServer(tmp_path, certificate=issued, authority=authority) as store:
        monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
        refusal = refusal_of(store.url)
        assert "key usage" in refusal and "ssl_ca_certs" not in refusal
        remedy = refusal.partition(" add ")[2].split()[0]
        assert check_store(f"{store.url}&{remedy}", 20) == []


def test_every_primary_of_a_cluster_is_checked(tmp_path):
    with Cluster(tmp_path, password="hunter2") as cluster:
        cluster.nodes[2].client.config_set("maxmemory-policy", "allkeys-lru")
        cluster.nodes[1].client.config_set("appendfsync", "no")
        risks = check_store(cluster.url, 20)
        assert len(risks) == 2
        assert f":{cluster.nodes[2].port} may evict" in "".join(risks)
        assert f":{cluster.nodes[1].port} may lose the newest moves" in "".join(risks)
        assert len(check_store(cluster.url, 20, wait_replicas=1)) == 2 + 3
        assert "redis+cluster://" in refusal_of(cluster.nodes[0].url)
        assert "refused the login" in refusal_of(cluster.url.replace("hunter2", "hunter3"))


def test_each_mistake_with_sentinels_is_named(tmp_path):
    with Sentinels(tmp_path, sentinel_password="hunter2") as group:
        assert check_store(group.url, 20) == []
        assert "is a sentinel" in refusal_of(group.sentinels[0].url)
        assert "is a replica" in refusal_of(group.replica.url)
        assert "primary of that name" in refusal_of(group.url.replace("/games", "/other"))
        assert "refused the login" in refusal_of(group.url.replace("hunter2", "hunter3"))
