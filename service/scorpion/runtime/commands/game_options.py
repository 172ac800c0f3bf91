"""What `scorpion solve` and `scorpion bot` have in common: options that are read as the API reads them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import click

from scorpion.rules.typed import Misread, read_choice, read_rules
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, Rules

F = TypeVar("F", bound=Callable[..., Any])


class TypedChoice(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return read_choice(value, self.choices)
        except Misread as error:
            self.fail(str(error), param, ctx)


def rules_options(command: F) -> F:
    """Each is None unless it is given, so that a position or a tournament can bring its own rules."""

    def option(flag: str, names: Collection[str], default: str, about: str) -> Callable[[F], F]:
        return click.option(flag, type=TypedChoice(names), help=f"{about}  [default: {default}]")

    usual = Rules()
    command = option("--completed-runs", RUNS_RULES, usual.completed_runs, "What a whole run does.")(command)
    command = option("--reserve", RESERVE_RULES, usual.reserve, "How the reserve is played.")(command)
    return option("--variant", VARIANTS, usual.variant.name, "The game.")(command)


def rules_from(names: Mapping[str, str | None]) -> Rules:
    """From what `rules_options` gave."""
    usual = Rules()
    return read_rules(
        names["variant"] or usual.variant.name,
        names["reserve"] or usual.reserve,
        names["completed_runs"] or usual.completed_runs,
    )
