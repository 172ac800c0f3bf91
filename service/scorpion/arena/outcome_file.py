"""The file of outcomes that `--out` names, from which a run resumes. It is only ever added to."""

import csv
import io
import json
import re
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from scorpion.arena.outcomes import Outcome
from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.typed import Misread, read_deal_number, shown, spelling


class Conditions(NamedTuple):
    """What all the rows of one file share."""

    variant: str
    reserve: str
    completed_runs: str
    max_actions: int
    player: str | None


class UnusableFile(Exception):
    pass


_TYPES = {"deal": str, "strategy": str, **Conditions.__annotations__, **Outcome.__annotations__}
_EXPECTED = {int: "a whole number", bool: "true or false"}
_NAMED_DEAL = re.compile("|".join(("random", "winnable", *DIFFICULTIES, "[0-9a-f]{32}/[0-9]+")))
_LINES_TO_THE_HEADER = 20  # at most: a title may come first
_ROUNDED = (
    "A spreadsheet has rounded the deals' numbers. Go back to a copy that it has not saved, "
    "or open that column as text."
)


class OutcomeFile:
    """A row for each deal and strategy, added as each game ends: CSV if the name says so, else JSON Lines."""

    def __init__(self, path: Path, conditions: Conditions) -> None:
        self._path, self._conditions, self._is_csv = path, conditions._asdict(), path.suffix.lower() == ".csv"
        self._columns, self._delimiter = list(_TYPES), ","
        self._earlier: dict[tuple[str, str], deque[Outcome]] = defaultdict(deque)
        self._lock = threading.Lock()
        try:
            text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
            lines = io.StringIO(text).readlines() if text.strip() else []
            for line, cells in self._csv_rows(lines) if self._is_csv else _json_rows(lines):
                self._read(line, cells)
            self._file = path.open("a", encoding="utf-8", newline="", buffering=1)
            self._file.write("\n" if lines and not text.endswith("\n") else "")
            self._file.write(",".join(_TYPES) + "\n" if self._is_csv and not lines else "")
        except OSError as error:
            raise UnusableFile(f"{path} cannot be used: {error.strerror}.") from None
        except UnusableFile as error:
            raise UnusableFile(f"{path} cannot be used, and is unchanged. {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock, suppress(OSError):  # `add` has told of it
            self._file.close()

    @property
    def earlier_rows(self) -> int:
        return sum(map(len, self._earlier.values()))

    def take(self, deal: str, strategy: str) -> Outcome | None:
        """An earlier run's outcome. Each is given once, since all of a run's secret deals have one name."""
        with self._lock:
            earlier = self._earlier.get((deal, strategy.lower()))
            return earlier.popleft() if earlier else None

    def add(self, deal: str, strategy: str, outcome: Outcome) -> None:
        row = {"deal": deal, "strategy": strategy, **self._conditions, **outcome._asdict()}
        cells = [json.dumps(it) if isinstance(it, bool) else it for it in map(row.get, self._columns)]
        try:
            with self._lock:
                if self._is_csv:
                    csv.writer(self._file, delimiter=self._delimiter, lineterminator="\n").writerow(cells)
                else:
                    self._file.write(json.dumps(row) + "\n")
        except OSError as error:
            raise UnusableFile(f"{self._path} cannot be written: {error.strerror}.") from None

    def _csv_rows(self, lines: list[str]) -> Iterator[tuple[int, dict[str, Any]]]:
        """Columns are found by the header, in any order. New rows leave any others empty."""
        if not lines:
            return
        above, self._delimiter, self._columns = _header_in(lines)
        reader = csv.reader(lines[above:], delimiter=self._delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                # R saves an empty cell as NA.
                row = {name: it.strip() for name, it in zip(self._columns, cells, strict=False) if it != "NA"}
                deal = row.get("deal", "")
                is_begun = (deal.isdecimal() or _NAMED_DEAL.fullmatch(deal)) and row.get("variant")
                is_note = not (is_begun or any(map(row.get, ("reserve", "completed_runs", "end_reason"))))
                if not is_note and list(map(spelling, cells)) != self._columns:
                    yield above + reader.line_num, {name: cell for name, cell in row.items() if cell}
        except csv.Error as error:
            raise UnusableFile(f"Line {above + reader.line_num} is not CSV: {error}.") from None

    def _read(self, line: int, cells: dict[str, Any]) -> None:
        values = {name: _value(line, name, cells.get(name)) for name in _TYPES}
        for name, value in self._conditions.items():
            if spelling(str(values[name])) != spelling(str(value)):
                raise UnusableFile(
                    f"Line {line} is of another run: its {name} is {values[name] or 'none'}, "
                    f"not {value or 'none'}. Give the same options, or name another file."
                )
        deal = _deal(line, values["deal"])
        earlier = self._earlier[deal, values["strategy"].lower()]
        if earlier and re.fullmatch("[0-9]{15}0+", deal):  # a spreadsheet keeps that many digits
            raise UnusableFile(f"On line {line}, the deal is {deal}, as is an earlier row's. {_ROUNDED}")
        values["end_reason"] = values["end_reason"].lower()
        earlier.append(Outcome(*(values[name] for name in Outcome._fields)))


def _header_in(lines: list[str]) -> tuple[int, str, list[str]]:
    """The line, the delimiter and the columns that come nearest to this command's header."""
    readings = (
        (number, delimiter, [spelling(cell) for cell in next(csv.reader([line[:9999]], delimiter=delimiter))])
        for number, line in enumerate(lines[:_LINES_TO_THE_HEADER], 1)
        for delimiter in ",;\t|"
    )
    number, delimiter, columns = max(readings, key=lambda reading: len(_TYPES.keys() & reading[2]))
    if lacking := [name for name in _TYPES if name not in columns]:
        raise UnusableFile(f"It is not this command's CSV, in UTF-8: its header lacks {', '.join(lacking)}.")
    if twice := [name for name in _TYPES if columns.count(name) > 1]:
        raise UnusableFile(f"Its header has {twice[0]} twice.")
    return number, delimiter, columns


def _json_rows(lines: list[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        try:
            yield from [(number, msgspec.json.decode(line, type=dict))] if line.strip() else []
        except (msgspec.DecodeError, RecursionError):
            advice = "If a crash cut it short, delete it. For CSV, end the name in .csv."
            raise UnusableFile(f"Line {number} is not a JSON object. {advice}") from None


def _value(line: int, name: str, given: object) -> Any:
    if isinstance(given, str) and "\ufffd" in given:
        raise UnusableFile(f"On line {line}, the {name} is not in UTF-8. Save the file as UTF-8.")
    try:
        return msgspec.convert(given, _TYPES[name], strict=False)
    except msgspec.ValidationError:
        found = "empty" if given is None else f"{shown(given)}, not {_EXPECTED.get(_TYPES[name], 'text')}"
        raise UnusableFile(f"On line {line}, the {name} is {found}. Mend that row, or delete it.") from None


def _deal(line: int, text: str) -> str:
    """As a run names it."""
    try:
        return text.lower() if _NAMED_DEAL.fullmatch(text.lower()) else str(read_deal_number(text))
    except Misread as error:
        why = _ROUNDED if error.sentence.code == "rounded_deal_number" else "That names no deal."
        raise UnusableFile(f"On line {line}, the deal is {shown(text)}. {why}") from None
