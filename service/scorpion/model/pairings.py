"""A short code that a person types on a new device, to get a token there."""

import unicodedata
from typing import NamedTuple

from scorpion.model.time import SECOND

# Without 0, O, 1, I and L, and with one of each pair that people confuse: 2 Z, 5 S, 6 G, 8 B, U V.
CODE_ALPHABET = "23456789ACDEFHJKMNPQRTVWXY"
CODE_LENGTH = 8
CODE_LIFETIME = 600 * SECOND
MAX_CODES = 20  # of one player, unused


class Pairing(NamedTuple):
    """What a code's token is made from."""

    player_id: str
    maker: str  # the digest, in hex, of the token that made the code
    guest: bool
    token_expires_at: int | None


def read_code(typed: str) -> str:
    """Case, spaces and dashes do not matter, in whichever form a keyboard or a paste brings them."""
    return "".join(
        char
        for char in unicodedata.normalize("NFKC", typed).upper()
        if not char.isspace() and char != "\N{MINUS SIGN}" and unicodedata.category(char) not in ("Pd", "Cf")
    )
