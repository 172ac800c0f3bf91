"""What the rest of the solver uses. The compiled module offers the same names."""

from scorpion.solver.core.advice import advise
from scorpion.solver.core.board import Board
from scorpion.solver.core.search import Search

__all__ = ["Board", "Search", "advise"]
