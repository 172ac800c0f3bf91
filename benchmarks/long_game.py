"""A move near a game's limit of actions."""

from collections.abc import Iterator, Sequence
from itertools import islice

from benchmarks.harness import report
from benchmarks.harness.effort import Effort
from benchmarks.harness.games import RULES, prepare, winning_lines
from benchmarks.harness.loads import Playing, in_turns
from benchmarks.harness.report import Goal, Ratio, ratios
from benchmarks.harness.stack import service
from scorpion.model.referee import MAX_ACTIONS
from scorpion.rules.cards import Cards
from scorpion.rules.legal import legal_moves
from scorpion.rules.play import Move, Play, play
from scorpion.rules.table import lay_out

LEAST_MOVES_LEFT = 20


def run(effort: Effort) -> None:
    report.heading(
        "A long game",
        f"""The same moves from the same tables: in games as they first reach that table, and in games where a
        King has then hopped to and fro until the last of these moves is within one of action {MAX_ACTIONS:,}.
        That makes both the history and the undo line as long as they can be.""",
    )
    young, old = [], []
    with service(effort) as target:
        with target.store.filling():
            for deck, played, hops, coming in islice(_lines_with_a_hop(), effort.size(16, 2)):
                padding = hops * ((MAX_ACTIONS - len(played) - len(coming)) // 2)
                young.append(prepare(target.store, deck, played, coming))
                old.append(prepare(target.store, deck, [*played, *padding], coming))
        ways = {"a game on one connection": False, "each move on any connection": True}
        runs = in_turns(
            effort,
            {
                f"{way}, {age}": Playing(target, games, effort.connections, shared=shared)
                for way, shared in ways.items()
                for age, games in (("new", young), ("long", old))
            },
        )
    report.table_of_runs(runs)
    report.table_of_ratios(
        Ratio(f"CPU: {way}", ratios("cpu", runs[f"{way}, long"], runs[f"{way}, new"]), Goal(most=1.2))
        for way in ways
    )


def _lines_with_a_hop() -> Iterator[tuple[Cards, Sequence[Play], list[Move], Sequence[Play]]]:
    """A deck, the plays up to an idle move, that move there and back, and the rest short of the win."""
    for deck, plays in winning_lines():
        table = lay_out(RULES, deck)
        for at in range(len(plays) - LEAST_MOVES_LEFT):
            if hop := next((move for move in legal_moves(RULES, table) if move.idle), None):
                yield deck, plays[:at], [Move(hop.card, hop.to), Move(hop.card, hop.source)], plays[at:-1]
                break
            table, _ = play(RULES, table, plays[at])
