"""The score is read off the table as it stands, so no cycle of moves raises it."""

from collections.abc import Iterable

from scorpion.rules.cards import CHILD, Cards

# By the length of a run.
POINTS = (0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 9, 11, 13)


def score_runs(face_up: Iterable[Cards], cleared: str) -> tuple[int, str]:
    """The score of these face-up cards, and the suits whose run is whole."""
    score, whole = 13 * len(cleared), ""
    for cards in face_up:
        length, expected = 0, None
        for card in cards:
            if card == expected:
                length += 1
                if length == 13:
                    whole += card[1]
            else:
                score += POINTS[length]
                length = 1
            expected = CHILD.get(card)
        score += POINTS[length]
    return score, cleared + "".join(sorted(whole))
