"""The search with every card known."""

import json
from collections import Counter
from unittest.mock import patch

import click

from benchmarks.harness import report
from benchmarks.harness.report import Goal
from benchmarks.solver.figures import TIME_TITLES, fresh_deals, label, milliseconds, opening, share, timed
from scorpion.rules.variants import RULE_SETS, VARIANTS, Rules
from scorpion.solver import backend
from scorpion.solver.boards import board_of
from scorpion.solver.solution import solve
from scorpion.solver.winnable import DRAW_BUDGET, winnable_deck
from tests.support.oracle import ORACLE

_SAMPLED = (*map(Rules, VARIANTS.values()), Rules(reserve="anytime"), Rules(reserve="open"))


def verdicts(scale: float) -> None:
    report.heading("Verdicts", "Against an outside search that prunes nothing, where it reached a verdict.")
    path = ORACLE / "winnable.jsonl"
    if not path.exists():
        report.paragraph("Skipped: the outside reference data is not beside this checkout.")
        return
    rows = []
    for known in map(json.loads, path.read_text().splitlines()):
        rules = Rules(VARIANTS[known["variant"]], known["reserve"], known["completed_runs"])
        numbers = range(known["first"], round(known["last"] * scale) + 1)
        found = {number: solve(rules, opening(rules, number)) for number in numbers}
        unknown = {number for number in numbers if found[number].verdict == "unknown"}
        for number in set(numbers) - unknown - set(known["undecided"]):
            if (found[number].verdict == "winnable") != (number in known["winnable"]):
                raise click.ClickException(f"Wrong verdict on deal {number} of {label(rules)}.")
        goal = Goal(most=0 if rules == Rules() else len(numbers) // 100)
        rows.append([label(rules), f"{len(numbers):,}", str(len(unknown)), *goal.judge(len(unknown))])
    report.table(["rules", "deals, none wrong", "unknown", "target", "verdict"], rows)


def speed(scale: float) -> None:
    report.heading("Speed", "Scorpion deals from 1 on. Both builds search the same positions.")
    rules = Rules()
    tables = [opening(rules, number) for number in range(1, round(2000 * scale) + 1)]
    mean = sum(solve(rules, table).positions for table in tables) / len(tables)
    rates = []
    for core in (backend.core, backend.interpreted):
        with patch.object(backend, "core", core):
            searches = [core.Search(board_of(rules, table), 2**13) for table in tables[:500]]
        seconds = sum(timed(search.solve, DRAW_BUDGET)[1] for search in searches)
        rates.append(sum(search.positions for search in searches) / seconds)
    ratio = rates[0] / rates[1]
    report.table(
        ["figure", "value", "target", "verdict"],
        [
            [f"positions a deal, mean of {len(tables):,}", f"{mean:.0f}", *Goal(most=500).judge(mean)],
            ["positions a second, compiled", f"{rates[0]:,.0f}", "", ""],
            ["positions a second, interpreted", f"{rates[1]:,.0f}", "", ""],
            ["compiled against interpreted", f"{ratio:.0f}", *Goal(least=25).judge(ratio)],
        ],
    )


def draws(scale: float) -> None:
    count = round(200 * scale)
    report.heading("Winnable deals", f"The time to draw one, shuffles included, over {count} draws.")
    report.table(
        ["rules", *TIME_TITLES],
        (
            [label(rules), *milliseconds([timed(winnable_deck, rules)[1] for _ in range(count)])]
            for rules in _SAMPLED
        ),
    )


def shares(scale: float) -> None:
    report.heading(
        "Winnable shares",
        """Proved winnable, with a 95% interval. A hard win takes more positions than a winnable draw spends,
        so such a deal is never drawn.""",
    )
    report.table(
        ["rules", "deals", "winnable", "unknown", "hard wins", "most plays", "longest, s"],
        (_share_row(rules, fresh_deals(scale * _deals_for(rules))) for rules in RULE_SETS),
    )


def _deals_for(rules: Rules) -> int:
    return 10_000 if rules == Rules(rules.variant) else 1000


def _share_row(rules: Rules, numbers: range) -> list[str]:
    runs = [timed(solve, rules, opening(rules, number)) for number in numbers]
    counts = Counter(found.verdict for found, _ in runs)
    hard = sum(found.verdict == "winnable" and found.positions > DRAW_BUDGET for found, _ in runs)
    return [
        label(rules),
        f"{len(runs):,}",
        share(counts["winnable"], len(runs)),
        str(counts["unknown"]),
        f"{hard} of {counts['winnable']:,}",
        str(max(len(found.plays) for found, _ in runs)),
        f"{max(seconds for _, seconds in runs):.1f}",
    ]
