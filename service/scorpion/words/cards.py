"""Cards and suits as a player says them."""

_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_RANK_ABOVE = dict(zip("A23456789TJQ", "23456789TJQK", strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def name_of(card: str) -> str:
    """ "TH" is the "10 of hearts"."""
    return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"


def name_of_card_above(card: str) -> str:
    """The card that this one fits on."""
    return name_of(_RANK_ABOVE[card[0]] + card[1])
