"""A card is its rank and its suit, as in "TH"."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"

DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
INDEX = {card: index for index, card in enumerate(DECK)}

# A card fits on its parent: the same suit, one rank higher.
PARENT = {card: DECK[index + 1] for card, index in INDEX.items() if card[0] != "K"}
CHILD = {parent: card for card, parent in PARENT.items()}

KINGS: Cards = tuple("K" + suit for suit in SUITS)
RUNS = {suit: tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS}

_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def name_of(card: Card) -> str:
    """The card as a player says it: "10 of hearts"."""
    return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"
