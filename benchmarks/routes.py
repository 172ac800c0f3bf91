"""Every route and every command, against reading one game, on a small store and on a large one."""

import json
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from itertools import cycle
from statistics import median
from typing import BinaryIO

import click

from benchmarks.harness.commands import command_seconds, every_command
from benchmarks.harness.effort import Effort
from benchmarks.harness.populated import WINS_EACH, Populated, Request, by_name, populated
from benchmarks.harness.report import Section, spread
from benchmarks.harness.wrk import FailedRunError
from scorpion.api.http.routing import Route
from scorpion.api.openapi.spec import build_spec
from scorpion.api.route_table import ROUTES
from scorpion.client import Client
from scorpion.runtime.cli import main
from tests.support.releases import RELEASES, TODAY, install
from tests.support.routes import TABLE, stage
from tests.webhooks.receiver import Receiver


def run(effort: Effort) -> Section:
    sizes, times = [effort.size(100, 3), effort.size(1000, 30)], effort.size(20, 1)
    heavy, commands, routes, reads = [], [], [], []
    for size in sizes:
        with populated(size) as site:
            heavy.append(_heavy_requests(site, times))
            routes.append(_every_route(site, times))
            reads.append(median(site.reads))
            commands.append({name: seconds / reads[-1] for name, seconds in every_command(site).items()})
            if size == sizes[-1]:
                others = _comparisons(site, effort)
    timed = {name.split()[0].strip("`,") for name in commands[0]}
    if untimed := set(main.list_commands(click.Context(main))) - timed - {"serve"}:
        raise FailedRunError(f"These commands are not timed: {untimed}")
    columns = [f"{size:,} players" for size in sizes]
    return Section(
        f"""CPU in reads of one game, which here takes {1e6 * median(reads):,.0f} µs. Each request takes turns
        with such a read, {times} times, on one connection to one worker. The store has an app's players, who
        have each won {WINS_EACH} ranked games and given up a round.""",
        ["request", *columns],
        by_name(heavy),
        [
            Section("One run of each command, start-up included.", ["command", *columns], by_name(commands)),
            Section("On the larger store.", ["what", "against", "figure"], others),
            Section("Every route, on a game of a few actions.", ["operation", *columns], by_name(routes)),
        ],
    )


def _every_route(site: Populated, times: int) -> dict[str, float]:
    costs, routes = {}, {(route.method.lower(), route.path): route for route in ROUTES}

    def prepare(route: Route) -> Request:
        callers, path, body = stage(site.api, route, receiver.direct_url)
        statuses = TABLE[route.name][0]
        if route.name == "redeem_pairing":
            body = {"code": callers[1].post("/v1/players/me/pairings")["code"]}
        elif route.name == "follow_game":  # so that the stream ends
            callers[1].post(path.replace("events", "resign"))
        caller = callers[1 if statuses[1] == 200 else statuses.index(min(statuses))]
        return Request(path, None if route.access == "open" else caller.token, route.method, body)

    with Receiver() as receiver:  # on loopback, since a webhook's test is really sent
        for path, operations in build_spec()["paths"].items():
            for method, operation in operations.items():
                request = partial(prepare, routes[method, path])
                costs[f"`{operation['operationId']}`"] = site.cost(request, times)
                site.reset()
    if not receiver.requests:
        raise FailedRunError("A webhook's test did not reach the receiver.")
    return costs


def _heavy_requests(site: Populated, times: int) -> dict[str, float]:
    api, costs, cup = site.api, {}, f"/v1/tournaments/{site.cup['id']}"
    players, keen, idle = cycle(site.players), api.player(), api.player()

    def cost(request: Request, first: Callable[[], object] = lambda: None) -> float:
        return site.cost(lambda: (first(), request)[1], times)

    for rows in (25, 200):
        board = Request(f"/v1/leaderboards/wins?limit={rows}")
        costs[f"up to {rows} rows of a board"] = cost(board)
        costs[f"up to {rows} rows, just after a result"] = cost(board, lambda: site.win(next(players)))
        costs[f"up to {rows} rows, just after a new name"] = cost(
            board, lambda: keen.patch("/v1/players/me", {"name": str(time.time())})
        )
    costs["25 rows with a token"] = cost(Request("/v1/leaderboards/wins", keen.token))
    costs["25 rows of an open tournament"] = cost(Request(f"{cup}/leaderboard"))
    for part in ("results", "leaderboard"):
        download = Request(f"{cup}/{part}", site.portal.token, accept="text/csv")
        costs[f"each 100 rows of the CSV of a tournament's {part}"] = cost(download) * 100 / site.size

    won = [site.win(keen) for _ in range(100)]
    costs["a list of 100 games"] = cost(Request("/v1/players/me/games?limit=100", keen.token))
    costs["each won game of an export"] = cost(Request("/v1/players/me/export", keen.token)) / len(won)
    analyses = (Request(f"/v1/games/{game_id}/analysis") for game_id in won)
    costs["the analysis of a won game"] = site.cost(partial(next, analyses), times)
    costs["the same, asked for before"] = cost(Request(f"/v1/games/{won[0]}/analysis"))

    def long_history() -> Request:
        game = api.start(5)
        for _ in range(2):
            api.act(game, "actions", {"actions": [{"card": "9H"}, {"type": "undo"}] * 250})
        return Request(f"/v1/games/{game['id']}/history?limit=1000")

    def start(*then: str, **deal: str) -> Callable[[], None]:
        def work() -> None:
            game = json.loads(site.send(Request("/v1/games", idle.token, "POST", {"deal": deal})))
            for route in then:
                site.send(Request(f"/v1/games/{game['id']}/{route}", idle.token, "POST"))

        return work

    costs["1,000 entries of a history"] = site.cost(long_history, times)
    costs["starting a ranked game and resigning it"] = site.cost(
        lambda: start("resign", kind="random"), times
    )
    costs["starting a winnable game"] = site.cost(lambda: start(kind="winnable"), times)
    costs["starting a hard one"] = site.cost(lambda: start(kind="winnable", difficulty="hard"), times)
    site.reset()
    return costs


def _comparisons(site: Populated, effort: Effort) -> list[list[str]]:
    rows, codes, rounds = [], [install(RELEASES[-1]), TODAY], range(effort.size(3, 1))
    for command in ("check", "rebuild"):
        runs = [[command_seconds(site, [command], code) for code in codes] for _ in rounds]
        rows.append([f"the CPU of `{command}`", RELEASES[-1], spread([now / then for then, now in runs])])
    runs = [[command_seconds(site, [flag]) for flag in ("--version", "--help")] for _ in rounds]
    rows.append(["the CPU of `--help`", "`--version`", spread([one / other for other, one in runs])])
    ratios = [_client_against_plain(site, effort.size(300, 5)) for _ in rounds]
    rows.append(["the Python client's CPU for a move", "`http.client`", spread(ratios)])
    watchers = effort.size(1000, 10)
    more = _commands_of_a_move(site, watchers) - _commands_of_a_move(site, 0)
    return [*rows, [f"more Redis commands for a move with {watchers:,} watchers", "none", str(more)]]


def _client_against_plain(site: Populated, moves: int) -> float:
    port, game_id, own, plain = site.target.port, site.api.start(5)["id"], 0.0, 0.0
    body, headers = json.dumps({"actions": [{"card": "9H"}]}).encode(), {"Content-Type": "application/json"}
    with (
        Client(f"http://127.0.0.1:{port}") as client,
        closing(HTTPConnection("127.0.0.1", port)) as connection,
    ):
        for _ in range(moves):
            began = time.thread_time()
            client.move(game_id, "9H")
            own += time.thread_time() - began
            client.undo(game_id)
            began = time.thread_time()
            connection.request("POST", f"/v1/games/{game_id}/actions", body, headers)
            json.loads(connection.getresponse().read())["version"]
            plain += time.thread_time() - began
            client.undo(game_id)
    return own / plain


def _commands_of_a_move(site: Populated, watchers: int) -> int:
    """Those within scripts too, until every watcher has the move."""
    player, redis = site.api.player(), site.target.store.redis
    path = f"/v1/games/{player.start(5)['id']}"
    with ExitStack() as stack:

        def commands_once_all_have(version: int, streams: list[BinaryIO]) -> int:
            if not all(b"id: %d\n" % version in stream for stream in streams):
                raise FailedRunError("A stream ended.")
            return int(redis.info("stats")["total_commands_processed"])

        streams: list[BinaryIO] = []
        for _ in range(watchers):  # one by one, since a caller may have only so many requests waiting
            line = stack.enter_context(socket.create_connection(("127.0.0.1", site.target.port), timeout=60))
            line.sendall(f"GET {path}/events HTTP/1.0\r\n\r\n".encode())
            streams.append(stack.enter_context(line.makefile("rb")))
            commands_once_all_have(0, streams[-1:])
        counts = [commands_once_all_have(0, [])]
        for version, (route, body) in enumerate([("moves", {"card": "9H"}), ("undo", {})] * 3, 1):
            player.post(f"{path}/{route}", body)
            counts.append(commands_once_all_have(version, streams))
    return min(after - before for before, after in zip(counts[::2], counts[1::2], strict=False))
