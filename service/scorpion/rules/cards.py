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
