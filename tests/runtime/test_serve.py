"""`scorpion serve` from start to stop."""

import json
import os
import shutil
import signal
import socket
from contextlib import contextmanager

import pytest

from scorpion.runtime.locks import is_locked
from scorpion.store.redis.connection import connect
from tests.runtime.players import Bot, act, is_ready, played_game, playing, stored, versions_in_history, visit
from tests.support.processes import descendants_of, is_alive, listens, wait_until, wait_until_dead
from tests.support.redis_servers import RedisServer
from tests.support.servers import Server, faults_in, run_scorpion


@pytest.fixture
def own(tmp_path):
    with Server(tmp_path) as server:
        yield server


def logs_of(server):
    return [json.loads(line) for line in server.output().splitlines() if line.startswith("{")]


@contextmanager
def undo_in_flight(server, game):
    """A request that the server has begun to read, and whose body is yet to come."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        head = f"POST /v1/games/{game['id']}/undo HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n"
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        yield connection


def test_it_says_where_it_listens_and_where_the_data_is_and_logs_the_rest_as_json(own):
    played_game(own.url)
    own.stop()
    words = [line for line in own.output().splitlines() if not line.startswith("{")]
    assert words == [
        f"Scorpion is listening on {own.url} (the API is described at {own.url}/docs)",
        f"Its data is in {own.data_dir}",
        "Press Ctrl-C to stop.",
    ]
    assert {line["level"] for line in logs_of(own)} == {"info"}


@pytest.mark.parametrize("way", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "sigterm"])
def test_stopping_finishes_requests_in_flight_and_leaves_nothing_running(own, way):
    game = played_game(own.url)
    processes = descendants_of(own.process.pid)
    with undo_in_flight(own, game) as connection:
        os.killpg(own.process.pid, way)  # as a terminal does
        wait_until(lambda: not listens(own.port), "the port to close")
        connection.sendall(b"{}")
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
    assert own.process.wait(60) == 0
    assert not list(filter(is_alive, processes))
    assert not faults_in(own.output())
    assert stored(own.start().url, game)["version"] == 2


def test_neither_streams_nor_idle_connections_hold_up_a_stop(own):
    game = played_game(own.url)
    with visit(own.url) as idle, visit(own.url) as watcher:
        idle.get("/healthz")
        with watcher.stream("GET", f"/v1/games/{game['id']}/events") as stream:
            own.process.terminate()
            assert game["id"] in stream.read().decode()  # it ends whole, rather than being cut
        assert own.process.wait(25) == 0  # waiting for them would take 30
    assert not faults_in(own.output())


def test_a_second_ctrl_c_does_not_wait(own):
    with undo_in_flight(own, played_game(own.url)):
        own.process.send_signal(signal.SIGINT)
        wait_until(lambda: not listens(own.port), "the port to close")
        own.process.send_signal(signal.SIGINT)
        assert own.process.wait(25) == 0
    assert not faults_in(own.output())


@pytest.mark.slow
def test_it_starts_again_at_once_after_kill_9_although_its_redis_lived_on(own):
    game, redis = played_game(own.url), own.redis_pid()
    orphans = set(descendants_of(own.process.pid)) - {redis}
    own.process.kill()
    own.process.wait()
    assert stored(own.start().url, game) == game
    assert is_alive(redis)
    own.stop()
    wait_until_dead([redis, *orphans])


def test_kill_9_of_the_server_and_its_redis_loses_no_acknowledged_action(own):
    bots = [Bot(own.url) for _ in range(4)]
    with playing(bots) as progress:
        for _ in range(2):
            progress()
            own.kill()
            own.start()
        progress()
    for bot in bots:
        assert bot.setbacks
        assert versions_in_history(own.url, bot.game) == list(range(1, bot.game["version"] + 1))


@pytest.mark.slow
def test_whatever_dies_is_brought_back(own):
    game = played_game(own.url)
    worker = own.background_worker_pid()
    victims = [own.redis_pid(), worker, *own.web_worker_pids()]
    for pid in victims:
        os.kill(pid, signal.SIGKILL)
    wait_until_dead(victims)
    wait_until(lambda: is_ready(own.url) and own.background_worker_pid(), "everything to be back")
    assert stored(own.url, game) == game


@pytest.mark.slow
def test_it_ends_with_an_error_if_gunicorn_is_killed(own):
    processes = descendants_of(own.process.pid)
    os.kill(own.gunicorn_pid(), signal.SIGKILL)
    assert own.process.wait(60) == 1
    assert "Error: gunicorn ended with status -9" in own.output()
    wait_until_dead(processes)


def test_other_commands_find_the_running_servers_redis_and_leave_it_running(own):
    redis = own.redis_pid()
    created = run_scorpion("apps", "create", "Portal", "--data-dir", own.data_dir)
    with visit(own.url) as http:
        key = json.loads(created.stdout)["key"]
        assert http.get("/v1/results", headers={"Authorization": f"Bearer {key}"}).status_code == 200
    assert own.redis_pid() == redis
    assert is_locked(own.data_dir / "serve.lock")


def test_it_warns_of_a_redis_that_may_evict_or_does_not_persist_and_serves_all_the_same(tmp_path):
    careless = RedisServer(
        tmp_path / "redis", password="hunter2", appendonly="no", maxmemory_policy="allkeys-lru"
    )
    with careless, Server(tmp_path, redis_url=careless.url, log_level="debug") as server:
        played_game(server.url)
        assert connect(careless.url, 20).dbsize()
    eviction, persistence = (line["detail"] for line in logs_of(server) if line["level"] == "warning")
    assert "may evict" in eviction
    assert "does not persist" in persistence
    assert "hunter2" not in server.output()
    assert not server.data_dir.exists()


def test_a_full_embedded_redis_says_so_and_keeps_its_games(tmp_path):
    with Server(tmp_path, redis_max_megabytes=8) as server, visit(server.url) as http:
        game, redis = played_game(server.url), connect(server.redis_url, 20)
        redis.setrange("ballast", 8 * 2**20, "x")
        refusal = act(http, game)
        assert (refusal.status_code, refusal.json()["detail"][:18]) == (503, "The store is full.")
        assert stored(server.url, game) == game
        redis.delete("ballast")
        wait_until(lambda: act(http, game).status_code == 200, "the memory to be free")


@pytest.mark.slow
def test_play_goes_on_when_the_metrics_folder_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path / "metrics"))
    with Server(tmp_path) as server:
        shutil.rmtree(tmp_path / "metrics")
        game = played_game(server.url)
        with visit(server.url) as http:
            assert "is gone" in http.get("/metrics").json()["detail"]
        (worker,) = server.web_worker_pids()
        os.kill(worker, signal.SIGKILL)
        wait_until_dead([worker])
        assert stored(server.url, game) == game
    assert "metrics_folder_lost" in server.output()


def test_it_warns_of_a_misspelt_setting(tmp_path):
    with Server(tmp_path, rate_game="1/day", service_host="10.0.0.1") as server:
        warnings = [line["detail"] for line in logs_of(server) if line["level"] == "warning"]
    assert warnings == ["SCORPION_RATE_GAME is not a setting. Did you mean SCORPION_RATE_GAMES?"]
