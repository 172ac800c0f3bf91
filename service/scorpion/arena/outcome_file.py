"""The file of outcomes that `--out` names, from which a run resumes."""

import io
import re
import threading
from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from scorpion.arena.outcomes import Outcome
from scorpion.arena.row_formats import Csv, JsonLines, Row, Unreadable
from scorpion.rules.deals import DIFFICULTIES
from scorpion.rules.typed import Misread, read_deal_number, shown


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
_SECRET_DEALS = ("random", "winnable", *DIFFICULTIES)
_ROUND = re.compile(r"[0-9a-f]{32}/[0-9]+")
_SPREADSHEET_DIGITS = 15
_ROUNDED = (
    "A spreadsheet has rounded the deals' numbers. Go back to a copy that it has not saved, "
    "or open that column as text."
)


class OutcomeFile:
    """A row for each deal and strategy, added as each game ends: CSV if the name says so, else JSON Lines."""

    def __init__(self, path: Path, conditions: Conditions, strategies: Sequence[str]) -> None:
        self._path, self._conditions = path, conditions._asdict()
        # The columns in which this run writes only a few words.
        self._words = {name: ["true", "false"] for name, kind in _TYPES.items() if kind is bool}
        self._words |= {name: [str(value or "")] for name, value in self._conditions.items()}
        self._words["strategy"] = [name.lower() for name in strategies]
        self._earlier: dict[tuple[str, str], deque[Outcome]] = defaultdict(deque)
        self._lock = threading.Lock()
        try:
            self._open(path.read_bytes() if path.is_file() else b"")
        except OSError as error:
            raise UnusableFile(f"{path} cannot be used: {error.strerror}.") from None
        except Unreadable as error:
            raise UnusableFile(f"{path} cannot be used, and is unchanged. {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._file.close()

    @property
    def earlier_rows(self) -> int:
        return sum(map(len, self._earlier.values()))

    def take(self, deal: str, strategy: str) -> Outcome | None:
        """An earlier run's outcome. Each is given once, since all of a run's secret deals have one name."""
        with self._lock:
            earlier = self._earlier.get((deal, strategy))
            return earlier.popleft() if earlier else None

    def add(self, deal: str, strategy: str, outcome: Outcome) -> None:
        line = self._format.line_of(
            {"deal": deal, "strategy": strategy, **self._conditions, **outcome._asdict()}
        )
        try:
            with self._lock:
                self._append(line)
        except OSError as error:
            raise UnusableFile(f"{self._path} cannot be written: {error.strerror}.") from None

    def _append(self, text: str) -> None:
        data = text.encode()
        while data:
            data = data[self._file.write(data) :]

    def _open(self, content: bytes) -> None:
        """Nothing is written until all of the file has been read."""
        lines = io.StringIO(content.decode("utf-8-sig", "replace"), newline="").readlines()
        self._format = (Csv if self._path.suffix.lower() == ".csv" else JsonLines)(list(_TYPES), lines)
        unended = lines[-1] if lines and lines[-1][-1] not in "\r\n" else ""
        # A crash can cut the last row short. That game is played again.
        is_torn = bool(unended) and self._format.is_cut_short(unended, self._may_write)
        self.removed = unended if is_torn else None
        kept = lines[:-1] if is_torn else lines
        for row in self._format.rows(kept):
            self._read(row)
        self._file = self._path.open("ab", buffering=0)
        if is_torn:
            self._file.truncate(max(map(content.rfind, b"\r\n")) + 1)
        elif unended:
            self._append(self._format.line_end)
        self._append(self._format.opening)

    def _may_write(self, name: str, text: str, is_whole: bool) -> bool:
        """Whether this run could have written such a cell or, unless it `is_whole`, one that begins so."""
        if words := self._words.get(name):
            text = text.lower().removesuffix("\ufffd")  # half of a character
            return any(word == text if is_whole else word.startswith(text) for word in words)
        if is_whole and not text:
            return name == "game"
        if name == "deal" and self._conditions["player"]:
            is_kind = any(kind.startswith(text) for kind in _SECRET_DEALS)
            return is_kind or bool(re.fullmatch("[0-9a-f]*(/[0-9]*)?", text))
        return (name != "deal" and _TYPES[name] is not int) or bool(re.fullmatch("[0-9]*", text))

    def _read(self, row: Row) -> None:
        values = {name: _value(row, name) for name in _TYPES}
        for name, value in self._conditions.items():
            if values[name] != value:
                raise Unreadable(
                    f"Line {row.line} is of another run: its {name} is {values[name] or 'none'}, "
                    f"not {value or 'none'}. Give the same options, or name another file."
                )
        deal = _deal(row, values["deal"])
        earlier = self._earlier[deal, values["strategy"]]
        if earlier and re.fullmatch(f"[0-9]{{{_SPREADSHEET_DIGITS}}}0+", deal):
            raise Unreadable(f"{row.place_of('deal')} is {deal}, as is an earlier row's. {_ROUNDED}")
        earlier.append(Outcome(*(values[name] for name in Outcome._fields)))


def _value(row: Row, name: str) -> Any:
    given = row.cells.get(name)
    if isinstance(given, str) and "\ufffd" in given:
        raise Unreadable(f"{row.place_of(name)} is not in UTF-8. Save the file as UTF-8.")
    try:
        return msgspec.convert(given, _TYPES[name], strict=False)
    except msgspec.ValidationError:
        found = "empty" if given is None else f"{shown(given)}, not {_EXPECTED.get(_TYPES[name], 'text')}"
        raise Unreadable(f"{row.place_of(name)} is {found}.") from None


def _deal(row: Row, text: str) -> str:
    """As a run names it."""
    if text in _SECRET_DEALS or _ROUND.fullmatch(text):
        return text
    try:
        return str(read_deal_number(text))
    except Misread as error:
        why = _ROUNDED if error.sentence.code == "rounded_deal_number" else "That names no deal."
        raise Unreadable(f"{row.place_of('deal')} is {shown(text)}. {why}") from None
