"""How games ended, and the file of them from which a run resumes."""

import csv
import io
import json
import threading
from collections import defaultdict, deque
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from scorpion.client import Game


class Outcome(NamedTuple):
    game: str | None  # its id, if the service keeps it
    end_reason: str
    score: int
    moves: int
    assisted: bool
    won: bool

    @classmethod
    def of(cls, game: Game, *, kept: bool) -> "Outcome":
        assert game.end_reason is not None
        assisted = game.assists.undos + game.assists.hints + game.assists.restarts > 0
        return cls(game.id if kept else None, game.end_reason, game.score, game.moves, assisted, game.won)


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
_Row = msgspec.defstruct("_Row", list(_TYPES.items()))
_CSV_HEADER = ",".join(_TYPES)


class OutcomeFile:
    """A row for each deal and strategy, added as each game ends: CSV if the name says so, else JSON Lines."""

    def __init__(self, path: Path, conditions: Conditions) -> None:
        self._path, self._conditions = path, conditions
        self._is_csv = path.suffix.lower() == ".csv"
        self._earlier: dict[tuple[str, str], deque[Outcome]] = defaultdict(deque)
        self._lock = threading.Lock()
        try:
            self._read(path.read_bytes() if path.is_file() else b"")
        except OSError as error:
            raise UnusableFile(f"{path} cannot be used: {error.strerror}.") from None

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
        values = (deal, strategy, *self._conditions, *outcome)
        line = io.StringIO()
        if self._is_csv:
            spelled = (json.dumps(value) if isinstance(value, bool) else value for value in values)
            csv.writer(line, lineterminator="\n").writerow(spelled)
        else:
            print(json.dumps(dict(zip(_TYPES, values, strict=True))), file=line)
        try:
            with self._lock:
                self._append(line.getvalue())
        except OSError as error:
            raise UnusableFile(f"{self._path} cannot be written: {error.strerror}.") from None

    def _append(self, text: str) -> None:
        data = text.encode()
        while data:
            data = data[self._file.write(data) :]

    def _read(self, content: bytes) -> None:
        """Nothing is written until the file has proved to be one of ours."""
        *lines, unfinished = content.decode("utf-8-sig", "replace").split("\n")
        for number, line in enumerate(lines, 1):
            self._read_line(number, line.strip())
        torn = False
        try:
            self._read_line(len(lines) + 1, unfinished.strip())
        except UnusableFile:
            # A crash can cut the last row short. That game is played again.
            opening = _CSV_HEADER if self._is_csv else '{"deal": "'
            torn = any(lines) or opening.startswith(unfinished[: len(opening)])
            if not torn or self._parse(unfinished):
                raise
        self._file = self._path.open("ab", buffering=0)
        if torn:
            self._file.truncate(content.rfind(b"\n") + 1)
        elif unfinished:
            self._append("\n")
        if self._is_csv and not lines and (torn or not unfinished):
            self._append(_CSV_HEADER + "\n")

    def _read_line(self, number: int, line: str) -> None:
        if self._is_csv and number == 1 and line:
            if next(csv.reader([line[:1000].replace("\r", "")])) != list(_TYPES):
                raise UnusableFile(f"{self._path} does not begin with this command's header: {_CSV_HEADER}")
            return
        if not line:
            return
        if (row := self._parse(line)) is None:
            raise UnusableFile(f"Line {number} of {self._path} is not a row that this command wrote.")
        for name, value in self._conditions._asdict().items():
            if row[name] != value:
                raise UnusableFile(
                    f"Line {number} of {self._path} is of another run: its {name} is {row[name] or 'none'}, "
                    f"not {value or 'none'}. Give the same options, or name another file."
                )
        self._earlier[row["deal"], row["strategy"]].append(Outcome(*(row[name] for name in Outcome._fields)))

    def _parse(self, line: str) -> dict[str, Any] | None:
        try:
            if self._is_csv:
                row = dict(zip(_TYPES, (cell or None for cell in next(csv.reader([line]))), strict=True))
            else:
                row = msgspec.json.decode(line)
            return msgspec.structs.asdict(msgspec.convert(row, _Row, strict=False))
        except (ValueError, csv.Error, msgspec.DecodeError):
            return None
