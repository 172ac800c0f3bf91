"""What the rest of the solver uses. The compiled module offers the same names."""

from scorpion.solver.core.advice import Advisor as Advisor
from scorpion.solver.core.board import Board as Board
from scorpion.solver.core.episodes import Episodes as Episodes
from scorpion.solver.core.guesses import Guesses as Guesses
from scorpion.solver.core.hops import hop_to_nearest as hop_to_nearest
from scorpion.solver.core.playouts import careless_wins as careless_wins
from scorpion.solver.core.pruning import is_plainly_lost as is_plainly_lost
from scorpion.solver.core.search import Search as Search
