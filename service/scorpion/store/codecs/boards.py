"""Rows as sorted-set members. Every score is 0, so a board is in the byte order of its members.

A member is its order, the player's id, then the figures that the order does not hold.
Players whose order is equal share a rank.
"""

import struct

from scorpion.model.rankings import (
    METRICS,
    PLAY_STYLES,
    BestGame,
    Figures,
    Metric,
    PlayStyle,
    Standing,
    WinRate,
    Wins,
)
from scorpion.store.ids import PLAYER_ID_SIZE

_ORDERS = {
    "best_game": struct.Struct(">?BHQQ"),
    "wins": struct.Struct(">IQ"),
    "win_rate": struct.Struct(">Q"),
}
_COUNTS = struct.Struct(">II")
_MOST_WINS = 2**32 - 1
_RATE_SCALE = 10**15
SEQUENCE_DIGITS = 12

# A contest's boards, in the order that a standings record lists its members.
SLOTS: list[tuple[Metric, PlayStyle]] = [(metric, play) for metric in METRICS for play in PLAY_STYLES]


def dump_member(player_id: str, figures: Figures | None) -> bytes:
    player = bytes.fromhex(player_id)
    if isinstance(figures, BestGame):
        order = _ORDERS["best_game"].pack(
            not figures.won, 52 - figures.score, figures.moves, figures.duration_ms, figures.finished_at
        )
        return order + player + bytes.fromhex(figures.game_id)
    if isinstance(figures, Wins):
        return _ORDERS["wins"].pack(_MOST_WINS - figures.wins, figures.reached_at) + player
    if isinstance(figures, WinRate):
        order = _ORDERS["win_rate"].pack(round((1 - figures.lower_bound) * _RATE_SCALE))
        return order + player + _COUNTS.pack(*figures)
    return b""


def order_of(metric: Metric, member: bytes) -> bytes:
    return member[: _ORDERS[metric].size]


def load_member(metric: Metric, member: bytes) -> tuple[str, Figures]:
    order = _ORDERS[metric]
    player_id, rest = member[order.size :][:PLAYER_ID_SIZE].hex(), member[order.size + PLAYER_ID_SIZE :]
    if metric == "best_game":
        lost, missing, moves, duration_ms, finished_at = order.unpack_from(member)
        return player_id, BestGame(not lost, 52 - missing, moves, duration_ms, finished_at, rest.hex())
    if metric == "wins":
        missing, reached_at = order.unpack_from(member)
        return player_id, Wins(_MOST_WINS - missing, reached_at)
    return player_id, WinRate(*_COUNTS.unpack(rest))


def dump_standing(player_id: str, standing: Standing, sequence: int) -> bytes:
    """The sequence number in decimal, then each slot's member behind a byte of its length."""
    members = [dump_member(player_id, standing.figures(*slot)) for slot in SLOTS]
    return b"%0*d" % (SEQUENCE_DIGITS, sequence) + b"".join(
        bytes([len(member)]) + member for member in members
    )


def member_in(record: bytes, metric: Metric, play: PlayStyle) -> bytes:
    at = SEQUENCE_DIGITS
    for _ in range(SLOTS.index((metric, play))):
        at += 1 + record[at]
    return record[at + 1 : at + 1 + record[at]]
