"""The vector environment's shuffles: for each game, those that a single environment with its seed draws."""

import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray

from scorpion.rules.cards import DECK
from scorpion.rules.variants import Rules
from scorpion.solver.winnable import is_winnable

# One call shuffles this many decks ahead: a call for each would cost more than playing them.
_AHEAD = 64
_IN_ORDER = np.tile(np.arange(len(DECK)), (_AHEAD, 1))


class Decks:
    def __init__(self, games: int, winnable_under: Rules | None) -> None:
        self._winnable_under = winnable_under
        self._generators: dict[int, np.random.Generator] = {}
        self._ahead = np.zeros((games, _AHEAD, len(DECK)), np.uint8)
        self._used = np.full(games, _AHEAD)

    def seed(self, game: int, seed: int | None) -> None:
        """Without a seed, a game that already has a generator keeps it."""
        if seed is not None or game not in self._generators:
            self._generators[game] = seeding.np_random(seed)[0]
            self._used[game] = _AHEAD

    def draw(self, games: NDArray[np.intp]) -> NDArray[np.uint8]:
        """A deck for each of these games, as card numbers."""
        decks = self._shuffles(games)
        if rules := self._winnable_under:
            unproved = list(range(len(games)))
            while unproved := [
                row for row in unproved if not is_winnable(rules, tuple(DECK[n] for n in decks[row].tolist()))
            ]:
                decks[unproved] = self._shuffles(games[unproved])
        return decks

    def _shuffles(self, games: NDArray[np.intp]) -> NDArray[np.uint8]:
        used = self._used[games]
        for row in (used == _AHEAD).nonzero()[0].tolist():
            self._ahead[games[row]] = self._generators[games[row]].permuted(_IN_ORDER, axis=1)
            used[row] = 0
        self._used[games] = used + 1
        decks: NDArray[np.uint8] = self._ahead[games, used]
        return decks
