"""Rows as sorted-set members. Every score is 0, so a board is in the byte order of its members.

A member is its order, the player's id, then the figures that the order does not hold.
Players whose order is equal share a rank.
"""

import struct
from collections.abc import Sequence
from typing import TypeAlias

from scorpion.model.rankings import (
    METRICS,
    PLAY_STYLES,
    AnyContest,
    AnyStanding,
    BestGame,
    Board,
    Figures,
    Metric,
    PlayStyle,
    TournamentContest,
    WinRate,
    Wins,
)
from scorpion.model.scorecards import TournamentFigures
from scorpion.store.ids import PLAYER_ID_SIZE

_ORDERS = {
    "best_game": struct.Struct(">?BHQQ"),
    "wins": struct.Struct(">IQ"),
    "win_rate": struct.Struct(">Q"),
    "tournament": struct.Struct(">IIIQ"),
}
_COUNTS = struct.Struct(">II")
_PLAYED = struct.Struct(">H")
_MOST = 2**32 - 1  # where more is better, the order holds what is missing from this
_RATE_SCALE = 10**15
SEQUENCE_DIGITS = 12

Slots: TypeAlias = Sequence[tuple[Metric, PlayStyle]]

# A contest's boards, in the order that a player's standing lists its members.
_RANKED_SLOTS: Slots = [(metric, play) for metric in METRICS for play in PLAY_STYLES]
_TOURNAMENT_SLOTS: Slots = [("tournament", "any")]


def slots_of(contest: AnyContest) -> Slots:
    return _TOURNAMENT_SLOTS if isinstance(contest, TournamentContest) else _RANKED_SLOTS


def slot_of(board: Board) -> int:
    return slots_of(board.contest).index((board.metric, board.play))


def dump_member(player_id: str, figures: Figures | None) -> bytes:
    player = bytes.fromhex(player_id)
    if isinstance(figures, BestGame):
        order = _ORDERS["best_game"].pack(
            not figures.won, 52 - figures.score, figures.moves, figures.duration_ms, figures.finished_at
        )
        return order + player + bytes.fromhex(figures.game_id)
    if isinstance(figures, Wins):
        return _ORDERS["wins"].pack(_MOST - figures.wins, figures.reached_at) + player
    if isinstance(figures, WinRate):
        order = _ORDERS["win_rate"].pack(round((1 - figures.lower_bound) * _RATE_SCALE))
        return order + player + _COUNTS.pack(*figures)
    if isinstance(figures, TournamentFigures):
        wins, played, score, moves, duration_ms = figures
        order = _ORDERS["tournament"].pack(_MOST - wins, _MOST - score, moves, duration_ms)
        return order + player + _PLAYED.pack(played)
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
        return player_id, Wins(_MOST - missing, reached_at)
    if metric == "tournament":
        wins, score, moves, duration_ms = order.unpack_from(member)
        (played,) = _PLAYED.unpack(rest)
        return player_id, TournamentFigures(_MOST - wins, played, _MOST - score, moves, duration_ms)
    return player_id, WinRate(*_COUNTS.unpack(rest))


def dump_standing(player_id: str, contest: AnyContest, standing: AnyStanding, sequence: int) -> bytes:
    """The sequence number in decimal, then each slot's member behind a byte of its length."""
    members = [dump_member(player_id, standing.figures(*slot)) for slot in slots_of(contest)]
    return b"%0*d" % (SEQUENCE_DIGITS, sequence) + b"".join(
        bytes([len(member)]) + member for member in members
    )


def member_in(record: bytes, board: Board) -> bytes:
    at = SEQUENCE_DIGITS
    for _ in range(slot_of(board)):
        at += 1 + record[at]
    return record[at + 1 : at + 1 + record[at]]
