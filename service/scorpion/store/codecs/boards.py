"""Rows as sorted-set members. Every score is 0, so a board is in the byte order of its members.

A member is its order, the player's id, then the figures that the order does not hold.
"""

from functools import lru_cache

from scorpion.model.contests.base import Board, Contest, Figures, Standing
from scorpion.store.ids import PLAYER_ID, PLAYER_ID_SIZE

SEQUENCE_DIGITS = 12


def dump_member(player_id: str, figures: Figures | None) -> bytes:
    if figures is None:
        return b""
    order, rest = figures.dump()
    return figures.ORDER.pack(*order) + bytes.fromhex(player_id) + rest


@lru_cache(maxsize=4096)
def load_member(kind: type[Figures], member: bytes) -> tuple[str, Figures]:
    rest = member[kind.ORDER.size :]
    player_id = rest[:PLAYER_ID_SIZE].hex()
    figures = kind.load(kind.ORDER.unpack_from(member), rest[PLAYER_ID_SIZE:])
    if len(rest) < PLAYER_ID_SIZE or dump_member(player_id, figures) != member:
        raise ValueError("a row")
    return player_id, figures


def dump_standing(player_id: str, contest: Contest, standing: Standing, sequence: int) -> bytes:
    """The sequence number in decimal, then each ranking's member behind a byte of its length."""
    members = [dump_member(player_id, standing.figures(ranking)) for ranking in contest.RANKINGS]
    return b"%0*d" % (SEQUENCE_DIGITS, sequence) + b"".join(
        bytes([len(member)]) + member for member in members
    )


def place_in_standing(board: Board) -> int:
    return list(board.contest.RANKINGS).index(board.ranking)


def members_in(record: bytes) -> list[bytes]:
    members, at = [], SEQUENCE_DIGITS
    while at < len(record):
        members.append(record[at + 1 : at + 1 + record[at]])
        at += 1 + record[at]
    return members


def check_standing(contest: Contest, player_id: str, record: bytes) -> None:
    rows = zip(contest.RANKINGS.values(), members_in(record), strict=True)
    named = {load_member(kind, member)[0] for kind, member in rows if member}
    if not (record[:SEQUENCE_DIGITS].isdigit() and PLAYER_ID.fullmatch(player_id) and named <= {player_id}):
        raise ValueError("a standing")
