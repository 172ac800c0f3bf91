"""A move's p99 with thousands of idle event streams open."""

import resource
import socket
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import Prepared, copy_game, new_games
from benchmarks.harness.loads import Playing
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import Target, service
from benchmarks.harness.wrk import FailedRunError, request
from scorpion.runtime.settings import Settings


def run(effort: Effort) -> None:
    count, rounds = effort.size(5000, 100), max(effort.rounds // 2, 1)
    heartbeat = effort.size(round(Settings().heartbeat_seconds), 1)
    report.heading(
        "Idle streams",
        f"""{count:,} streams, each on a game of its own. A turn with them lasts {heartbeat} s, so that every
        stream has its heartbeat within it, which is checked. The turn without them comes just before, in each
        of {rounds} rounds. A full server's p99 is mostly waiting in line, so one connection is the harder
        test.""",
    )
    _allow_files(count + 1000)
    runs = defaultdict(list)
    with service(effort, heartbeat_seconds=heartbeat) as target:
        games = new_games(target.store, effort.size(128, 32))
        loads = {
            "1 connection": Playing(target, games, 1),
            f"{effort.connections} connections": Playing(target, games, effort.connections),
        }
        for load in loads.values():
            load(1)
        for _ in range(rounds):
            for name, load in loads.items():
                runs[f"{name}, without"].append(load(2 * effort.seconds))
            with _open_streams(target, games, count) as streams:
                time.sleep(heartbeat / 2)  # no heartbeat comes sooner
                for name, load in loads.items():
                    _read_all(streams)
                    runs[f"{name}, with streams"].append(load(heartbeat))
                    _check_heartbeats(streams)
    report.table_of_runs(dict(sorted(runs.items())))
    report.table_of_ratios(
        Ratio(
            f"p99: {name}",
            ratios("p99", runs[f"{name}, with streams"], runs[f"{name}, without"]),
            Goal(most=1.5),
        )
        for name in loads
    )


def _allow_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))
    except ValueError:
        raise FailedRunError(f"it needs {count:,} open files, and the limit is {hard:,}") from None


@contextmanager
def _open_streams(target: Target, games: Sequence[Prepared], count: int) -> Iterator[list[socket.socket]]:
    store, streams = target.store, []
    with store.filling():
        watched = [(game.player, *copy_game(store, game, 1)) for game in islice(cycle(games), count)]
    with ExitStack() as stack:
        for player, game_id in watched:
            streams.append(stack.enter_context(socket.create_connection(("127.0.0.1", target.port), 60)))
            streams[-1].sendall(request("GET", f"/v1/games/{game_id}/events", player.token).encode())
            if not (reply := streams[-1].recv(4096)).startswith(b"HTTP/1.1 200"):
                raise FailedRunError(f"a stream was refused: {reply!r}")
        yield streams
        # A closed socket is noticed only at a later heartbeat, but a deleted game ends its stream now.
        with store.filling():
            for player, game_id in watched:
                store.services.store.games.delete(game_id, player.id)
        for stream in streams:
            stream.settimeout(60)
            while (data := stream.recv(4096)) and not data.endswith(b"0\r\n\r\n"):
                pass


def _read_all(streams: Sequence[socket.socket]) -> None:
    for stream in streams:
        stream.setblocking(False)
        with suppress(BlockingIOError):
            stream.recv(65536)


def _check_heartbeats(streams: Sequence[socket.socket]) -> None:
    deadline = time.monotonic() + 5  # a busy server's heartbeats are a little late
    for stream in streams:
        stream.settimeout(max(deadline - time.monotonic(), 0.001))
        with suppress(TimeoutError):
            if b"heartbeat" in stream.recv(65536):
                continue
        raise FailedRunError("a stream ended, or had no heartbeat")
