"""How any layer says no to a caller. The API turns a refusal into a problem document."""

from typing import TypeVar

from scorpion.words.sentences import Sentence, say

T = TypeVar("T")


class Refusal(Exception):
    """`code` is stable, for programs; the message is for the player."""

    def __init__(self, code: str, message: str, **facts: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.facts = facts


class Conflict(Refusal):
    """A 409: not possible as things stand. `key` and `args` are as for `say`."""

    def __init__(self, key: str, /, **args: object) -> None:
        sentence = say(key, **args)
        super().__init__(sentence.code, sentence)


class NotFound(Refusal):
    def __init__(self, key: str, /, **args: object) -> None:
        super().__init__("not_found", say(key, **args))


class InvalidField(Refusal):
    """A value in the request that cannot be right, such as a column that the variant does not have."""

    def __init__(self, pointer: str, message: Sentence) -> None:
        super().__init__("invalid_request", message)
        self.pointer = pointer


def found(record: T | None, key: str = "no_such_player") -> T:
    """The store gives None for what is gone."""
    if record is None:
        raise NotFound(key)
    return record
