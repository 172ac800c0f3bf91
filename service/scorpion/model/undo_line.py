"""The undo line."""

from dataclasses import dataclass

from scorpion.rules.changes import take_back
from scorpion.rules.play import Step, play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules


@dataclass(slots=True)
class UndoLine:
    """A line never changes. Its lists are shared with its successors, who only add to them.

    A loaded line holds just the steps that the request can reach, from `_first` on. Each table on the way is
    worked out once and kept, so that going far back and forth, again and again, costs next to nothing.
    """

    depth: int  # steps played
    length: int  # steps played, and steps that redo can play again
    _first: int
    _steps: list[Step]
    _tables: list[Table | None]  # before each step, and after the last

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
        tables = [*[None] * len(done), table, *[None] * len(undone)]
        return cls(depth, length, depth - len(done), [*done, *undone], tables)

    def step(self, depth: int) -> Step:
        """The step that leads on from this depth."""
        return self._steps[depth - self._first]

    def extended(self, step: Step, table: Table) -> "UndoLine":
        here, steps, tables = self.depth - self._first, self._steps, self._tables
        if here < len(steps):
            steps, tables = steps[:here], tables[: here + 1]
        steps.append(step)
        tables.append(table)
        return UndoLine(self.depth + 1, self.depth + 1, self._first, steps, tables)

    def at(self, rules: Rules, depth: int) -> tuple["UndoLine", Table]:
        """The line undone or redone to this depth, and its table there."""
        target = known = depth - self._first
        while (table := self._tables[known]) is None:
            known += 1 if depth < self.depth else -1
        for place in range(known - 1, target - 1, -1):
            table = self._tables[place] = take_back(table, self._steps[place])[0]
        for place in range(known, target):
            table = self._tables[place + 1] = play(rules, table, self._steps[place].play)[0]
        return UndoLine(depth, self.length, self._first, self._steps, self._tables), table
