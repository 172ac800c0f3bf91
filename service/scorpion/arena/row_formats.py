"""Rows in CSV, as people and spreadsheets save it, or in JSON Lines. New rows take a file's own form."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from scorpion.rules.typed import spelling

# Given a column's name, a cell and whether that is whole: whether this run could have written it.
MayWrite: TypeAlias = Callable[[str, str, bool], bool]

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20  # at most, such as a title


class Unreadable(Exception):
    pass


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]  # an empty one is None

    def place_of(self, name: str) -> str:
        return f"On line {self.line}, the {name}"


class JsonLines:
    opening = ""

    def __init__(self, names: Sequence[str], lines: list[str]) -> None:
        self._start = f'{{"{names[0]}": "'
        self.line_end = _line_end(lines)

    def is_cut_short(self, line: str, _: MayWrite) -> bool:
        return (
            self._start.startswith(line[: len(self._start)]) and _object_in(line) is None and line[-1] != "}"
        )

    def rows(self, lines: list[str]) -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            if line.strip():
                if (cells := _object_in(line)) is None:
                    raise Unreadable(f"Line {number} is not a JSON object. For CSV, end the name in .csv.")
                yield Row(number, cells)

    def line_of(self, cells: dict[str, Any]) -> str:
        return json.dumps(cells) + self.line_end


class Csv:
    """Columns are found by the header, in any order. New rows leave any others empty."""

    def __init__(self, names: Sequence[str], lines: list[str]) -> None:
        self._names, self.line_end = names, _line_end(lines)
        own_header, text = ",".join(names), "".join(lines)
        self._is_new = not text.strip() or own_header.startswith(text)
        self.opening = own_header + self.line_end if self._is_new else ""
        self._header_line, self._delimiter, self._columns = (
            (len(lines), ",", list(names)) if self._is_new else self._find_header(lines)
        )
        self._shouts = bool(re.search(r"\b(TRUE|FALSE)\b", text))  # as a spreadsheet writes them

    def _find_header(self, lines: list[str]) -> tuple[int, str, list[str]]:
        lacking = list(self._names)
        for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER + 1), 1):
            for delimiter in _DELIMITERS:
                columns = [spelling(cell) for cell in _cells_in(line, delimiter)]
                lacking = min(lacking, [name for name in self._names if name not in columns], key=len)
                if lacking:
                    continue
                if twice := [name for name in self._names if columns.count(name) > 1]:
                    raise Unreadable(f"Its header has {twice[0]} twice.")
                return number, delimiter, columns
        if len(lacking) < len(self._names):
            raise Unreadable(f"Its header lacks {', '.join(lacking)}.")
        raise Unreadable(f"It is not CSV in UTF-8 with this command's header: {','.join(self._names)}")

    def is_cut_short(self, line: str, may_write: MayWrite) -> bool:
        if self._is_new:
            return bool(line.strip())
        cells = _cells_in(line, self._delimiter)
        given = dict(zip(self._columns, cells, strict=False))
        is_whole = given.keys() >= set(self._names) and all(
            given[name].lower() in ("true", "false") for name in ("assisted", "won")
        )
        is_ours = len(cells) <= len(self._columns) and all(
            may_write(name, cell, place < len(cells)) if name in self._names else not cell
            for place, (name, cell) in enumerate(zip(self._columns, cells, strict=False), 1)
        )
        # A line must get as far as its deal to be told from a note.
        return is_ours and bool(given.get("deal")) and not is_whole

    def rows(self, lines: list[str]) -> Iterator[Row]:
        """It skips a repeated header, and notes and totals, which name no rules and no ending."""
        reader = _reader(lines[self._header_line :], self._delimiter, strict=True)
        try:
            for cells in reader:
                row = dict(zip(self._columns, map(_filled, cells), strict=False))
                is_note = not any(map(row.get, ("reserve", "completed_runs", "end_reason")))
                if not is_note and list(map(spelling, cells)) != self._columns:
                    yield Row(self._header_line + reader.line_num, row)
        except csv.Error as error:
            raise Unreadable(f"Line {self._header_line + reader.line_num} is not CSV: {error}.") from None

    def line_of(self, cells: dict[str, Any]) -> str:
        def spelled(value: object) -> object:
            if not isinstance(value, bool):
                return value
            return str(value).upper() if self._shouts else str(value).lower()

        line = io.StringIO()
        writer = csv.writer(line, delimiter=self._delimiter, lineterminator=self.line_end)
        writer.writerow(spelled(cells.get(name)) for name in self._columns)
        return line.getvalue()


def _filled(cell: str) -> str | None:
    return None if cell.strip() in ("", "NA") else cell.strip()  # as R saves an empty one


def _line_end(lines: list[str]) -> str:
    return (lines[0][len(lines[0].rstrip("\r\n")) :] if lines else "") or "\n"


def _reader(lines: list[str], delimiter: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells_in(line: str, delimiter: str) -> list[str]:
    return next(_reader([line[: csv.field_size_limit()]], delimiter), [])


def _object_in(line: str) -> dict[str, Any] | None:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
