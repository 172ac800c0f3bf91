"""The search with every card known."""

import json
from statistics import mean
from unittest.mock import patch

import click

from benchmarks.harness import report
from benchmarks.harness.report import Goal
from benchmarks.solver.figures import fresh_deals, label, opening, share, timed
from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.variants import RESERVE_RULES, RULE_SETS, VARIANTS, Rules, Variant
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
    positions = mean(solve(rules, table).positions for table in tables)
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
            [
                f"positions a deal, mean of {len(tables):,}",
                f"{positions:.0f}",
                *Goal(most=500).judge(positions),
            ],
            ["positions a second, compiled", f"{rates[0]:,.0f}", "", ""],
            ["positions a second, interpreted", f"{rates[1]:,.0f}", "", ""],
            ["compiled against interpreted", f"{ratio:.0f}", *Goal(least=25).judge(ratio)],
        ],
    )


def draws(scale: float) -> None:
    count = round(200 * scale)
    report.heading(
        "Winnable deals", f"The mean time to draw one in ms, shuffles included, over {count} draws."
    )
    rows = []
    for rules in _SAMPLED:
        times = [
            [timed(winnable_deck, rules, level)[1] for _ in range(count)] for level in (None, *DIFFICULTIES)
        ]
        figures = [*map(mean, times), max(map(max, times))]
        rows.append([label(rules), *(f"{1000 * figure:.1f}" for figure in figures)])
    report.table(["rules", "any level", *DIFFICULTIES, "longest"], rows)


def shares(scale: float) -> None:
    report.heading(
        "Winnable shares",
        """Proved winnable, by the reserve's rule, with a 95% interval. `clear` gives the most points that
        clearing runs adds on the same deals. The other columns cover all of a variant's searches. A slow win
        takes more positions than a winnable draw spends, so such a deal is never drawn.""",
    )
    report.table(
        ["variant", *RESERVE_RULES, "clear", "unknown", "slow wins", "most plays", "longest, s"],
        (_share_row(variant, scale) for variant in VARIANTS.values()),
    )


def _share_row(variant: Variant, scale: float) -> list[str]:
    runs = {
        rules: [
            timed(solve, rules, opening(rules, number))
            for number in fresh_deals(scale * (10_000 if rules == Rules(variant) else 1000))
        ]
        for rules in RULE_SETS
        if rules.variant == variant
    }
    wins = {rules: [found.verdict == "winnable" for found, _ in its] for rules, its in runs.items()}
    staying = [wins[Rules(variant, reserve)] for reserve in RESERVE_RULES]
    clearing = [wins[Rules(variant, reserve, "clear")] for reserve in RESERVE_RULES]
    gain = max(mean(clear) - mean(stay[: len(clear)]) for stay, clear in zip(staying, clearing, strict=True))
    searches = [run for its in runs.values() for run in its]
    solved = [found for found, _ in searches if found.verdict == "winnable"]
    return [
        f"`{variant.name}`",
        *(share(sum(its), len(its)) for its in staying),
        f"{100 * gain:+.1f}",
        f"{sum(found.verdict == 'unknown' for found, _ in searches)} of {len(searches):,}",
        f"{sum(found.positions > DRAW_BUDGET for found in solved)} of {len(solved):,}",
        str(max(len(found.plays) for found in solved)),
        f"{max(seconds for _, seconds in searches):.1f}",
    ]
