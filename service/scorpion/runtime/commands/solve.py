"""`scorpion solve`: whether numbered deals can be won."""

import re
from collections import Counter

import click
from tqdm import tqdm

from scorpion.rules.deals import MAX_DEAL_NUMBER, numbered_deck
from scorpion.rules.play import Move
from scorpion.rules.table import lay_out
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, ReserveRule, Rules, RunsRule
from scorpion.solver.solution import SOLUTION_BUDGET, Solution
from scorpion.solver.solution import solve as solve_table

_DEFAULT = Rules()


def _read_deals(context: click.Context, parameter: click.Parameter, text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,40})(?:-([0-9]{1,40}))?", text)
    if match is None:
        raise click.BadParameter("give a deal number such as 5, or a range such as 1-1000.")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise click.BadParameter("a range runs from its lower number to its higher.")
    if first < 1 or last > MAX_DEAL_NUMBER:
        raise click.BadParameter(f"deals are numbered from 1 to {MAX_DEAL_NUMBER}.")
    return range(first, last + 1)


@click.command(context_settings={"show_default": True})
@click.argument("deals", callback=_read_deals)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default=_DEFAULT.variant.name, help="The game.")
@click.option(
    "--reserve", type=click.Choice(RESERVE_RULES), default=_DEFAULT.reserve, help="How the reserve is played."
)
@click.option(
    "--completed-runs",
    type=click.Choice(RUNS_RULES),
    default=_DEFAULT.completed_runs,
    help="What a finished run does.",
)
@click.option(
    "--budget",
    type=click.IntRange(1, 10**12),
    default=SOLUTION_BUDGET,
    help="Positions to search in a deal before calling it unknown.",
)
def solve(deals: range, variant: str, reserve: ReserveRule, completed_runs: RunsRule, budget: int) -> None:
    """Find out whether numbered deals can be won.

    DEALS is one number, such as 5, for a verdict and the winning plays; or a range, such as 1-1000,
    for a verdict on each line and a summary. The summary and the progress bar go to standard error.
    """
    rules = Rules(VARIANTS[variant], reserve, completed_runs)
    total = deals.stop - deals.start  # len() stops at 2**63
    verdicts: Counter[str] = Counter()
    positions = 0
    try:
        with tqdm(total=total, unit="deal", leave=False, disable=total == 1 or None) as bar:
            for number in deals:
                solution = solve_table(rules, lay_out(rules, numbered_deck(number)), budget)
                bar.write(f"{number} {solution.verdict}")
                verdicts[solution.verdict] += 1
                positions += solution.positions
                bar.update()
                if total == 1:
                    _print_plays(solution)
    finally:  # an interrupted range still gets its summary
        if verdicts:
            click.echo(_summary(verdicts, positions), err=True)


def _print_plays(solution: Solution) -> None:
    for play in solution.plays:
        click.echo(f"{play.card} to column {play.to}" if isinstance(play, Move) else "deal the reserve")


def _summary(verdicts: Counter[str], positions: int) -> str:
    total = verdicts.total()
    shares = ", ".join(
        f"{verdicts[verdict]:,} {verdict} ({verdicts[verdict] / total:.1%})"
        for verdict in ("winnable", "unwinnable", "unknown")
    )
    noun = "deal" if total == 1 else "deals"
    return f"{total:,} {noun}: {shares}; {positions / total:,.0f} positions a deal"
