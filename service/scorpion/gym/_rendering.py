"""An observation as text or as a picture."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from scorpion.gym._encoding import Observation, table_of
from scorpion.rules.cards import Card, Cards
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import UNSEEN
from scorpion.sim._text import closing_lines

Picture: TypeAlias = NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]

_FELT, _PAPER, _BACK, _RED, _BLACK = (
    (20, 100, 60),
    (250, 250, 245),
    (50, 80, 160),
    (200, 20, 30),
    (20, 20, 20),
)
# In pixels, before the picture is doubled in size. A column of all 52 cards fits.
_CARD_WIDTH, _CARD_HEIGHT, _OVERLAP, _GAP, _HEIGHT = 20, 26, 7, 4, 392
# Five rows of dots for each rank and suit.
_GLYPHS = {
    "A": ".#. #.# ### #.# #.#",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "T": "#.### #.#.# #.#.# #.#.# #.###",
    "J": "..# ..# ..# #.# ###",
    "Q": ".##. #..# #..# #.#. .#.#",
    "K": "#.# #.# ##. #.# #.#",
    "C": ".###. .###. ##.## ##.## ..#..",
    "D": "..#.. .###. ##### .###. ..#..",
    "H": "##.## ##### ##### .###. ..#..",
    "S": "..#.. .###. ##### ##### ..#..",
}


def render(mode: str | None, observation: Observation, score: int, rules: Rules) -> str | Picture | None:
    table = table_of(observation)
    if mode == "ansi":
        return _text(table, score, rules)
    return _picture([*table.columns, (), table.reserve]) if mode == "rgb_array" else None


def _text(table: Table, score: int, rules: Rules) -> str:
    """Without the closing lines, `Position.parse` could not read it rightly."""
    rows = [
        *([f"{index}:", *cards] for index, cards in enumerate(table.columns)),
        ["Reserve:", *table.reserve],
    ]
    lines = [*map(" ".join, rows), f"Score: {score}", *closing_lines(rules, table.cleared)]
    return "\n".join(lines).replace(UNSEEN, "##") + "\n"


def _picture(piles: list[Cards]) -> Picture:
    """The columns from the left, and the reserve set apart on the right. Its size never changes in a game."""
    pitch = _CARD_WIDTH + _GAP
    picture = np.full((_HEIGHT, len(piles) * pitch + 2 * _GAP, 3), _FELT, np.uint8)
    for index, cards in enumerate(piles):
        for depth, card in enumerate(cards):
            top, left = _GAP + depth * _OVERLAP, _GAP + index * pitch
            picture[top : top + _CARD_HEIGHT, left : left + _CARD_WIDTH] = _card(card)
    return picture.repeat(2, axis=0).repeat(2, axis=1)


@cache
def _card(name: Card) -> Picture:
    card = np.full((_CARD_HEIGHT, _CARD_WIDTH, 3), (150, 150, 150), np.uint8)
    card[1:-1, 1:-1] = _BACK if name == UNSEEN else _PAPER
    if name != UNSEEN:
        for left, letter in zip((3, 11), name, strict=True):
            dots = np.array([[dot == "#" for dot in row] for row in _GLYPHS[letter].split()])
            card[2:7, left : left + dots.shape[1]][dots] = _RED if name[1] in "DH" else _BLACK
    return card
