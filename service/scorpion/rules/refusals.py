"""Why the rules forbid a move. A refusal speaks only of what the player can see."""

from typing import Literal, TypeAlias

from scorpion.refusals import Refusal

Reason: TypeAlias = Literal[
    "card_not_visible", "wrong_source", "same_column", "does_not_fit", "king_required", "no_destination"
]


class IllegalMove(Refusal):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__("illegal_move", message, reason=reason)
