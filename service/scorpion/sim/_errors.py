"""What a position raises."""


class IllegalAction(ValueError):
    """The rules forbid the action. The message says why."""


class UnknownCard(Exception):
    """The answer depends on a card that the position does not know. Ask a `sample` of it instead."""


class InvalidPosition(ValueError):
    """The text is not a position. The message names the line and the card, where one is at fault."""


def fault(line_number: int, message: str) -> InvalidPosition:
    return InvalidPosition(f"Line {line_number}: {message}")
