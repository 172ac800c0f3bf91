"""One client's promises, on every topology."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import redis

from scorpion.store.redis.connection import STORE_ERRORS, connect
from tests.support.processes import free_port, wait_until
from tests.support.redis_servers import Cluster, RedisServer, Sentinels, make_certificate
from tests.support.store import succeeds

PASSWORD = "p@ss/word: #1"
COUNT = "return {redis.call('INCR', KEYS[1]), ARGV[1]}"
KEYS = [f"key:{number}" for number in range(30)]


def primaries_of(store):
    return store.nodes if isinstance(store, Cluster) else [getattr(store, "primary", store)]


def total(store, figure):
    return sum(node.client.info()[figure] for node in primaries_of(store))


@pytest.fixture(scope="module", params=[RedisServer, Sentinels, Cluster])
def guarded(request, tmp_path_factory):
    """A store behind TLS and passwords."""
    folder = tmp_path_factory.mktemp("guarded")
    extra = {"sentinel_password": "another one"} if request.param is Sentinels else {}
    with request.param(folder, password=PASSWORD, certificate=make_certificate(folder), **extra) as store:
        yield store


@pytest.fixture
def client(guarded):
    with connect(guarded.url, 20) as client:
        client.flushall()
        yield client


@pytest.fixture(params=[RedisServer, pytest.param(Cluster, marks=pytest.mark.slow)])
def fragile(request, tmp_path):
    with request.param(tmp_path) as store:
        yield store


def test_a_script_is_loaded_when_missing_and_answers_in_bytes(client):
    sha = hashlib.sha1(COUNT.encode()).hexdigest()
    with pytest.raises(redis.exceptions.NoScriptError):
        client.evalsha(sha, 1, "count", "x")
    assert client.eval(COUNT, 1, "count", "x") == [1, b"x"]
    assert client.evalsha(sha, 1, "count", b"\xff") == [2, b"\xff"]


def test_pipelines_and_scans_reach_every_slot(client):
    pipeline = client.pipeline()
    for score, key in enumerate(KEYS):
        pipeline.zadd(key, {"a": score}).zrange(key, 0, -1, withscores=True)
    assert pipeline.execute()[1::2] == [[(b"a", score)] for score in range(len(KEYS))]
    assert {key.decode() for key in client.scan_iter("key:*", count=5)} == set(KEYS)


def test_a_subscriber_hears_what_scripts_publish_in_any_slot(client):
    with client.pubsub() as subscription:
        subscription.subscribe("news")
        assert subscription.get_message(timeout=20)["type"] == "subscribe"
        for key in KEYS:
            client.eval("redis.call('PUBLISH', 'news', KEYS[1])", 1, key)
        assert {subscription.get_message(timeout=20)["data"].decode() for _ in KEYS} == set(KEYS)


def test_one_connection_serves_command_after_command(client, guarded):
    client.incr("count")
    before = total(guarded, "total_connections_received")
    assert [client.incr("count") for _ in range(50)][-1] == 51
    assert total(guarded, "total_connections_received") - before < 10  # sentinels make some of their own


def test_a_wrong_password_is_refused(guarded):
    with connect(guarded.url.replace("p%40ss", "wrong"), 20) as client, pytest.raises(STORE_ERRORS):
        client.get("a")


def test_a_certificate_that_nobody_vouches_for_is_refused(guarded):
    url = guarded.url.partition("ssl_ca_certs")[0]
    with connect(url, 20) as client, pytest.raises(STORE_ERRORS, match="CERTIFICATE_VERIFY_FAILED"):
        client.get("a")


def test_a_client_certificate_is_shown_to_a_redis_that_asks_for_one(tmp_path):
    certificate = make_certificate(tmp_path)
    with RedisServer(tmp_path, certificate=certificate) as store:
        store.client.config_set("tls-auth-clients", "yes")
        with pytest.raises(STORE_ERRORS):
            connect(store.url, 20).ping()
        url = f"{store.url}&ssl_certfile={certificate}&ssl_keyfile={certificate.with_suffix('.key')}"
        assert connect(url, 20).ping()


@pytest.mark.parametrize("form", ["redis://{}", "redis+sentinel://{}/games", "redis+cluster://{}"])
def test_nothing_connects_until_the_first_command(form):
    with connect(form.format(f"127.0.0.1:{free_port()}"), 20) as client:
        get = client.get
        with pytest.raises(STORE_ERRORS):
            get("a")


def test_more_callers_than_connections_wait_their_turn(fragile):
    with connect(fragile.url, 30) as client, ThreadPoolExecutor(200) as threads:
        replies = threads.map(lambda _: client.blpop("empty", 0.5), range(200))
        assert list(replies) == [None] * 200
        assert max(node.client.info()["connected_clients"] for node in primaries_of(fragile)) <= 128 + 1


@pytest.mark.parametrize("pipelined", [False, True])
def test_a_write_that_timed_out_is_not_sent_again(fragile, pipelined):
    with connect(fragile.url, 0.5) as client:
        wait_until(lambda: succeeds(lambda: client.set("count", 0)))
        for node in primaries_of(fragile):
            node.client.client_pause(60_000, all=False)
        before, value = total(fragile, "total_net_input_bytes"), bytes(10_000)
        with pytest.raises(redis.TimeoutError):
            client.pipeline().set("count", value).execute() if pipelined else client.set("count", value)
        assert (total(fragile, "total_net_input_bytes") - before) // len(value) == 1


def test_calls_fail_while_redis_is_down_and_work_when_it_is_back(fragile):
    with connect(fragile.url, 20) as client:
        client.set("kept", 1)
        for node in primaries_of(fragile):
            node.kill()
        for _ in range(150):  # more than there are connections: a failure must give its place back
            with pytest.raises(STORE_ERRORS, match=r"(?i)refused"):
                client.get("kept")
        for node in primaries_of(fragile):
            node.start()
        assert wait_until(lambda: succeeds(lambda: client.get("kept"))) == b"1"


def test_a_restart_between_two_commands_goes_unnoticed(tmp_path):
    with RedisServer(tmp_path) as store, connect(store.url, 20) as client:
        assert client.incr("count") == 1
        store.restart()
        assert client.incr("count") == 2


def test_redis_py_is_left_as_it_was_for_others_in_the_process():
    assert redis.ConnectionError in redis.cluster.ClusterPipeline.ERRORS_ALLOW_RETRY


def test_a_slot_that_moves_is_followed(tmp_path):
    with Cluster(tmp_path) as cluster, ExitStack() as stack:
        direct, piped = (stack.enter_context(connect(cluster.url, 20)) for _ in range(2))
        assert direct.get("b") is piped.get("b") is None
        slot, heir = direct.keyslot("b"), cluster.nodes[2]
        assert direct.get_node_from_key("b").port != heir.port
        heir_id = heir.client.execute_command("CLUSTER", "MYID")
        for node in reversed(cluster.nodes):
            node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", heir_id)
        assert direct.incr("b") == 1
        assert piped.pipeline().incr("b").execute() == [2]
        assert heir.client.get("b") == b"2"
