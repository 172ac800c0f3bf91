"""A position as text: its columns, and the lines that name its reserve, its cleared runs and its rules."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from operator import le
from typing import Literal, NamedTuple

from scorpion.rules.cards import RUNS, Cards
from scorpion.rules.table import Table, lay_out
from scorpion.rules.typed import read_choice, read_deck, read_rules, split_cards
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, Rules
from scorpion.rules.view import UNSEEN
from scorpion.sim._checks import check_cards, check_layout
from scorpion.sim._columns import (
    BRACKET,
    Cell,
    Line,
    cells_in,
    columns_in_lines,
    columns_in_rows,
    first_heading,
    on_line,
    words_in,
)
from scorpion.sim._errors import InvalidPosition, fault
from scorpion.words.cards import SUIT_NAMES

MOST_CHARACTERS = 20_000

RULE_NAMES = {"variant": tuple(VARIANTS), "reserve": RESERVE_RULES, "completed_runs": RUNS_RULES}
DEFAULT_RULES = {"variant": "scorpion", "reserve": "when_stuck", "completed_runs": "stay"}

_NAMED_LINE = re.compile(r"(reserve|stock|completed|rules|moves|idle moves|score)\b *[:=]?(.*)", re.I)
_COMMENT = re.compile(r"(?<!\S)#(?!#).*")  # "##" is the API's face-down card
_TABLE_TITLE = re.compile(r"([\w ]+): (?:playing|stuck|won|lost)\. Score .*")


class Typed(NamedTuple):
    rules: Rules
    table: Table
    first_column: int  # 1 if the text numbers its columns from 1, else 0
    lines_are: Literal["column", "row"] | None = None  # where the reader had to choose


def write_position(rules: Rules, table: Table) -> str:
    lines = [
        _written(column, hidden) or "-" for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    face_down = 0 if rules.reserve == "open" else len(table.reserve)
    lines.append(f"Reserve: {_written(table.reserve, face_down) or '-'}")
    return "\n".join([*lines, *closing_lines(rules, table.cleared)])


def closing_lines(rules: Rules, cleared: str) -> Iterator[str]:
    """What the cards on the table do not show."""
    if cleared:
        yield f"Completed: {' '.join(cleared)}"
    if rules != Rules():
        yield f"Rules: {rules.variant.name}, {rules.reserve}, {rules.completed_runs}"


def _written(cards: Cards, hidden: int) -> str:
    return " ".join([f"[{' '.join(cards[:hidden])}]"] * bool(hidden) + list(cards[hidden:]))


def read_position(
    text: str, variant: str | None, reserve: str | None, completed_runs: str | None, rows: bool = False
) -> Typed:
    """A rule that is None is the one that the text names or shows, or else the default."""
    if len(text) > MOST_CHARACTERS:
        raise InvalidPosition(f"A position takes at most {MOST_CHARACTERS:,} characters.")
    given = zip(RULE_NAMES, (variant, reserve, completed_runs), strict=True)
    chosen: dict[str, str] = {
        rule: read_choice(name, RULE_NAMES[rule]) for rule, name in given if name is not None
    }
    named, rest = _sort_lines(text)
    for rule, name in _rules_named(named["rules"]) if "rules" in named else ():
        if chosen.setdefault(rule, name) != name:
            raise fault(named["rules"].number, f"This is a position of {name}, not of {chosen[rule]}.")

    if deck := _deck_in(rest, named):
        rules = read_rules(**DEFAULT_RULES | chosen)
        return Typed(rules, lay_out(rules, deck), 0)

    if not any(line.text for line in rest):
        how = "row, the deepest cards" if rows else "column, deepest card"
        raise InvalidPosition(f"There is no position here. Write a line for each {how} first.")
    if rows or any(first_heading(line) is not None for line in rest):
        return _checked(*columns_in_rows(rest), named, chosen, is_table=not rows)

    def read(lines_are: Literal["column", "row"]) -> Typed:
        found = columns_in_rows(rest) if lines_are == "row" else columns_in_lines(rest, chosen.get("variant"))
        return _checked(*found, named, chosen)._replace(lines_are=lines_are)

    for lines_are in ("column", "row"):
        with suppress(InvalidPosition):
            typed = read(lines_are)
            # Face-down cards never move, so no column has more than it is dealt.
            if all(map(le, typed.table.hidden, typed.rules.variant.face_down)):
                return typed
    return read("column")


def _checked(
    columns: list[list[Cell]],
    first: int,
    named: dict[str, Line],
    chosen: dict[str, str],
    is_table: bool = False,
) -> Typed:
    """`is_table` is for the API's table, which shows a reserve's cards only if it is open."""
    stock = _reserve(named["reserve"]) if "reserve" in named else []
    cleared = _cleared(named["completed"], columns) if "completed" in named else ""
    hidden = tuple(sum(cell.face_down for cell in column) for column in columns)
    table = Table(tuple(map(_cards, columns)), hidden, _cards(stock), cleared)

    # The oldest that fits, so that a new variant never changes what a text means.
    variant = min(VARIANTS.values(), key=lambda it: (it.columns != len(columns), it.number))
    shown_rules = {"variant": variant.name}
    if cleared:
        shown_rules["completed_runs"] = "clear"
    if is_table and stock and UNSEEN not in table.reserve:
        shown_rules["reserve"] = "open"
    elif "moves" in named and "reserve" in named and "can deal" in named["reserve"].text:
        shown_rules["reserve"] = "anytime"
    rules = read_rules(**DEFAULT_RULES | shown_rules | chosen)

    check_layout(rules, table, columns, stock)
    if cleared and rules.completed_runs == "stay":
        raise fault(named["completed"].number, "Completed runs stay under these rules: put each in a column.")
    check_cards(table, [*chain(*columns), *stock], "reserve" in named)
    return Typed(rules, table, first)


def _cards(cells: list[Cell]) -> Cards:
    return tuple(cell.card for cell in cells)


def _sort_lines(text: str) -> tuple[dict[str, Line], list[Line]]:
    """The lines that begin with a name, such as "Reserve:", by name; and the others, blank ones included."""
    named: dict[str, Line] = {}
    rest = []
    for number, written in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        line = "".join(char for char in written if unicodedata.category(char) != "Cf")
        if _COMMENT.match(line.lstrip()):
            continue
        line = _COMMENT.sub("", line)
        if title := _TABLE_TITLE.fullmatch(line.strip()):
            line = f"Rules: {title[1]}"
        if match := _NAMED_LINE.fullmatch(line.strip()):
            name = match[1].lower().replace("stock", "reserve")
            if name in named:
                raise fault(number, f"Line {named[name].number} has already given the {name}.")
            named[name] = Line(number, match[2].strip())
        else:
            rest.append(Line(number, line.rstrip()))
    return named, rest


def _rules_named(line: Line) -> Iterator[tuple[str, str]]:
    rule_of: dict[str, str] = {name: rule for rule, names in RULE_NAMES.items() for name in names}
    for word in re.split("[,;]", line.text):
        with on_line(line.number):
            name = read_choice(word.strip(), rule_of)
        yield rule_of[name], name


def _deck_in(lines: list[Line], named: dict[str, Line]) -> Cards | None:
    """One line alone, longer than a run, is a deck in dealing order."""
    written = [line for line in lines if line.text]
    if len(written) != 1 or "reserve" in named or len(split_cards(written[0].text)) <= 13:
        return None
    with on_line(written[0].number):
        return read_deck(written[0].text)


def _reserve(line: Line) -> list[Cell]:
    """Its cards, or how many there are. The rules, and not brackets, say whether they are face down."""
    text = line.text.replace("(you can deal)", "").strip(" \t,;")
    if count := re.fullmatch(r"([0-9])(?: cards?)?", text):
        text = "?? " * int(count[1])
    return cells_in(Line(line.number, BRACKET.sub(" ", text)))


def _cleared(line: Line, columns: list[list[Cell]]) -> str:
    """The API lists the whole runs that are still on the table too."""
    suits = {spelled: suit for suit, name in SUIT_NAMES.items() for spelled in (suit.lower(), name)}
    suits |= dict(zip("♣♦♥♠", "CDHS", strict=True))
    with on_line(line.number):
        listed = dict.fromkeys(
            suits[read_choice(word.rstrip("\ufe0f"), suits)] for word in words_in(line.text)
        )
    on_table = " ".join(" ".join(it.card for it in column if not it.face_down) + " /" for column in columns)
    return "".join(suit for suit in listed if " ".join(RUNS[suit]) not in on_table)
