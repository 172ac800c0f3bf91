"""A game as one Redis string: format number, stamp, progress, setup, then seven bytes for each action.

The head, which is all but the history, keeps its size, so an action reads and writes the same few bytes
however long the game. The stamp is random and new with every write, so it serves as revision and write id.
Formats differ only in the setup, which is never rewritten, so a game stays in the format that it began in.
A sound table is how a newer release's game is told from a damaged one, so no format may change the progress.
"""

import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from scorpion.model.actions import Action, Expire, Redo, Resign, Restart, Undo
from scorpion.model.game import Assists, Effect, EndReason, Game
from scorpion.model.history import Entry
from scorpion.model.undo_line import UndoLine
from scorpion.rules.cards import DECK, INDEX, SUITS
from scorpion.rules.play import DealReserve, Move, Step
from scorpion.rules.table import Table
from scorpion.rules.variants import MAX_COLUMNS, MAX_RESERVE
from scorpion.store.codecs import game_setup
from scorpion.store.codecs.game_setup import Ids
from scorpion.store.codecs.records import UnknownFormat

_EFFECTS = Ids[Effect]("effect", {"none": 0, "played": 1, "undone": 2, "reset": 3})
_END_REASONS = Ids[EndReason | None]("end", {None: 0, "won": 1, "stuck": 2, "resigned": 3, "expired": 4})
_PLAIN_ACTIONS = Ids[Action]("action", {DealReserve(): 0, Restart(): 1, Resign(): 2, Expire(): 3})

STAMP_SIZE = 8
_ENTRY = struct.Struct(">HBI")  # a code, then five bytes of time
ENTRY_SIZE = _ENTRY.size
STEP_SIZE = 5

# depth, length (load_game.lua reads these two), version, three assists, seen, acted at, flags, step,
# cards, column heights, face-down counts, reserve size
_PROGRESS = struct.Struct(f">6HQQB{STEP_SIZE}s52s{MAX_COLUMNS}s{MAX_COLUMNS}sB")

_STAMP_AT = 1
_PROGRESS_AT = _STAMP_AT + STAMP_SIZE
_SETUP_AT = _PROGRESS_AT + _PROGRESS.size
MAX_HEAD_SIZE = _SETUP_AT + game_setup.MAX_SIZE

# For the scripts. Offsets count from 0.
LAYOUT: dict[str, Any] = {
    "STAMP_AT": _STAMP_AT,
    "STAMP_SIZE": STAMP_SIZE,
    "PROGRESS_AT": _PROGRESS_AT,
    "MAX_HEAD_SIZE": MAX_HEAD_SIZE,
    "STEP_SIZE": STEP_SIZE,
}

# An action's code is a move below _PLAIN, and an undo or redo with its steps above.
_PLAIN, _UNDO, _REDO, _AFTER_HINT = 1000, 2000, 16000, 1 << 15
_THE_DEAL = 63


def stamp_of(stored: bytes) -> bytes:
    return stored[_STAMP_AT:_PROGRESS_AT]


def dump_head(game: Game, stamp: bytes) -> bytes:
    setup = game.setup
    return bytes([game_setup.format_of(setup)]) + stamp + dump_progress(game) + game_setup.dump_setup(setup)


def dump_progress(game: Game) -> bytes:
    table = game.table
    cards = bytes(map(INDEX.__getitem__, chain(*table.columns, table.reserve)))
    flags = _EFFECTS.of(game.effect) | _END_REASONS.of(game.end_reason) << 3 | game.hinted << 7
    return _PROGRESS.pack(
        game.line.depth,
        game.line.length,
        game.version,
        *game.assists,
        game.seen,
        game.acted_at,
        flags,
        b"" if game.step is None else dump_step(game.step),
        cards + bytes(map(SUITS.index, table.cleared)),
        bytes(map(len, table.columns)),
        bytes(table.hidden),
        len(table.reserve),
    )


def load_game(game_id: str, stored: bytes, done: bytes = b"", undone: bytes = b"") -> Game:
    """`done` and `undone` are the stretches of the stored line on either side of the game's depth."""
    depth, length, version, undos, hints, restarts, seen, acted_at, flags, step, *laid_out = (
        _PROGRESS.unpack_from(stored, _PROGRESS_AT)
    )
    try:
        setup, _ = game_setup.load_setup(game_id, stored[0], stored, _SETUP_AT)
    except UnknownFormat:
        _load_table(MAX_COLUMNS, *laid_out)
        raise
    if not setup.created_at <= acted_at < game_setup.LATEST:
        raise ValueError("a game's times")
    table, effect = _load_table(setup.rules.variant.columns, *laid_out), _EFFECTS[flags & 7]
    return Game(
        setup,
        table,
        UndoLine.of(table, depth, length, _load_steps(done), _load_steps(undone)),
        seen,
        acted_at,
        version,
        effect,
        _load_step(step) if effect in ("played", "undone") else None,
        Assists(undos, hints, restarts),
        bool(flags >> 7),
        _END_REASONS[flags >> 3 & 15],
    )


def _load_table(width: int, indexes: bytes, heights: bytes, hidden: bytes, reserve_size: int) -> Table:
    cards = tuple(map(DECK.__getitem__, indexes))
    columns, at = [], 0
    for height in heights[:width]:
        columns.append(cards[at : at + height])
        at += height
    end = at + reserve_size
    if len(set(indexes[:end])) != end or end % 13 or (end == 0 and set(indexes[:4]) != {0, 1, 2, 3}):
        raise ValueError("a game's table")
    cleared = "".join(SUITS[suit] for suit in indexes[end : end + (52 - end) // 13])
    return Table(tuple(columns), tuple(hidden[:width]), cards[at:end], cleared)


def dump_step(step: Step) -> bytes:
    """From the lowest bit: card (6), source (4), to (4), flipped columns (10), cleared columns (4 x 4)."""
    bits = (
        (_THE_DEAL if step.card is None else INDEX[step.card])
        | (step.source + MAX_RESERVE) << 6
        | step.to << 10
    )
    for column in step.flipped:
        bits |= 1 << (14 + column)
    for place, column in enumerate(step.cleared):
        bits |= (column + 1) << (24 + 4 * place)
    return bits.to_bytes(STEP_SIZE)


def _load_step(stored: bytes) -> Step:
    bits = int.from_bytes(stored)
    card = None if bits & 63 == _THE_DEAL else DECK[bits & 63]
    source, to = (bits >> 6 & 15) - MAX_RESERVE, bits >> 10 & 15
    if not bits >> 14:
        return Step(card, source, to)
    flipped = tuple(column for column in range(MAX_COLUMNS) if bits >> (14 + column) & 1)
    cleared = tuple((bits >> shift & 15) - 1 for shift in range(24, 40, 4) if bits >> shift)
    return Step(card, source, to, flipped, cleared)


def _load_steps(stored: bytes) -> tuple[Step, ...]:
    return tuple(_load_step(stored[at : at + STEP_SIZE]) for at in range(0, len(stored), STEP_SIZE))


def dump_line(versions: Iterable[Game]) -> tuple[int, bytes]:
    """The one stretch of the stored line that these successive versions wrote, and its offset."""
    first = 0
    steps: list[Step] = []
    for game in versions:
        if game.effect == "played" and game.step is not None:
            place = game.line.depth - 1
            # A redo that leaves more to redo wrote nothing. Any other step is the line's new end.
            if game.line.depth < game.line.length:
                continue
            if not first <= place <= first + len(steps):
                first, steps = place, []
            steps[place - first :] = [game.step]
    return first * STEP_SIZE, b"".join(map(dump_step, steps))


def dump_entry(entry: Entry, created_at: int) -> bytes:
    action = entry.action
    if isinstance(action, Move):
        assert action.to is not None
        code = INDEX[action.card] * 16 + action.to
    elif isinstance(action, (Undo, Redo)):
        code = (_UNDO if isinstance(action, Undo) else _REDO) + action.steps
    else:
        code = _PLAIN + _PLAIN_ACTIONS.of(action)
    return ((code | entry.after_hint * _AFTER_HINT) << 40 | entry.at - created_at).to_bytes(ENTRY_SIZE)


class History:
    """A stored game's actions, each decoded only when it is read."""

    def __init__(self, stored: bytes) -> None:
        setup, head_size = game_setup.load_setup("", stored[0], stored, _SETUP_AT)
        self._created_at, self._entries = setup.created_at, stored[head_size:]

    def __len__(self) -> int:
        return len(self._entries) // ENTRY_SIZE

    def entries(self, after_version: int = 0) -> Iterator[Entry]:
        for code, high, low in _ENTRY.iter_unpack(self._entries[after_version * ENTRY_SIZE :]):
            yield Entry(
                _load_action(code % _AFTER_HINT), self._created_at + (high << 32 | low), code >= _AFTER_HINT
            )

    def continues(self, earlier: "History") -> bool:
        return self._entries.startswith(earlier._entries)


@lru_cache(maxsize=1024)
def _load_action(code: int) -> Action:
    if code < _PLAIN:
        return Move(DECK[code // 16], code % 16)
    if code < _UNDO:
        return _PLAIN_ACTIONS[code - _PLAIN]
    return Undo(code - _UNDO) if code < _REDO else Redo(code - _REDO)
