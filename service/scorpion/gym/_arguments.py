"""Checks on what a caller passes to either environment."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from scorpion.rules.deals import DIFFICULTIES, MAX_DEAL_NUMBER
from scorpion.sim._checks import whole_number

MOST_DEALS = 1_000_000  # a vector lays them all out beforehand


def check_choice(name: str, given: object, choices: Collection[object]) -> None:
    if given not in list(choices):
        raise ValueError(f"{name} is one of {', '.join(map(repr, choices))}; not {given!r}.")


def chosen_deal(options: dict[str, Any]) -> int | None:
    """The numbered deal that the options of a reset ask for, if any."""
    for name in options:
        check_choice("An option", name, ("deal",))
    number = options.get("deal")
    return None if number is None else whole_number("deal", number, most=MAX_DEAL_NUMBER)


def listed_deals(deals: Any, difficulty: object) -> tuple[int, ...]:
    """The numbers that `deals` lists, or none if it names a kind of shuffle."""
    check_choice("difficulty", difficulty, (None, *DIFFICULTIES))
    is_kind = isinstance(deals, str) and deals in ("random", "winnable")
    if not is_kind and (isinstance(deals, str | bytes) or not isinstance(deals, Sequence | np.ndarray)):
        raise ValueError(f"deals is one of 'random', 'winnable', or a list of numbers; not {deals!r}.")
    if difficulty is not None and not (is_kind and deals == "winnable"):
        raise ValueError("difficulty needs deals='winnable'. For a list, give it to `sim.winnable_deals`.")
    if is_kind:
        return ()
    if not 1 <= len(deals[: MOST_DEALS + 1]) <= MOST_DEALS:
        raise ValueError(f"deals lists from 1 to {MOST_DEALS:,} numbers.")
    return tuple(whole_number("Each of deals", number, most=MAX_DEAL_NUMBER) for number in deals)
