"""No caller's searches keep another's waiting."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil

from scorpion.api.http.rates import Rate
from scorpion.usecases.games import starting
from scorpion.usecases.solver_pool import SolverPool
from tests.runtime.players import visit
from tests.support.processes import wait_until
from tests.support.servers import Server
from tests.support.tournaments import make_series, start_edition


def test_long_work_takes_turns_in_order_and_leaves_a_thread_for_hints():
    solver, ran, go_on = SolverPool(ThreadPoolExecutor, 2, 3, lambda: False), [], threading.Event()

    def search(name):
        go_on.wait(60)
        ran.append(name)

    with ThreadPoolExecutor(4) as callers:
        for count, name in enumerate("abcd", 1):
            callers.submit(solver.run_long, [partial(search, name)])
            wait_until(lambda count=count: len(solver._long._arrived) == count)
        assert solver.run(lambda: list(ran)) == []
        go_on.set()
    assert ran == list("abcd")


def there_and_back(post, times):
    """A finished game of this many plays, each of which takes the hints a long search."""
    deal = {"variant": "scorpion_ii", "reserve": "anytime", "deal": {"kind": "numbered", "number": 14}}
    game = post("/v1/games", deal)
    for _ in range(times // 100):
        post(f"/v1/games/{game['id']}/actions", {"actions": [game["legal_moves"][0], {"type": "undo"}] * 100})
    post(f"/v1/games/{game['id']}/resign", {})
    return f"/v1/games/{game['id']}/analysis"


def test_an_analysis_is_charged_for_each_play_but_not_when_it_is_asked_for_again(make_api, monkeypatch):
    api = make_api(rate_limits=True, rate_solver=Rate(150, 3600))
    first, second = there_and_back(api.post, 100), there_and_back(api.post, 100)
    monkeypatch.setattr(api.services.solver, "run_long", lambda searches: [])
    paths = [first, first, first, second, first]
    assert [api.send("GET", path).status_code for path in paths] == [200, 200, 200, 200, 429]


def test_an_analysis_ends_when_its_caller_hangs_up(tmp_path):
    with Server(tmp_path, rate_limits="off") as server, visit(server.url) as http:
        path = there_and_back(lambda path, body: http.post(path, json=body).json(), 300)
        worker = psutil.Process(*server.web_worker_pids())
        threads = worker.num_threads()
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            wait_until(lambda: worker.num_threads() > threads, "the first search")
        (logged,) = wait_until(lambda: [it for it in server.output().splitlines() if "/analysis" in it])
        assert '"status":400' in logged


def test_players_who_start_an_edition_at_once_share_one_draw_and_none_is_refused(make_api, monkeypatch):
    api, draws, arrived = make_api(solver_threads=1, solver_queue=0), [], threading.Barrier(12)
    portal = api.portal()
    series, players = make_series(portal), [api.player_of(portal, f"u{it}") for it in range(12)]

    def slow_draw(*arguments, draw=starting.winnable_deck):
        draws.append(threading.Event().wait(0.3))
        return draw(*arguments)

    def start(player):
        arrived.wait(60)
        return start_edition(player, series)["deal"]["commitment"]

    monkeypatch.setattr(starting, "winnable_deck", slow_draw)
    with ThreadPoolExecutor(12) as pool:
        assert (len(set(pool.map(start, players))), len(draws)) == (1, 1)
