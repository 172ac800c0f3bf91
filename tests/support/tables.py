"""Positions drawn as text."""

from scorpion.rules.cards import RUNS
from scorpion.rules.table import Table
from scorpion.rules.variants import VARIANTS, Rules


def rules_of(variant="scorpion", reserve="when_stuck", completed_runs="stay"):
    return Rules(VARIANTS[variant], reserve, completed_runs)


def rules_id(rules):
    return f"{rules.variant.name}-{rules.reserve}-{rules.completed_runs}"


def cards(text):
    """ "KH-9H 2C" is the King down to the 9 of hearts, then the 2 of clubs."""
    found = []
    for word in text.split():
        first, _, last = word.partition("-")
        run = RUNS[first[1]]
        found += run[run.index(first) : run.index(last or first) + 1]
    return tuple(found)


def table(*columns, reserve="", cleared="", width=7):
    """Each column is "face down | face up", deepest card first."""
    parts = [text.rpartition("|") for text in (*columns, *[""] * (width - len(columns)))]
    return Table(
        tuple(cards(down) + cards(up) for down, _, up in parts),
        tuple(len(cards(down)) for down, _, _ in parts),
        cards(reserve),
        cleared,
    )
