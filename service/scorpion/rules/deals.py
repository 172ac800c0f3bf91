"""Shuffles. Every deck is in dealing order."""

import hashlib
import math
import random
import secrets
from collections.abc import Callable
from typing import Literal, TypeAlias

from scorpion.rules.cards import DECK, RANKS, Cards

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]

# Stored games name their level by position here.
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

MAX_DEAL_NUMBER = 10**20 - 1
FIRST_MERSENNE_NUMBER = 32000
_ORDERS = math.factorial(52)


def numbered_deck(number: int) -> Cards:
    """The deck that gives the layout of the same game number in PySolFC."""
    if number < FIRST_MERSENNE_NUMBER:
        deck = [rank + suit for rank in RANKS for suit in "CDHS"]
        pick_below = _congruential(number)
    else:
        deck = [rank + suit for suit in "CSHD" for rank in RANKS]
        pick_below = _mersenne(number)
    for place in range(51, 0, -1):
        other = pick_below(place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(reversed(deck))


def secret_deck() -> Cards:
    """Every order is equally likely: one secret number, from one system call, picks among them all."""
    order = secrets.randbelow(_ORDERS)
    cards, deck = list(DECK), []
    while cards:
        order, place = divmod(order, len(cards))
        deck.append(cards.pop(place))
    return tuple(deck)


def commitment(salt: str, deck: Cards) -> str:
    """A promise of these cards that gives none of them away."""
    return hashlib.sha256(f"{salt}:{' '.join(deck)}".encode()).hexdigest()


def _congruential(state: int) -> Callable[[int], int]:
    def pick_below(bound: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**31
        return (state >> 16) % bound

    return pick_below


def _mersenne(seed: int) -> Callable[[int], int]:
    generator = random.Random(seed)
    return lambda bound: int(generator.random() * bound)
