"""The score is read off the table as it stands, so no cycle of moves raises it."""

from collections.abc import Iterable
from functools import lru_cache

from scorpion.rules.cards import CHILD, Cards

# By the length of a run.
POINTS = (0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 9, 11, 13)


def score_runs(face_up: Iterable[Cards], cleared: str) -> tuple[int, str]:
    """The score of these face-up cards, and the suits whose run is whole."""
    score, whole = 13 * len(cleared), ""
    for points, suits in map(_score_column, face_up):
        score += points
        whole += suits
    return score, cleared + "".join(sorted(whole))


@lru_cache(maxsize=4096)  # a move leaves most columns as they were
def _score_column(cards: Cards) -> tuple[int, str]:
    score, whole, length, expected = 0, "", 0, None
    for card in cards:
        if card == expected:
            length += 1
            if length == 13:
                whole += card[1]
        else:
            score += POINTS[length]
            length = 1
        expected = CHILD.get(card)
    return score + POINTS[length], whole
