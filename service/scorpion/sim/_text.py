"""A position as text: a line for each column, or the API's table, whose columns run down the page."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorpion.rules.cards import RUNS, Card, Cards
from scorpion.rules.table import Table, lay_out
from scorpion.rules.typed import Misread, read_card, read_choice, read_deck, read_rules, shown, split_cards
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, Rules
from scorpion.rules.view import UNSEEN
from scorpion.sim._checks import Pile, check_cards, check_layout, fault
from scorpion.sim._errors import InvalidPosition
from scorpion.words.cards import SUIT_NAMES

MOST_CHARACTERS = 20_000

_RULE_NAMES = {"variant": tuple(VARIANTS), "reserve": RESERVE_RULES, "completed_runs": RUNS_RULES}
_DEFAULT_RULES = {"variant": "scorpion", "reserve": "when_stuck", "completed_runs": "stay"}

_NAMED_LINE = re.compile(r"(reserve|stock|completed|rules|moves|idle moves)\b *[:=]?(.*)", re.I)
_COLUMN_NUMBER = re.compile(r"(?:col(?:umn)?\.? *)?([0-9]{1,2}) *[:.)]", re.I)
_COMMENT = re.compile(r"(?<!\S)#(?!#).*")  # "##" is the API's face-down card
_TABLE_TITLE = re.compile(r"([\w ]+): (?:playing|stuck|won|lost)\. Score .*")
_TABLE_HEADER = re.compile(r"0 +1 +2(?: +[0-9])+")
_TABLE_CELL_WIDTH = 4
_EMPTY = re.compile(r"[-\u2010-\u2015]*|[\[(]? *(?:empty|none|dealt)? *[\])]?", re.I)
_UNKNOWN = re.compile(r"\?\??|##|xx?", re.I)
_OPENING, _CLOSING = "[(<", "])>"


class Typed(NamedTuple):
    rules: Rules
    table: Table
    first_column: int  # 1 if the text numbers its columns from 1, else 0


class _Line(NamedTuple):
    number: int
    text: str


def write_position(rules: Rules, table: Table) -> str:
    lines = [
        _written(column, hidden) or "-" for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    face_down = 0 if rules.reserve == "open" else len(table.reserve)
    lines.append(f"Reserve: {_written(table.reserve, face_down) or '-'}")
    if table.cleared:
        lines.append(f"Completed: {' '.join(table.cleared)}")
    if rules != Rules():
        lines.append(f"Rules: {rules.variant.name}, {rules.reserve}, {rules.completed_runs}")
    return "\n".join(lines)


def _written(cards: Cards, hidden: int) -> str:
    return " ".join([f"[{' '.join(cards[:hidden])}]"] * bool(hidden) + list(cards[hidden:]))


def read_position(text: str, variant: str | None, reserve: str | None, completed_runs: str | None) -> Typed:
    """A rule that is None is the one that the text names or shows, or else the default."""
    if len(text) > MOST_CHARACTERS:
        raise InvalidPosition(f"A position takes at most {MOST_CHARACTERS:,} characters.")
    given = zip(_RULE_NAMES, (variant, reserve, completed_runs), strict=True)
    chosen: dict[str, str] = {
        rule: read_choice(name, _RULE_NAMES[rule]) for rule, name in given if name is not None
    }
    named, rest = _sort_lines(text)
    for rule, name in _rules_named(named["rules"]) if "rules" in named else ():
        if chosen.setdefault(rule, name) != name:
            raise fault(named["rules"].number, f"This is a position of {name}, not of {chosen[rule]}.")

    if deck := _deck_in(rest, named):
        rules = read_rules(**_DEFAULT_RULES | chosen)
        return Typed(rules, lay_out(rules, deck), 0)

    header = next(
        (index for index, line in enumerate(rest) if _TABLE_HEADER.fullmatch(line.text.strip())), None
    )
    first_column = 0
    if header is None:
        columns, first_column = _columns_in_lines(rest, chosen.get("variant"))
    else:
        columns = _columns_in_table(rest[header], [*rest[:header], *rest[header + 1 :]])
    stock = _reserve(named["reserve"]) if "reserve" in named else Pile((), 0, ())
    cleared = _cleared(named["completed"], columns) if "completed" in named else ""

    shown_rules = {"variant": _variant_with(len(columns))}
    if cleared:
        shown_rules["completed_runs"] = "clear"
    if header is not None and stock.cards and UNSEEN not in stock.cards:
        shown_rules["reserve"] = "open"
    elif "moves" in named and "reserve" in named and "can deal" in named["reserve"].text:
        shown_rules["reserve"] = "anytime"
    rules = read_rules(**_DEFAULT_RULES | shown_rules | chosen)

    table = Table(
        tuple(pile.cards for pile in columns), tuple(pile.hidden for pile in columns), stock.cards, cleared
    )
    check_layout(rules, columns, stock)
    if cleared and rules.completed_runs == "stay":
        raise fault(named["completed"].number, "Completed runs stay under these rules: put each in a column.")
    check_cards(table, [*columns, stock], "reserve" in named)
    return Typed(rules, table, first_column)


def _variant_with(columns: int) -> str:
    """The oldest that fits, so that a new variant never changes what a text means."""
    return min(VARIANTS.values(), key=lambda variant: (variant.columns != columns, variant.number)).name


def _sort_lines(text: str) -> tuple[dict[str, _Line], list[_Line]]:
    """The lines that begin with a name, such as "Reserve:", by name; and the others, blank ones included."""
    named: dict[str, _Line] = {}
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
            named[name] = _Line(number, match[2].strip())
        else:
            rest.append(_Line(number, line.rstrip()))
    return named, rest


def _rules_named(line: _Line) -> Iterator[tuple[str, str]]:
    rule_of: dict[str, str] = {name: rule for rule, names in _RULE_NAMES.items() for name in names}
    for word in re.split("[,;]", line.text):
        with _on_line(line.number):
            name = read_choice(word.strip(), rule_of)
        yield rule_of[name], name


def _deck_in(lines: list[_Line], named: dict[str, _Line]) -> Cards | None:
    """One line alone, longer than a run, is a deck in dealing order."""
    written = [line for line in lines if line.text]
    if len(written) != 1 or "reserve" in named or len(split_cards(written[0].text)) <= 13:
        return None
    with _on_line(written[0].number):
        return read_deck(written[0].text)


def _columns_in_lines(lines: list[_Line], variant: str | None) -> tuple[list[Pile], int]:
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
        columns.append(_pile(_words(_Line(number, text))))
    return columns, first or 0


def _columns_in_table(header: _Line, rows: list[_Line]) -> list[Pile]:
    columns: list[list[_Line]] = [[] for _ in header.text.split()]
    margin = header.text.index("0")
    for depth, row in enumerate(row for row in rows if row.text):
        for cell in re.finditer(r"\S+", row.text):
            column, offset = divmod(cell.start() - margin, _TABLE_CELL_WIDTH)
            if offset or not 0 <= column < len(columns) or len(columns[column]) != depth:
                raise fault(row.number, f"{shown(cell[0])} does not stand in a column of the table.")
            columns[column].append(_Line(row.number, cell[0]))
    return list(map(_pile, columns))


def _words(line: _Line) -> list[_Line]:
    if _EMPTY.fullmatch(line.text.strip(" ,;")):
        return []
    return [_Line(line.number, word) for word in split_cards(re.sub(r"[][()<>]", r" \g<0> ", line.text))]


def _pile(words: list[_Line]) -> Pile:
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
        with _on_line(number):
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


def _reserve(line: _Line) -> Pile:
    """Its cards, or how many there are. The rules, and not brackets, say whether they are face down."""
    text = line.text.replace("(you can deal)", "").strip()
    if count := re.fullmatch(r"([0-9])(?: cards?)?", text):
        text = "?? " * int(count[1])
    words = [word for word in _words(line._replace(text=text)) if word.text not in tuple(_OPENING + _CLOSING)]
    return Pile(tuple(_pile([word]).cards[0] for word in words), 0, (line.number,) * len(words))


def _cleared(line: _Line, columns: list[Pile]) -> str:
    """The API lists the whole runs that are still on the table too."""
    suits = {spelled: suit for suit, name in SUIT_NAMES.items() for spelled in (suit.lower(), name)}
    suits |= dict(zip("♣♦♥♠", "CDHS", strict=True))
    with _on_line(line.number):
        listed = dict.fromkeys(suits[read_choice(word.text.rstrip("\ufe0f"), suits)] for word in _words(line))
    on_table = " ".join(" ".join(pile.cards[pile.hidden :]) + " /" for pile in columns)
    return "".join(suit for suit in listed if " ".join(RUNS[suit]) not in on_table)


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Misread as error:
        raise fault(number, str(error)) from None
