"""The share of deals that can be won."""

from benchmarks.harness.deals import for_each, fresh_deals, opening
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section, share
from scorpion.rules.variants import RESERVE_RULES, VARIANTS, Rules
from scorpion.solver.solution import Solution, solve
from scorpion.solver.winnable import DRAW_BUDGET


def run(effort: Effort) -> Section:
    many, few, rows = effort.size(10_000, 200), effort.size(2000, 40), []
    for variant in VARIANTS.values():
        by_reserve = [
            for_each(_solve, rules, fresh_deals(many if rules == Rules(variant) else few))
            for rules in (Rules(variant, reserve) for reserve in RESERVE_RULES)
        ]
        searches = [found for its in by_reserve for found in its]
        rows.append(
            [
                f"`{variant.name}`",
                *(share([found.verdict == "winnable" for found in its]) for its in by_reserve),
                str(sum(found.verdict == "unknown" for found in searches)),
                str(sum(found.verdict == "winnable" and found.positions > DRAW_BUDGET for found in searches)),
            ]
        )
    return Section(
        f"""The share of deals proved winnable with every card known: of {many:,} under the default reserve
        rule, and {few:,} under each of the others. The last two columns count deals under all three. A slow
        win takes over {DRAW_BUDGET:,} positions to find, so it is never dealt as a winnable game.""",
        ["variant", *(f"`{reserve}`" for reserve in RESERVE_RULES), "undecided", "slow wins"],
        rows,
    )


def _solve(rules: Rules, number: int) -> Solution:
    return solve(rules, opening(rules, number))
