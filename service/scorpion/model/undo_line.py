"""The undo line."""

from dataclasses import dataclass

from scorpion.rules.changes import take_back
from scorpion.rules.play import Step, play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules


class _Node:
    """A table, and the step that led to it, in a linked list that runs back towards the opening.

    `skip` points further back, at distances that let any earlier node be found in O(log n) hops
    (a skew-binary random-access list).
    """

    __slots__ = ("depth", "previous", "skip", "step", "table")

    def __init__(self, depth: int, previous: "_Node | None", step: Step | None, table: Table | None) -> None:
        self.depth, self.previous, self.step, self.table = depth, previous, step, table
        near = previous and previous.skip
        far = near and near.skip
        even = near and far and depth - 1 - near.depth == near.depth - far.depth
        self.skip: _Node | None = far if even else previous

    def back_to(self, depth: int) -> "_Node":
        node = self
        while node.depth > depth:
            assert node.skip and node.previous, "the line was not loaded this far"
            node = node.skip if node.skip.depth >= depth else node.previous
        assert node.depth == depth, "the line was not loaded this far"
        return node


@dataclass(slots=True)
class UndoLine:
    """A line never changes. It shares its steps with the lines before it, so a new branch copies nothing.

    A loaded line holds just the steps that the request can reach. Each table on the way is worked out once
    and kept, so that going far back and forth, again and again, costs next to nothing.
    """

    depth: int  # steps played
    length: int  # steps played, and steps that redo can play again
    _last: _Node

    @classmethod
    def of(
        cls,
        table: Table,
        depth: int = 0,
        length: int = 0,
        done: tuple[Step, ...] = (),
        undone: tuple[Step, ...] = (),
    ) -> "UndoLine":
        """The line that stands at this table, with the nearest steps on either side in the order of play."""
        node = _Node(depth - len(done), None, None, None if done else table)
        for step in done + undone:
            node = _Node(node.depth + 1, node, step, table if node.depth + 1 == depth else None)
        return cls(depth, length, node)

    def step(self, depth: int) -> Step:
        """The step that leads on from this depth."""
        step = self._last.back_to(depth + 1).step
        assert step is not None, "the line was not loaded this far"
        return step

    def extended(self, step: Step, table: Table) -> "UndoLine":
        depth = self.depth + 1
        return UndoLine(depth, depth, _Node(depth, self._last.back_to(self.depth), step, table))

    def at(self, rules: Rules, depth: int) -> tuple["UndoLine", Table]:
        """The line undone or redone to this depth, and its table there."""
        node_at, known = self._last.back_to, depth
        while (table := node_at(known).table) is None:
            known += 1 if depth < self.depth else -1
        for place in range(known - 1, depth - 1, -1):
            table = node_at(place).table = take_back(table, self.step(place))[0]
        for place in range(known, depth):
            table = node_at(place + 1).table = play(rules, table, self.step(place).play)[0]
        return UndoLine(depth, self.length, self._last), table
