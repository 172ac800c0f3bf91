"""The columns of a typed position: from a line for each column, or a line for each row."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorpion.rules.cards import Card
from scorpion.rules.typed import Misread, read_card, shown, split_cards
from scorpion.rules.variants import VARIANTS
from scorpion.rules.view import UNSEEN
from scorpion.sim._checks import Pile, fault
from scorpion.sim._errors import InvalidPosition

_COLUMN_NUMBER = re.compile(r"(?:col(?:umn)?\.? *)?([0-9]{1,2}) *[:.)]", re.I)
_ROW_NUMBER = re.compile(r"^ *(?:row *)?[0-9]{1,2} *[:.)]", re.I)
_EMPTY = re.compile(r"[-\u2010-\u2015]*|[\[(]? *(?:empty|none|dealt)? *[\])]?", re.I)
_UNKNOWN = re.compile(r"\?\??|##|xx?", re.I)
_OPENING, _CLOSING = "[(<", "])>"
BRACKETS = tuple(_OPENING + _CLOSING)
_GAP = re.compile(r"[-\u2010-\u2015._]+|empty", re.I)
_BETWEEN_CELLS = re.compile(r"[\t,;|]")


class Line(NamedTuple):
    number: int
    text: str


class Columns(NamedTuple):
    piles: list[Pile]
    first: int  # 1 if the text numbers them from 1, else 0


class _Cell(NamedTuple):
    start: int  # in its line
    words: list[Line]  # a card, with its brackets; none for a gap


def columns_in_lines(lines: list[Line], variant: str | None) -> Columns:
    written = [line for line in lines if line.text]
    if not written:
        raise InvalidPosition("There is no position here. Write a line for each column, deepest card first.")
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
        columns.append(pile_of(words_of(Line(number, text))))
    return Columns(columns, first or 0)


def first_heading(line: Line) -> int | None:
    """The first column's number, if this line numbers the columns of a table."""
    numbers = re.split(r"[\s,;|]+", line.text.strip(" \t,;|"))
    fitting = (
        first for first in (0, 1) if numbers == [str(first + at) for at in range(max(3, len(numbers)))]
    )
    return next(fitting, None)


def columns_in_rows(lines: list[Line]) -> Columns:
    """A row that skips a column has a - or an empty cell there, or keeps its cards under those above."""
    rows = [_unnumbered(line) for line in lines if line.text]
    if not rows:
        raise InvalidPosition(
            "There is no position here. Write a line for each row, the deepest cards first."
        )
    heading = next((row for row in rows if first_heading(row) is not None), None)
    starts = [cell.start for cell in _cells(heading or rows[0])]
    columns: list[list[Line]] = [[] for _ in starts]
    unended = list(range(len(starts)))
    for row in (row for row in rows if row is not heading):
        cells = _cells(row)
        places = _places(row, cells, starts, unended)
        for place, cell in zip(places, cells, strict=True):
            if not cell.words:
                continue
            if place not in unended:
                (card,) = pile_of(cell.words).cards
                raise fault(
                    row.number,
                    f"{shown(card)} does not stand in a column. Write - wherever a row has no card.",
                )
            columns[place] += cell.words
            unended.remove(place)  # so that a row cannot put two cards there
        unended = [place for place, cell in zip(places, cells, strict=True) if cell.words]
    return Columns(list(map(pile_of, columns)), (heading and first_heading(heading)) or 0)


def _unnumbered(row: Line) -> Line:
    """Spaces take the number's place, so that the cards stay under those above."""
    return row._replace(text=_ROW_NUMBER.sub(lambda number: " " * len(number[0]), row.text))


def _places(row: Line, cells: list[_Cell], starts: list[int], unended: list[int]) -> list[int]:
    """Each cell's column, or -1."""
    in_order, has_gaps = list(range(len(cells))), not all(cell.words for cell in cells)
    if len(cells) == len(starts) or _BETWEEN_CELLS.search(row.text):
        return in_order
    if len(cells) == len(unended) and not has_gaps:
        return list(unended)
    under = [next((at for at, start in enumerate(starts) if abs(start - it.start) <= 1), -1) for it in cells]
    return in_order if has_gaps and len({-1, *under}) <= len(cells) else under


def _cells(row: Line) -> list[_Cell]:
    """Brackets may hold several cards of a row. Each gets a pair of its own."""
    fields = _BETWEEN_CELLS.split(row.text.strip("|").rstrip("\t ,;"))
    text = " ".join(field if field.strip() or len(fields) == 1 else "-" for field in fields)
    cells, start, bracketed = [], -1, False
    for word in _split(row._replace(text=text)):
        start = text.find(word.text[0], start + 1)
        if word.text in BRACKETS:
            bracketed = word.text in _OPENING
        elif _GAP.fullmatch(word.text):
            cells.append(_Cell(start, []))
        else:
            cells.append(
                _Cell(
                    start, [word._replace(text="["), word, word._replace(text="]")] if bracketed else [word]
                )
            )
        start += len(word.text) - 1
    return cells


def words_of(line: Line) -> list[Line]:
    return [] if _EMPTY.fullmatch(line.text.strip(" ,;")) else _split(line)


def _split(line: Line) -> list[Line]:
    return [Line(line.number, word) for word in split_cards(re.sub(r"[][()<>]", r" \g<0> ", line.text))]


def pile_of(words: list[Line]) -> Pile:
    """An unknown card is face down with or without its brackets."""
    cards: list[Card] = []
    lines: list[int] = []
    hidden, bracketed = 0, False
    for number, word in words:
        if word in _OPENING or word in _CLOSING:
            if bracketed == (word in _OPENING):
                raise fault(number, f"The bracket {word} has no partner.")
            bracketed = not bracketed
            continue
        with on_line(number):
            card = UNSEEN if _UNKNOWN.fullmatch(word) else read_card(word)
        if bracketed or card == UNSEEN:
            if hidden < len(cards):
                raise fault(
                    number, f"{card} is face down on the face-up {cards[-1]}. Write the deepest card first."
                )
            hidden += 1
        cards.append(card)
        lines.append(number)
    if bracketed:
        raise fault(words[-1].number, "A bracket is not closed.")
    return Pile(tuple(cards), hidden, tuple(lines))


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Misread as error:
        raise fault(number, str(error)) from None
