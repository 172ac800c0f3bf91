"""What `scorpion solve` and `scorpion bot` have in common: options that are read as the API reads them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from scorpion.rules.typed import Misread, read_choice, read_rules
from scorpion.rules.variants import Rules
from scorpion.sim._text import DEFAULT_RULES, RULE_NAMES

F = TypeVar("F", bound=Callable[..., Any])

_ABOUT = {
    "variant": "The game.",
    "reserve": "How the reserve is played.",
    "completed_runs": "What a whole run does.",
}


class TypedChoice(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return read_choice(value, self.choices)
        except Misread as error:
            self.fail(str(error), param, ctx)


def rules_options(command: F) -> F:
    """Each is None unless it is given, so that a position or a tournament can bring its own rules."""
    for rule, text in reversed(_ABOUT.items()):
        flag, names = "--" + rule.replace("_", "-"), TypedChoice(RULE_NAMES[rule])
        command = click.option(flag, type=names, help=f"{text}  [default: {DEFAULT_RULES[rule]}]")(command)
    return command


def rules_from(names: Mapping[str, str | None]) -> Rules:
    """From what `rules_options` gave."""
    return read_rules(**{rule: names[rule] or usual for rule, usual in DEFAULT_RULES.items()})
