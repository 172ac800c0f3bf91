"""The undo line: two linked stacks, so that a step costs the same however long the game."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from scorpion.rules.play import Step

Stack: TypeAlias = "tuple[Step, Stack] | None"


class Line(NamedTuple):
    """A loaded line holds only the steps that the request can reach; the counts are always whole."""

    depth: int = 0  # steps played
    length: int = 0  # steps played, and steps that redo can play again
    done: Stack = None
    undone: Stack = None

    def extended(self, step: Step) -> "Line":
        return Line(self.depth + 1, self.depth + 1, (step, self.done), None)

    def back(self) -> tuple["Line", Step]:
        assert self.done is not None
        step, rest = self.done
        return Line(self.depth - 1, self.length, rest, (step, self.undone)), step

    def forward(self) -> tuple["Line", Step]:
        assert self.undone is not None
        step, rest = self.undone
        return Line(self.depth + 1, self.length, (step, self.done), rest), step

    def played(self) -> list[Step]:
        """The steps played, oldest first."""
        steps, stack = [], self.done
        while stack:
            step, stack = stack
            steps.append(step)
        return steps[::-1]


def stacked(steps: Iterable[Step]) -> Stack:
    """The last step comes out on top."""
    stack: Stack = None
    for step in steps:
        stack = (step, stack)
    return stack
