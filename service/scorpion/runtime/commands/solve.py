"""`scorpion solve`: whether numbered deals, or a position, can be won."""

import json
import os
import sys
from collections import Counter

import click
from tqdm import tqdm

from scorpion.rules.deals import numbered_deck
from scorpion.rules.play import Move, Play
from scorpion.rules.table import lay_out
from scorpion.rules.typed import DASH, Misread, read_deal_number, shown
from scorpion.rules.variants import Rules
from scorpion.rules.view import unseen_cards
from scorpion.runtime.commands.game_options import rules_from, rules_options
from scorpion.sim import InvalidPosition
from scorpion.sim._text import MOST_CHARACTERS, Typed, read_position
from scorpion.solver.hints import hint
from scorpion.solver.solution import SOLUTION_BUDGET, solve as solve_table
from scorpion.words.sentences import say

_BYTES_A_CHARACTER = 4  # at most


@click.command(context_settings={"show_default": True})
@click.argument("what", metavar="[DEALS | FILE]", required=False)
@rules_options
@click.option(
    "--rows", is_flag=True, help="The position is typed as it looks on a screen: a line for each row."
)
@click.option(
    "--budget",
    type=click.IntRange(1, 10**12),
    default=SOLUTION_BUDGET,
    help="Positions to search in a deal before calling it unknown.",
)
def solve(what: str | None, rows: bool, budget: int, **rule_names: str | None) -> None:
    """Find out whether numbered deals, or a position, can be won.

    DEALS is one number, such as 5, for a verdict and the winning plays; or a range, such as 1-1000,
    for a verdict on each line and a summary. The summary and the progress bar go to standard error.

    FILE, or else standard input, holds a position: a line for each column, deepest card first, with ?? for
    an unknown card, brackets round the face-down ones and - for an empty column; then the reserve.

    \b
      [?? ?? ??] 7D 10H KS 2C
      ...
      Reserve: ?? ?? ??

    With every card known it gets a verdict and the winning plays, and otherwise a hint and the chance.
    The API's text table, and a deck on one line, are read too.
    """
    if what is None and sys.stdin.isatty():
        raise click.UsageError("Give a deal number such as 5, a range such as 1-1000, or a position's file.")
    if what is not None and (deals := _deals_in(what)):
        if rows:
            raise click.UsageError("--rows is for a position's file, not for numbered deals.")
        _solve_deals(deals, rules_from(rule_names), budget)
        return
    try:
        position = read_position(_text_in(what or "-"), **rule_names, rows=rows)
    except InvalidPosition as error:
        raise click.ClickException(str(error)) from None
    _solve_position(position, budget)


def _deals_in(text: str) -> range | None:
    """None if it names a file. A number is a deal's even where a file has that name."""
    # One dash makes a range, and more group one number's digits.
    ends = DASH.split(text) if len(DASH.findall(text)) == 1 else [text]
    try:
        first, last = read_deal_number(ends[0]), read_deal_number(ends[-1])
    except Misread as error:
        if text == "-" or os.path.exists(text):
            return None
        if error.sentence.code != "not_a_deal_number":
            raise click.UsageError(str(error)) from None
        raise click.UsageError(
            f"There is no file {shown(text)}. Give a position's file, a deal number such as 5, "
            "or a range such as 1-1000."
        ) from None
    if first > last:
        raise click.UsageError("A range runs from its lower number to its higher.")
    return range(first, last + 1)


def _text_in(path: str) -> str:
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(_BYTES_A_CHARACTER * (MOST_CHARACTERS + 2))
    except OSError as error:
        raise click.ClickException(f"{path} cannot be read: {error.strerror}.") from None
    # UTF-8, or the UTF-16 that PowerShell's > writes. A byte that is neither is refused on its line.
    return data.decode(json.detect_encoding(data), "replace")


def _solve_position(position: Typed, budget: int) -> None:
    rules, table, first_column, lines_are = position
    if unseen_cards(table):
        advice = hint(rules, table)
        reason = advice.reason
        if "column" in reason.args:
            reason = say(reason.code, **reason.args | {"column": reason.args["column"] + first_column})
        if advice.play is None:
            click.echo(f"No hint: {reason}.")
        else:
            click.echo(f"Hint: {_in_words(advice.play, first_column)}. This {reason}.")
        click.echo(f"Chance of winning: {advice.win_chance:.1%}")
    else:
        solution = solve_table(rules, table, budget)
        click.echo("\n".join([solution.verdict, *(_in_words(play, first_column) for play in solution.plays)]))
    click.echo(
        f"Played as {rules.variant.name}, {rules.reserve}, {rules.completed_runs}. "
        f"Columns are numbered from {first_column}.",
        err=True,
    )
    if lines_are:
        click.echo(f"Read with a line for each {lines_are}. With --rows, lines are always rows.", err=True)


def _solve_deals(deals: range, rules: Rules, budget: int) -> None:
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
                for play in solution.plays if total == 1 else ():
                    click.echo(_in_words(play))
    finally:  # an interrupted range still gets its summary
        if verdicts:
            click.echo(_summary(verdicts, positions), err=True)


def _in_words(play: Play, first_column: int = 0) -> str:
    if isinstance(play, Move) and play.to is not None:
        return f"{play.card} to column {play.to + first_column}"
    return "deal the reserve"


def _summary(verdicts: Counter[str], positions: int) -> str:
    total = verdicts.total()
    shares = ", ".join(
        f"{verdicts[verdict]:,} {verdict} ({verdicts[verdict] / total:.1%})"
        for verdict in ("winnable", "unwinnable", "unknown")
    )
    noun = "deal" if total == 1 else "deals"
    return f"{total:,} {noun}: {shares}; {positions / total:,.0f} positions a deal"
