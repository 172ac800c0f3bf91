"""What the rest of the solver uses. The compiled module offers the same names."""

from scorpion.solver.core.advice import Advisor
from scorpion.solver.core.board import Board
from scorpion.solver.core.episodes import Episodes
from scorpion.solver.core.guesses import Guesses
from scorpion.solver.core.hops import hop_to_nearest
from scorpion.solver.core.playouts import careless_wins
from scorpion.solver.core.pruning import is_plainly_lost
from scorpion.solver.core.search import Search

__all__ = [
    "Advisor",
    "Board",
    "Episodes",
    "Guesses",
    "Search",
    "careless_wins",
    "hop_to_nearest",
    "is_plainly_lost",
]
