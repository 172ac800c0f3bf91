"""Choosing a play by guessing the unseen cards.

The guesses that can be won are the only ones that matter. A play that keeps all of them winnable is
taken at once, one that leads soonest to an unseen card first. When every play loses some, what is
compared is whole ways to the next unseen card: until then the player learns nothing, so one way must
serve every guess. Comparing single plays would overrate those that merely put the choice off.
"""

import cython

from scorpion.solver.core.board import DEAL, FLOOR, TO_EMPTY, Board
from scorpion.solver.core.guesses import Guesses
from scorpion.solver.core.hops import MOST_ARRANGEMENTS, arrange, hoppers, list_arrangements
from scorpion.solver.core.machine import Bits, Ints, bit, lowest, new_ints, release
from scorpion.solver.core.moves import chain_end, fillers, fitting, may_deal
from scorpion.solver.core.pruning import NO_PLAY, safe_play
from scorpion.solver.core.search import WON, Search

# A step is a play (7 bits), the arrangement to hop to first or 0 (18 bits), and its rank (5 bits).
PLAY_BITS = 127
STEP_BITS = 33554431
RANK_SHIFT = 25
FAR = 15  # the rank of a play that leads to no unseen card

DEEPEST = 16
MOST_GUESSES = 512
STEPS_SIZE = 4096
SAFETY_GUESSES = 48
HOPELESS = 1000  # guesses, none of them winnable
PATIENCE = 500  # positions for one guess: a win that is harder to find is not counted


@cython.final
@cython.cclass
class Advisor:
    board: Board
    guesses: Guesses
    search: Search
    limit: cython.longlong

    tried = cython.declare(cython.int, visibility="readonly")  # guesses
    winnable = cython.declare(cython.int, visibility="readonly")
    choice: cython.int

    alive: Ints  # the numbers of the guesses still winnable, a stretch for each depth
    steps: Ints  # the steps to weigh, a stretch for each depth
    way: Ints  # the step taken at each depth
    arrangements: Ints

    def __init__(self, guesses: Guesses, search: Search) -> None:
        self.board = guesses.board
        self.guesses = guesses
        self.search = search
        self.tried = self.winnable = 0
        self.alive = new_ints(MOST_GUESSES * (DEEPEST + 1))
        self.steps = new_ints(STEPS_SIZE)
        self.way = new_ints(DEEPEST)
        self.arrangements = new_ints(MOST_ARRANGEMENTS)

    def __dealloc__(self) -> None:
        release(self.alive)
        release(self.steps)
        release(self.way)
        release(self.arrangements)

    def obvious_play(self) -> int:
        """The only play, or one that pruning proves safe in many guesses; else NO_PLAY."""
        play: cython.int
        with cython.nogil:
            play = self.find_obvious()
        return play

    def gather(self, wanted: cython.int, budget: cython.int) -> None:
        """Try more guesses, until `wanted` are winnable or the budget is spent."""
        patience: cython.int = budget // self.guesses.orders
        patience = max(patience, PATIENCE)
        with cython.nogil:
            self.limit = self.search.positions + budget
            while self.winnable < min(wanted, MOST_GUESSES) and self.more_to_try():
                self.guesses.lay(self.tried)
                if self.search.probe(patience) == WON:
                    self.alive[self.winnable] = self.tried
                    self.winnable += 1
                self.tried += 1

    def compare_with(self, opening: Guesses, search: Search, budget: cython.int) -> tuple[int, int]:
        """Of the guesses tried that were winnable at the opening: how many still are, and how many are not.

        Unseen cards never move, so a guess of one number is the same deal on both tables.
        """
        patience: cython.int = budget // self.guesses.orders
        patience = max(patience, PATIENCE)
        kept: cython.int = 0
        lost: cython.int = 0
        number: cython.int = 0
        with cython.nogil:
            while number < self.tried and search.positions < budget:
                if kept < self.winnable and self.alive[kept] == number:
                    kept += 1
                else:
                    opening.lay(number)
                    lost += search.probe(patience) == WON
                number += 1
        return kept, lost

    def choose(self, budget: cython.int) -> tuple[int, list[int]]:
        """The best play for the guesses gathered, and the arrangements that suit it, if it needs one."""
        end: cython.int = 0
        with cython.nogil:
            self.limit = self.search.positions + budget
            self.guesses.lay(0)
            self.list_steps(0)
            self.choice = self.steps[0] & STEP_BITS
            if self.winnable:
                self.weigh(0, 0, self.winnable, 0, 0)
                if self.choice > PLAY_BITS:
                    self.limit = self.search.positions + budget // 2
                    end = self.list_as_good()
        return self.choice & PLAY_BITS, [self.arrangements[index] for index in range(end)]

    @cython.cfunc
    def more_to_try(self) -> cython.bint:
        if self.winnable == 0 and self.tried == HOPELESS:
            return False
        return cython.cast(Bits, self.tried) < self.guesses.orders and not self.is_spent()

    @cython.cfunc
    @cython.inline
    def is_spent(self) -> cython.bint:
        return self.search.positions >= self.limit

    @cython.cfunc
    def find_obvious(self) -> cython.int:
        self.guesses.lay(0)
        if self.list_steps(0) == 1:
            return self.steps[0] & PLAY_BITS
        fits: Bits = fitting(self.board)
        safe: Bits = fits | fillers(self.board) if self.board.kings_only else fits
        rest: Bits
        card: Bits
        number: cython.int
        for number in range(SAFETY_GUESSES):
            self.guesses.lay(number)
            rest = safe
            while rest:
                card = bit(lowest(rest))
                rest ^= card
                if safe_play(self.board, card & fits, card & ~fits) == NO_PLAY:
                    safe ^= card
            if not safe:
                return NO_PLAY
        return lowest(safe & fits) if safe & fits else lowest(safe) + TO_EMPTY

    @cython.cfunc
    def weigh(
        self, depth: cython.int, first: cython.int, size: cython.int, base: cython.int, best: cython.int
    ) -> cython.int:
        """How many of the `size` guesses at alive[first] survive the best way on, if more than `best`."""
        self.follow(self.alive[first], depth)
        if self.guesses.shows_news() or self.board.is_won() or depth == DEEPEST or base > STEPS_SIZE // 2:
            return size
        end: cython.int = self.list_steps(base)
        index: cython.int
        kept: cython.int
        for index in range(base, end):
            self.way[depth] = self.steps[index] & STEP_BITS
            if self.sift(depth + 1, first, size, size) == size:
                if depth > 0:
                    return self.weigh(depth + 1, first, size, end, best)
                self.choice = self.way[0]
                return size
        for index in range(base, end):
            self.way[depth] = self.steps[index] & STEP_BITS
            kept = self.sift(depth + 1, first, size, best + 1)
            if kept > best:
                kept = self.weigh(depth + 1, first + size, kept, end, best)
            if kept > best:
                best = kept
                if depth == 0:
                    self.choice = self.way[0]
        return best

    @cython.cfunc
    def sift(self, depth: cython.int, first: cython.int, size: cython.int, needed: cython.int) -> cython.int:
        """Copy the guesses that survive the way to just after their stretch; 0 if fewer than `needed` do."""
        kept: cython.int = 0
        index: cython.int
        for index in range(size):
            if kept + size - index < needed or self.is_spent():
                return 0
            self.follow(self.alive[first + index], depth)
            if self.search.probe(2 * PATIENCE) == WON:
                self.alive[first + size + kept] = self.alive[first + index]
                kept += 1
        return kept if kept >= needed else 0

    @cython.cfunc
    def list_as_good(self) -> cython.int:
        """The arrangements that keep every guess that the chosen one keeps, so that no hop is needless."""
        self.way[0] = self.choice
        size: cython.int = self.sift(1, 0, self.winnable, 0)
        self.guesses.lay(0)
        end: cython.int = 0
        index: cython.int
        for index in range(list_arrangements(self.board, self.arrangements, 0)):
            self.way[0] = self.arrangements[index] << 7 | self.choice & PLAY_BITS
            if self.way[0] == self.choice or self.sift(1, self.winnable, size, size) == size:
                self.arrangements[end] = self.arrangements[index]
                end += 1
        return end

    @cython.cfunc
    def follow(self, number: cython.int, depth: cython.int) -> None:
        index: cython.int
        self.guesses.lay(number)
        for index in range(depth):
            if self.way[index] > PLAY_BITS:
                arrange(self.board, self.way[index] >> 7)
            self.board.play(self.way[index] & PLAY_BITS)

    @cython.cfunc
    def list_steps(self, base: cython.int) -> cython.int:
        """Write the board's steps from steps[base] on, the nearest to an unseen card first."""
        fits: Bits = fitting(self.board)
        fills: Bits = fillers(self.board)
        end: cython.int = base
        hops: cython.bint = (
            self.board.kings_only
            and self.board.awaits_deal()
            and self.board.empties > 0
            and hoppers(self.board) != 0
        )
        if may_deal(self.board, fits | fills):
            end = self.enlist(DEAL, hops, base, end)
        while fits:
            end = self.enlist(lowest(fits), False, base, end)
            fits &= fits - 1
        while fills:
            end = self.enlist(lowest(fills) + TO_EMPTY, hops and self.board.empties == 1, base, end)
            fills &= fills - 1
        return end

    @cython.cfunc
    def enlist(self, play: cython.int, hops: cython.bint, base: cython.int, end: cython.int) -> cython.int:
        rank: cython.int = self.rank(play)
        ways: cython.int = list_arrangements(self.board, self.arrangements, 0) if hops else 1
        index: cython.int
        place: cython.int
        for index in range(ways):
            place = end + index
            while place > base and self.steps[place - 1] >> RANK_SHIFT > rank:
                self.steps[place] = self.steps[place - 1]
                place -= 1
            self.steps[place] = rank << RANK_SHIFT | (self.arrangements[index] << 7 if hops else 0) | play
        return end + ways

    @cython.cfunc
    def rank(self, play: cython.int) -> cython.int:
        """The deal and an empty column are spent only once, so they wait for plays that cost nothing."""
        if play == DEAL:
            return FAR + 1
        if play < TO_EMPTY:
            return self.distance(play, FAR)
        if chain_end(self.board, play - TO_EMPTY) >= FLOOR:
            return FAR  # it wins a column back
        return FAR + 1 + self.distance(play, FAR)

    @cython.cfunc
    def distance(self, play: cython.int, most: cython.int) -> cython.int:
        """How many more plays, each made possible by the one before, show an unseen card; up to `most`."""
        shifts: cython.int = self.board.shifts
        before: Bits = fitting(self.board)
        fresh: Bits
        self.board.play(play)
        if self.guesses.shows_news():
            most = 0
        fresh = fitting(self.board) & ~before
        while fresh and most > 1:
            most = 1 + self.distance(lowest(fresh), most - 1)
            fresh &= fresh - 1
        self.board.rewind(shifts)
        return most
