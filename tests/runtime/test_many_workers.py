"""Workers and servers that share nothing but Redis."""

import os
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.runtime.players import act, new_game, stored, versions_in_history, visit, visit_worker
from tests.support.processes import wait_until, wait_until_dead
from tests.support.servers import SCORPION, Server

ROUNDS = 25


@pytest.fixture(scope="module")
def pair(tmp_path_factory, redis_url):
    with Server(tmp_path_factory.mktemp("pair"), workers=2, redis_url=redis_url) as server:
        yield server


@pytest.fixture
def racers(pair):
    """Four clients on each of two workers."""
    with ExitStack() as stack:
        clients = [visit_worker(pair, pid) for pid in pair.web_worker_pids() * 4]
        for client in clients:
            stack.callback(client.close)
        assert len(clients) == 8
        yield clients


def all_at_once(racers, request):
    start = threading.Barrier(len(racers))

    def run(http):
        start.wait(60)
        return request(http)

    with ThreadPoolExecutor(len(racers)) as threads:
        return list(threads.map(run, racers))


def test_each_version_has_one_winner(pair, racers):
    game = new_game(racers[0])
    for version in range(ROUNDS):
        replies = all_at_once(racers, lambda http, game=game: act(http, game, version=game["version"]))
        assert Counter(reply.json().get("code") for reply in replies) == {None: 1, "stale_version": 7}
        assert {reply.json()["version"] for reply in replies} == {version + 1}
        (game,) = (reply.json() for reply in replies if reply.status_code == 200)
    assert stored(pair.url, game) == game
    assert versions_in_history(pair.url, game) == list(range(1, ROUNDS + 1))


def test_actions_without_a_version_are_all_applied_one_after_the_other(pair, racers):
    game = new_game(racers[0])
    path = f"/v1/games/{game['id']}/actions"
    there_and_back = {"actions": [{"type": "move", "card": "7D", "to": 0}, {"type": "undo"}]}
    runs = all_at_once(racers, lambda http: [http.post(path, json=there_and_back) for _ in range(ROUNDS)])
    replies = [reply for run in runs for reply in run]
    assert {reply.status_code for reply in replies} == {200}
    assert sorted(reply.json()["version"] for reply in replies) == list(range(2, 16 * ROUNDS + 1, 2))
    assert versions_in_history(pair.url, game) == list(range(1, 16 * ROUNDS + 1))


def test_one_idempotency_key_sent_by_all_acts_once(pair, racers):
    game = new_game(racers[0])
    for version in range(1, ROUNDS + 1):
        replies = all_at_once(racers, lambda http, game=game: act(http, game, f"key-{game['version']}"))
        assert {(reply.status_code, reply.json()["version"]) for reply in replies} == {(200, version)}
        game = replies[0].json()
    assert versions_in_history(pair.url, game) == list(range(1, ROUNDS + 1))


def test_two_servers_serve_one_game_in_turn(pair, redis_url, tmp_path):
    with Server(tmp_path, redis_url=redis_url) as other, visit(pair.url) as one, visit(other.url) as two:
        game = new_game(one)
        with one.stream("GET", f"/v1/games/{game['id']}/events") as stream:
            watched = (int(line[3:]) for line in stream.iter_lines() if line.startswith("id:"))
            assert next(watched) == 0
            for version, (actor, reader) in enumerate([(two, one), (one, two)] * 5, start=1):
                game = act(actor, game, version=version - 1).json()
                assert game["version"] == next(watched) == version
                assert reader.get(f"/v1/games/{game['id']}").json() == game


def games_started(http):
    return sum(
        sample.value
        for family in text_string_to_metric_families(http.get("/metrics").text)
        for sample in family.samples
        if sample.name == "scorpion_request_seconds_count" and sample.labels["status"] == "201"
    )


def test_metrics_add_up_across_workers_and_outlive_them(tmp_path, redis_url):
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    command = ["env", f"TMPDIR={temporary}", *SCORPION, "serve"]
    with Server(tmp_path, command=command, workers=2, redis_url=redis_url) as server:
        pids = server.web_worker_pids()
        first, second = (visit_worker(server, pid) for pid in pids)
        for http in [first] * 3 + [second] * 4:
            new_game(http)
        wait_until(lambda: games_started(first) == games_started(second) == 7, "both to count all")
        os.kill(pids[0], signal.SIGKILL)
        wait_until_dead(pids[:1])
        new_game(second)
        wait_until(lambda: games_started(second) == 8, "the total to go on")
        assert os.listdir(temporary)
    assert os.listdir(temporary) == []
