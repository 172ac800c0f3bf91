"""The columns of a typed position: from a line for each column, or a line for each row."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorpion.rules.cards import Card
from scorpion.rules.typed import Misread, read_card, shown, split_cards
from scorpion.rules.variants import VARIANTS
from scorpion.rules.view import UNSEEN
from scorpion.sim._errors import fault

_COLUMN_NUMBER = re.compile(r"(?:col(?:umn)?\.? *)?([0-9]{1,2}) *[:.)]", re.I)
_ROW_NUMBER = re.compile(r"^ *(?:row *)?[0-9]{1,2} *[:.)]", re.I)
_EMPTY = re.compile(r"[-\u2010-\u2015]*|[\[(]? *(?:empty|none|dealt)? *[\])]?", re.I)
_UNKNOWN = re.compile(r"\?\??|##|xx?", re.I)
BRACKET = re.compile(r"[][()<>]")
_GAP = re.compile(r"[-\u2010-\u2015._]+|empty", re.I)
_BETWEEN_CELLS = re.compile(r"[\t,;|]")


class Line(NamedTuple):
    number: int
    text: str


class Cell(NamedTuple):
    card: Card  # empty for a gap in a row
    face_down: bool
    line: int
    start: int  # in its line


def cells_in(line: Line, *, is_row: bool = False) -> list[Cell]:
    """An unknown card is face down with or without its brackets."""
    cells, end, bracketed = [], 0, False
    for word in _words(line.text) if is_row else words_in(line.text):
        start = line.text.find(word[0], end)
        end = start + len(word)
        if BRACKET.fullmatch(word):
            if bracketed == (word in "[(<") and not is_row:
                raise fault(line.number, f"The bracket {word} has no partner.")
            bracketed = word in "[(<"
        elif is_row and _GAP.fullmatch(word):
            cells.append(Cell("", False, line.number, start))
        else:
            with on_line(line.number):
                card = UNSEEN if _UNKNOWN.fullmatch(word) else read_card(word)
            cells.append(Cell(card, bracketed or card == UNSEEN, line.number, start))
    if bracketed and not is_row:
        raise fault(line.number, "A bracket is not closed.")
    return cells


def columns_in_lines(lines: list[Line], variant: str | None) -> tuple[list[list[Cell]], int]:
    """The columns, and the number that the text gives the first."""
    written = [line for line in lines if line.text]
    # Blank lines among the columns are empty columns only if the count needs them.
    with_blanks = [line for line in lines if written[0].number <= line.number <= written[-1].number]
    if len(with_blanks) == VARIANTS[variant or "scorpion"].columns:
        written = with_blanks
    columns, first = [], None
    for index, (number, text) in enumerate(written):
        text = text.strip()
        if label := _COLUMN_NUMBER.match(text):
            first = int(int(label[1]) > index) if first is None else first
            if int(label[1]) != index + first:
                raise fault(number, f"Column {index + first} comes next, not column {label[1]}.")
            text = text[label.end() :].strip()
        columns.append(cells_in(Line(number, text)))
    return columns, first or 0


def first_heading(line: Line) -> int | None:
    """The first column's number, if this line numbers the columns of a table."""
    numbers = re.split(r"[\s,;|]+", line.text.strip(" \t,;|"))
    fitting = (
        first for first in (0, 1) if numbers == [str(first + at) for at in range(max(3, len(numbers)))]
    )
    return next(fitting, None)


def columns_in_rows(lines: list[Line]) -> tuple[list[list[Cell]], int]:
    """A row that skips a column has a - or an empty cell there, or keeps its cards under those above."""
    rows = [_unnumbered(line) for line in lines if line.text]
    if heading := next((row for row in rows if first_heading(row) is not None), None):
        starts = [number.start() for number in re.finditer("[0-9]+", _spaced(heading).text)]
        rows.remove(heading)
    else:
        starts = [cell.start for row in rows[:1] for cell in cells_in(_spaced(row), is_row=True)]
    columns: list[list[Cell]] = [[] for _ in starts]
    unended = list(range(len(starts)))
    for row in rows:
        cells = cells_in(_spaced(row), is_row=True)
        placed = [it for it in zip(_places(row, cells, starts, unended), cells, strict=True) if it[1].card]
        for place, cell in placed:
            if place not in unended:
                advice = "Write - wherever a row has no card."
                raise fault(row.number, f"{shown(cell.card)} does not stand in a column. {advice}")
            columns[place].append(cell)
            unended.remove(place)  # so that a row cannot put two cards there
        unended = [place for place, _ in placed]
    return columns, (heading and first_heading(heading)) or 0


def _unnumbered(row: Line) -> Line:
    """Spaces take the number's place, so that the cards stay under those above."""
    return row._replace(text=_ROW_NUMBER.sub(lambda number: " " * len(number[0]), row.text))


def _places(row: Line, cells: list[Cell], starts: list[int], unended: list[int]) -> list[int]:
    """Each cell's column, or -1."""
    in_order, has_gaps = list(range(len(cells))), not all(cell.card for cell in cells)
    if len(cells) == len(starts) or _BETWEEN_CELLS.search(row.text):
        return in_order
    if len(cells) == len(unended) and not has_gaps:
        return list(unended)
    under = [next((at for at, start in enumerate(starts) if abs(start - it.start) <= 1), -1) for it in cells]
    return in_order if has_gaps and len({-1, *under}) <= len(cells) else under


def _spaced(row: Line) -> Line:
    """With spaces between its cells, and - for an empty one."""
    fields = _BETWEEN_CELLS.split(row.text.strip("|").rstrip("\t ,;"))
    return row._replace(
        text=" ".join(field if field.strip() or len(fields) == 1 else "-" for field in fields)
    )


def words_in(text: str) -> list[str]:
    """No words if it says that a pile is empty."""
    return [] if _EMPTY.fullmatch(text.strip(" ,;")) else _words(text)


def _words(text: str) -> list[str]:
    return split_cards(BRACKET.sub(r" \g<0> ", text))


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Misread as error:
        raise fault(number, str(error)) from None
