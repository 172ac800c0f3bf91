"""What an analysis costs, and how well it tells the hints from other play."""

from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from statistics import median
from typing import Any

from benchmarks.harness.callers import Call, timed_send
from benchmarks.harness.deals import winnable_deals
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import new_player
from benchmarks.harness.report import Section
from benchmarks.harness.stack import ROOT, Target, service
from scorpion.arena.strategies import find_strategies
from scorpion.client import Analysis, Client
from scorpion.rules.variants import Rules

STRATEGIES = ("hints", "examples/sampling_bot.py:choose", "examples/bot.py:choose", "greedy", "random")
FEWEST_DECISIONS, SUSPECT_SHARE = 10, 0.9  # as the example portal has them


def run(effort: Effort) -> Section:
    deals, games = list(winnable_deals(Rules(), effort.size(100, 3))), effort.size(40, 2)
    with service(replace(effort, workers=1)) as target, Client(f"http://127.0.0.1:{target.port}") as client:
        hinted, analysed = zip(*(_times(target) for _ in range(games)), strict=True)
        rows = [_row(name, _analyses(client, name, deals)) for name in STRATEGIES]
        slowing = {count: _slowing_of_a_hint(target, count) for count in (4, 32)[: effort.size(2, 1)]}
    ratio = sum(analysed) / sum(hinted)
    slowed = " and ".join(f"{times:.1f} times as long beside {count}" for count, times in slowing.items())
    return Section(
        f"""On {games} winnable games that the hints won, an analysis takes a median of
        {1e3 * median(analysed):.0f} ms. In all that is {ratio:.2f} of the time of asking for each hint over
        loopback. On one worker, a hint takes {slowed} analyses of
        300 hard plays. Below,
        each strategy plays the same {len(deals)}
        winnable deals. A game is flagged if it has {FEWEST_DECISIONS} decisions or more, and
        {SUSPECT_SHARE:.0%} of them match. No people were measured.""",
        ["strategy", "decisions", "matched", "games won", "matched in those", "games flagged"],
        rows,
    )


def _times(target: Target) -> tuple[float, float]:
    """The seconds of all the hints of a game that they win, and of its analysis."""
    with closing(HTTPConnection("127.0.0.1", target.port, timeout=120)) as connection:
        while True:
            start = Call("/v1/games", body={"deal": {"kind": "winnable"}, "on_stuck": "end"})
            game, hinting = timed_send(connection, start)[0], 0.0
            path = f"/v1/games/{game['id']}"
            while not game["end_reason"]:
                hint, seconds = timed_send(connection, Call(f"{path}/hint"))
                game, _ = timed_send(connection, Call(f"{path}/actions", body={"actions": [hint["action"]]}))
                hinting += seconds
            if game["status"] == "won":
                return hinting, timed_send(connection, Call(f"{path}/analysis", method="GET"))[1]


def _slowing_of_a_hint(target: Target, analyses: int) -> float:
    """By the mean, so that a few long waits show."""

    def connect() -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", target.port, timeout=120))

    with connect() as connection, ExitStack() as callers:

        def post(path: str, body: object = None) -> Any:
            return timed_send(connection, Call(path, body=body))[0]

        deal = {"kind": "numbered", "number": 14}
        hard = post("/v1/games", {"variant": "scorpion_ii", "reserve": "anytime", "deal": deal})
        path = f"/v1/games/{hard['id']}"
        for _ in range(3):
            post(f"{path}/actions", {"actions": [hard["legal_moves"][0], {"type": "undo"}] * 100})
        post(f"{path}/resign")
        games = [post("/v1/games", {"deal": {"kind": "numbered", "number": it}}) for it in range(1, 201)]
        hints = [Call(f"/v1/games/{game['id']}/hint") for game in games]
        alone = sum(timed_send(connection, hint)[1] for hint in hints)
        for _ in range(analyses):
            headers = {"Authorization": f"Bearer {new_player(target.store.services).token}"}
            callers.enter_context(connect()).request("GET", f"{path}/analysis", headers=headers)
        return sum(timed_send(connection, hint)[1] for hint in hints) / alone


def _analyses(client: Client, name: str, deals: list[int]) -> list[tuple[bool, Analysis]]:
    name = str(ROOT / name) if ":" in name else name
    strategy = find_strategies([name], lambda game: client.hint(game).action)[name]
    games = (client.play(client.start_game(deal=number), strategy) for number in deals)
    return [(game.won, client.analysis(game)) for game in games]


def _row(name: str, games: list[tuple[bool, Analysis]]) -> list[str]:
    def matched(analyses: list[Analysis]) -> str:
        decisions = sum(it.decisions for it in analyses)
        return f"{sum(it.matched for it in analyses) / decisions:.0%}" if decisions else ""

    every, won = [it for _, it in games], [it for is_won, it in games if is_won]
    flagged = sum(
        it.decisions >= FEWEST_DECISIONS and it.matched >= SUSPECT_SHARE * it.decisions for it in every
    )
    decisions = f"{sum(it.decisions for it in every):,}"
    return [f"`{name}`", decisions, matched(every), str(len(won)), matched(won), str(flagged)]
