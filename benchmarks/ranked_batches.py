"""Whole ranked games, in the batches that a bot may send, against move by move."""

from collections.abc import Callable, Sequence
from itertools import islice
from statistics import mean, median

from benchmarks.harness import report
from benchmarks.harness.callers import Post, send_all
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import RULES, WinningLine, as_json, prepare, winning_lines
from benchmarks.harness.report import Goal, Ratio
from benchmarks.harness.stack import Target, service
from benchmarks.harness.wrk import FailedRunError
from scorpion.rules.play import Move, Play, steps_of
from scorpion.rules.table import lay_out

Request = tuple[str, object]  # a route under the game, and its body


def run(effort: Effort) -> None:
    lines = list(islice(winning_lines(), effort.size(40, 10)))
    report.heading(
        "Ranked games in batches",
        f"""Each round wins {len(lines)} ranked games both ways, one request at a time. A batch ends at each
        new card. The CPU is the server's and Redis's. A game whose shuffle is known cannot be started through
        the API, so its player starts a random one instead, and that is counted.""",
    )
    ways = {"move by move": _move_by_move, "in batches": _in_batches}
    costs: dict[str, list[float]] = {name: [] for name in ways}
    with service(effort) as target:
        for way in ways.values():
            _cpu_a_game(target, lines[:5], way)  # a warm-up
        for number in range(effort.rounds):
            for name in reversed(ways) if number % 2 else ways:
                costs[name].append(_cpu_a_game(target, lines, ways[name]))
    report.table(
        ["played", "requests a game", "CPU a game, ms"],
        (
            [name, f"{1 + mean(len(way(line)) for line in lines):.1f}", f"{1000 * median(costs[name]):.1f}"]
            for name, way in ways.items()
        ),
    )
    shares = [batched / single for single, batched in zip(*costs.values(), strict=True)]
    report.table_of_ratios([Ratio("CPU a won game", shares, Goal(most=0.5))])


def _cpu_a_game(
    target: Target, lines: Sequence[WinningLine], way: Callable[[WinningLine], list[Request]]
) -> float:
    posts = []
    with target.store.filling():
        for line in lines:
            player, game_id, _ = prepare(target.store, line.deck, (), ())
            posts.append(Post("/v1/games", player.token))
            posts += [Post(f"/v1/games/{game_id}/{route}", player.token, body) for route, body in way(line)]
    before = sum(target.cpu_seconds())
    replies = send_all(target, posts, 1)
    spent = sum(target.cpu_seconds()) - before
    if (wins := sum(reply["status"] == "won" and reply["ranked"] for reply in replies)) != len(lines):
        raise FailedRunError(f"{wins} of {len(lines)} ranked games were won")
    return spent / len(lines)


def _move_by_move(line: WinningLine) -> list[Request]:
    return [("moves" if isinstance(play, Move) else "deal", as_json(play)) for play in line.plays]


def _in_batches(line: WinningLine) -> list[Request]:
    batches: list[list[Play]] = [[]]
    for step in steps_of(RULES, lay_out(RULES, line.deck), line.plays):
        batches[-1].append(step.play)
        if step.flipped or step.card is None:
            batches.append([])
    return [("actions", {"actions": list(map(as_json, batch))}) for batch in batches if batch]
