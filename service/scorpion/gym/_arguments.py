"""Checks on what a caller passes to either environment."""

from collections.abc import Collection
from numbers import Integral
from typing import Any

from scorpion.rules.cards import Cards
from scorpion.rules.deals import MAX_DEAL_NUMBER, numbered_deck


def check_choice(name: str, given: object, choices: Collection[object]) -> None:
    if given not in list(choices):
        raise ValueError(f"{name} is one of {', '.join(map(repr, choices))}; not {given!r}.")


def check_count(name: str, given: Any) -> None:
    if not _is_whole(given) or given < 1:
        raise ValueError(f"{name} is a whole number from 1, not {given!r}.")


def chosen_deck(options: dict[str, Any]) -> Cards | None:
    """The numbered deal that the options of a reset ask for, if any."""
    for name in options:
        check_choice("An option", name, ("deal",))
    number = options.get("deal")
    if number is None:
        return None
    if not _is_whole(number) or not 1 <= int(number) <= MAX_DEAL_NUMBER:
        raise ValueError(f"deal is a whole number from 1 to {MAX_DEAL_NUMBER}, not {number!r}.")
    return numbered_deck(int(number))


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
