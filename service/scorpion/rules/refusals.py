"""Why the rules forbid a move. A refusal speaks only of what the player can see."""

from typing import Literal, TypeAlias

from scorpion.refusals import Refusal
from scorpion.words.sentences import say

Reason: TypeAlias = Literal[
    "card_not_visible", "wrong_source", "same_column", "does_not_fit", "king_required", "no_destination"
]


class IllegalMove(Refusal):
    """`key` and `args` are as for `say`. The sentence's code is the reason."""

    def __init__(self, key: str, /, **args: object) -> None:
        sentence = say(key, **args)
        super().__init__("illegal_move", sentence, reason=sentence.code)
