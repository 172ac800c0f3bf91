"""Why the rules say no. A refusal speaks only of what the player can see."""

from typing import Literal, TypeAlias

Reason: TypeAlias = Literal[
    "card_not_visible", "wrong_source", "same_column", "does_not_fit", "king_required", "no_destination"
]


class Refusal(Exception):
    """`code` is stable, for programs; the message is for the player."""

    def __init__(self, code: str, message: str, **facts: object) -> None:
        super().__init__(message)
        self.code = code
        self.facts = facts


class IllegalMove(Refusal):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__("illegal_move", message, reason=reason)


class InvalidField(Refusal):
    """A value that no table could accept, such as a column that the variant does not have."""

    def __init__(self, pointer: str, message: str) -> None:
        super().__init__("invalid_request", message)
        self.pointer = pointer
