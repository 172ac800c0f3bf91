"""Depth-first search for a win, with every card known."""

import cython

from scorpion.solver.core.board import DEAL, FLOOR, KINGS, LONGEST_LINE, TO_EMPTY, Board
from scorpion.solver.core.hops import MOST_ARRANGEMENTS, arrange, arrangement_of, hoppers, list_arrangements
from scorpion.solver.core.machine import (
    Bits,
    Ints,
    Words,
    bit,
    lowest,
    new_ints,
    new_words,
    release,
    scramble,
)
from scorpion.solver.core.moves import chain_end, fillers, fitting, liftable, may_deal
from scorpion.solver.core.pruning import NO_PLAY, is_doomed, safe_play

LOST = 0
WON = 1
UNKNOWN = 2

# Which idle moves a search makes. Each level includes the one before.
NO_IDLE = 0
HOPS = 1
LIFTS = 2

STACK_SIZE = 16384


@cython.final
@cython.cclass
class Search:
    board: Board
    positions = cython.declare(cython.longlong, visibility="readonly")
    limit: cython.longlong
    idle: cython.int
    partial: cython.bint  # whether a line was left out, so that finding no win proves nothing
    shuffle: Bits  # varies the order of plays from one attempt to the next

    # Positions already met, each as its key ^ its verdict.
    # A newcomer takes the slot of an older one, which costs time and nothing else.
    slots: Words
    slot_mask: Bits
    salt: Bits

    stack: Ints  # the plays still to try, at every depth

    def __init__(self, board: Board, slots: int) -> None:
        """`slots` is a power of two; each takes 8 bytes."""
        self.board = board
        self.positions = 0
        self.shuffle = self.salt = 0
        self.slots = new_words(slots)
        self.slot_mask = slots - 1
        self.stack = new_ints(STACK_SIZE)

    def __dealloc__(self) -> None:
        release(self.slots)
        release(self.stack)

    def solve(self, budget: cython.longlong) -> int:
        """LOST, WON or UNKNOWN. After a win, the board's line is the way to it."""
        verdict: cython.int
        with cython.nogil:
            verdict = self.decide(budget)
        return verdict

    @cython.cfunc
    def decide(self, budget: cython.longlong) -> cython.int:
        """Try short searches in varied orders, few idle moves first, before the one long search.

        Most wins need no idle move, and one bad early play can hide an easy win behind a vast dead end.
        """
        end: cython.longlong = self.positions + budget
        verdict: cython.int
        attempt: cython.int = 0
        idle: cython.int = NO_IDLE
        while end - self.positions > budget - budget // 4:
            self.shuffle = scramble(attempt) if attempt else 0
            verdict = self.attempt(idle, min(500 * (attempt + 1), budget // 4 + 1))
            if verdict == WON or (verdict == LOST and not self.partial):
                return verdict
            if verdict == LOST or attempt == 8:
                idle = min(idle + 1, LIFTS)
            attempt += 1
        self.shuffle = 0
        verdict = self.attempt(LIFTS, end - self.positions)
        return UNKNOWN if verdict == LOST and self.partial else verdict

    @cython.cfunc
    def probe(self, budget: cython.int) -> cython.int:
        """One of many short searches that share what they learn, and give no line. Do not mix with `solve`.

        It leaves out lifts, so no position recurs in a line, and a remembered outcome holds wherever the
        position is met. Where any card fills a column, hops are too many to be worth trying.
        """
        self.idle = HOPS if self.board.kings_only else NO_IDLE
        self.limit = self.positions + budget
        return self.visit(0)

    @cython.cfunc
    def attempt(self, idle: cython.int, budget: cython.longlong) -> cython.int:
        self.idle = idle
        self.limit = self.positions + budget
        self.partial = False
        self.salt = scramble(self.salt)
        return self.visit(0)

    @cython.cfunc
    def visit(self, base: cython.int) -> cython.int:
        """Leaves the board won, or as it found it. The stack is free from `base` on."""
        if self.positions >= self.limit:
            return UNKNOWN
        self.positions += 1
        if self.board.is_won():
            return WON
        # Pruning. A position met before either led to no win or is still being searched.
        key: Bits = self.board.position() ^ self.salt
        slot: Bits = key & self.slot_mask
        if self.slots[slot] ^ key <= WON:
            return self.slots[slot] ^ key
        if self.board.shifts >= LONGEST_LINE or base > STACK_SIZE - 2 * MOST_ARRANGEMENTS:
            self.partial = True
            return LOST
        self.slots[slot] = key
        if is_doomed(self.board):
            return LOST
        verdict: cython.int = self.branch(base)
        if verdict != LOST:
            self.slots[slot] = key ^ verdict
        return verdict

    @cython.cfunc
    def branch(self, base: cython.int) -> cython.int:
        fits: Bits = fitting(self.board)
        fills: Bits = fillers(self.board)
        play: cython.int = safe_play(self.board, fits, fills)
        if play != NO_PLAY:
            return self.after(play, base)
        deal: cython.bint = may_deal(self.board, fits | fills)
        lifts: Bits = liftable(self.board)
        if lifts and self.idle < LIFTS:
            self.partial = True
            lifts = 0
        verdict: cython.int = self.try_each(fits, fills | lifts, deal, base)
        if verdict != LOST or self.board.empties == 0 or not self.board.awaits_deal():
            return verdict
        fills = fills | lifts if self.board.empties == 1 else 0
        if (deal or fills) and hoppers(self.board):
            if self.idle >= HOPS:
                return self.try_arrangements(fills, deal, base)
            self.partial = True
        return LOST

    @cython.cfunc
    def try_arrangements(self, fills: Bits, deal: cython.bint, base: cython.int) -> cython.int:
        shifts: cython.int = self.board.shifts
        present: cython.int = arrangement_of(self.board)
        end: cython.int = list_arrangements(self.board, self.stack, base)
        verdict: cython.int = LOST
        index: cython.int
        for index in range(base, end):
            if self.stack[index] != present:
                arrange(self.board, self.stack[index])
                verdict = self.try_each(0, fills, deal, end)
                if verdict == WON:
                    break
                self.board.rewind(shifts)
                if verdict == UNKNOWN:
                    break
        return verdict

    @cython.cfunc
    def try_each(self, fits: Bits, fills: Bits, deal: cython.bint, base: cython.int) -> cython.int:
        end: cython.int = base
        index: cython.int
        verdict: cython.int
        while fits:
            end = self.enlist(lowest(fits), base, end)
            fits &= fits - 1
        while fills:
            end = self.enlist(lowest(fills) + TO_EMPTY, base, end)
            fills &= fills - 1
        for index in range(base, end):
            verdict = self.after(self.stack[index] & 127, end)
            if verdict != LOST:
                return verdict
        return self.after(DEAL, base) if deal else LOST

    @cython.cfunc
    def after(self, play: cython.int, base: cython.int) -> cython.int:
        shifts: cython.int = self.board.shifts
        self.board.play(play)
        verdict: cython.int = self.visit(base)
        if verdict != WON:
            self.board.rewind(shifts)
        return verdict

    @cython.cfunc
    def enlist(self, play: cython.int, base: cython.int, end: cython.int) -> cython.int:
        """Insert the play among those from `base` to `end`, the most promising first."""
        entry: cython.int = self.promise(play) << 7 | play
        index: cython.int = end
        while index > base and self.stack[index - 1] < entry:
            self.stack[index] = self.stack[index - 1]
            index -= 1
        self.stack[index] = entry
        return end + 1

    @cython.cfunc
    def promise(self, play: cython.int) -> cython.int:
        card: cython.int = play & 63
        end: cython.int = chain_end(self.board, card)
        score: cython.int = 200 if play < TO_EMPTY else 100
        if end >= FLOOR:
            score += 40
        elif self.board.down & bit(end):
            score += 20
        elif end != self.board.under[card]:
            score += 5
        elif not self.board.loose & bit(card):
            score -= 100
        if play >= TO_EMPTY and KINGS & bit(card):
            score += 10
        if self.shuffle:
            score += scramble(self.shuffle ^ self.board.key ^ play) & 63
        return score
