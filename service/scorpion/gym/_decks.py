"""The environments' decks, as card numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorpion.rules.cards import DECK, INDEX
from scorpion.rules.deals import Difficulty, numbered_deck
from scorpion.rules.variants import Rules
from scorpion.solver.winnable import is_winnable

# One call shuffles this many decks ahead: a call for each would cost more than playing them.
_AHEAD = 64


class ListedDeals:
    """Numbered deals, handed out in order and then again."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self.turn = 0
        self.numbers: NDArray[Any] = np.array(numbers, np.int64 if max(numbers) < 2**63 else object)
        decks = {number: bytes(map(INDEX.__getitem__, numbered_deck(number))) for number in set(numbers)}
        cards = b"".join(map(decks.__getitem__, numbers))
        self._decks = np.frombuffer(cards, np.uint8).reshape(-1, len(DECK))

    def draw(self, count: int) -> tuple[NDArray[np.uint8], NDArray[Any]]:
        """The next decks, and their numbers."""
        turns = np.arange(self.turn, self.turn + count) % len(self.numbers)
        self.turn = (self.turn + count) % len(self.numbers)
        return self._decks[turns], self.numbers[turns]


class Shuffles:
    """For each game, the decks that its generator gives."""

    def __init__(self, games: int, winnable_under: Rules | None, difficulty: Difficulty | None) -> None:
        self._winnable_under, self._difficulty = winnable_under, difficulty
        self._generators: dict[int, np.random.Generator] = {}
        # A single environment's generator is public, so its state alone must decide the next deal.
        self._in_order = np.tile(np.arange(len(DECK)), (_AHEAD if games > 1 else 1, 1))
        self._ahead = np.zeros((games, *self._in_order.shape), np.uint8)
        self._left = np.zeros(games, np.intp)

    def seed(self, game: int, generator: np.random.Generator | None) -> None:
        """Given none, a game that already has a generator keeps it."""
        if (old := self._generators.get(game)) is None or generator not in (None, old):
            self._generators[game], self._left[game] = generator or np.random.default_rng(), 0

    def draw(self, games: NDArray[np.intp]) -> NDArray[np.uint8]:
        """A deck for each of these games."""
        decks = self._shuffles(games)
        if rules := self._winnable_under:
            unproved = list(range(len(games)))
            while unproved := [
                row
                for row in unproved
                if not is_winnable(rules, tuple(DECK[n] for n in decks[row].tolist()), self._difficulty)
            ]:
                decks[unproved] = self._shuffles(games[unproved])
        return decks

    def _shuffles(self, games: NDArray[np.intp]) -> NDArray[np.uint8]:
        for game in games[self._left[games] == 0].tolist():
            self._ahead[game] = self._generators[game].permuted(self._in_order, axis=1)
            self._left[game] = len(self._in_order)
        decks: NDArray[np.uint8] = self._ahead[games, -self._left[games]]
        self._left[games] -= 1
        return decks
