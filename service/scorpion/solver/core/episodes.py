"""Many games stepped at once for `scorpion.gym`, each written out as a player sees it.

The numbers written are those of gym/_encoding.py.
"""

import cython

from scorpion.solver.core.board import ALL_CARDS, CLEARED, DEAL, FLOOR, KINGS, NOTHING, RESERVE, Board
from scorpion.solver.core.machine import Bits, Buffer, Bytes, Words, bit, item, lowest, new_words, release
from scorpion.solver.core.moves import fillers, fitting, may_deal, playable

HIDDEN_CODE = 53

# The rows of a step's summary. Each has a byte for each game.
ROW_SCORE = 0
ROW_WON = 1
ROW_ILLEGAL = 2
ROW_TERMINATED = 3
ROW_TRUNCATED = 4
SUMMARY_ROWS = 5


@cython.final
@cython.cclass
class Episodes:
    boards: tuple[Board, ...]
    games: cython.longlong
    width: cython.int
    height: cython.int
    face_down: bytes
    points: bytes  # by the length of a run
    idle_moves: cython.bint
    max_steps: Bits
    steps: Words  # by game

    tables: bytearray  # every game's columns, kept so that a step rewrites only those that it changed

    # Where the step under way writes.
    columns: Buffer
    reserves: Buffer
    completed: Buffer
    masks: Buffer
    summary: Buffer

    def __init__(
        self,
        boards: tuple[Board, ...],
        height: int,
        face_down: bytes,
        points: bytes,
        idle_moves: bool,
        max_steps: int,
    ) -> None:
        self.boards = boards
        self.games = len(boards)
        self.width = len(face_down)
        self.height = height
        self.face_down = face_down
        self.points = points
        self.idle_moves = idle_moves
        self.max_steps = min(max_steps, 2**63)
        self.steps = new_words(self.games)
        self.tables = bytearray(self.games * self.width * 52)
        self.columns = self.tables

    def __dealloc__(self) -> None:
        release(self.steps)

    def step(self, actions: bytes, restarts: Bytes, decks: Bytes) -> list[bytearray]:
        """Each game that `restarts` takes the next of the decks, as all must at first. The others act.

        An action is two bytes, the low one first, and must be in the action space. With no actions, the
        others stay as they are. The result is the columns, reserves, completed suits, masks and summary.
        """
        acting: cython.bint = len(actions) > 0
        chosen: Bytes = actions
        face_down: Bytes = self.face_down
        points: Bytes = self.points
        game: cython.longlong
        dealt: cython.longlong = 0
        out = [bytearray(self.games * size) for size in (3, 4, 52 * self.width + 2, SUMMARY_ROWS)]
        self.reserves, self.completed, self.masks, self.summary = out[0], out[1], out[2], out[3]
        with cython.nogil:
            for game in range(self.games):
                if restarts[game]:
                    self.restart(cython.cast(Board, item(self.boards, game)), game, decks, dealt, face_down)
                    dealt += 52
                elif acting:
                    self.advance(cython.cast(Board, item(self.boards, game)), game, chosen)
                self.write(cython.cast(Board, item(self.boards, game)), game, points)
        return [self.tables.copy(), *out]

    def save(self) -> list[tuple[list[bytes], list[int], int]]:
        """Each game's layout and its count of steps. Every game must have been dealt."""
        return [(*self.boards[game].layout(), self.steps[game]) for game in range(self.games)]

    def load(self, saved: list[tuple[list[bytes], list[int], int]]) -> None:
        for game, (board, (piles, hidden, steps)) in enumerate(zip(self.boards, saved, strict=False)):
            board.lay_out(piles, hidden)
            self.steps[game] = steps
            for column in range(self.width):
                self.write_column(board, game, column)

    @cython.cfunc
    def restart(
        self, board: Board, game: cython.longlong, decks: Bytes, first: cython.longlong, face_down: Bytes
    ) -> None:
        column: cython.int
        board.deal_out(decks, first, self.height, face_down)
        self.steps[game] = 0
        for column in range(self.width):
            self.write_column(board, game, column)

    @cython.cfunc
    def advance(self, board: Board, game: cython.longlong, actions: Bytes) -> None:
        action: cython.int = actions[2 * game] + 256 * actions[2 * game + 1]
        index: cython.int
        self.steps[game] += 1
        self.note(ROW_ILLEGAL, game, not self.act(board, action // self.width, action % self.width))
        for index in range(board.shifts):
            self.write_column(board, game, board.trail[index] >> 6 & 31)
            self.write_column(board, game, board.trail[index] >> 11 & 31)
        board.shifts = 0

    @cython.cfunc
    def act(self, board: Board, card: cython.int, target: cython.int) -> cython.bint:
        """Play the action if the mask allows it, and say whether it does."""
        if card == DEAL:
            useful: Bits = fitting(board) | fillers(board)
            if target == 1:  # the action that concedes
                return useful == 0 and not board.awaits_deal()
            if not may_deal(board, useful):
                return False
            board.play(DEAL)
            return True
        if board.top[target] >= FLOOR:
            if not self.to_empty(board) & bit(card):
                return False
        elif board.top[target] != card + 1 or not fitting(board) & bit(card):
            return False
        board.move(card, target)
        return True

    @cython.cfunc
    def to_empty(self, board: Board) -> Bits:
        """The cards that the mask lets move to an empty column."""
        if board.empties == 0 or not self.idle_moves:
            return fillers(board)
        return playable(board) & KINGS if board.kings_only else playable(board)

    @cython.cfunc
    @cython.inline
    def note(self, row: cython.int, game: cython.longlong, value: cython.int) -> None:
        self.summary[row * self.games + game] = value

    @cython.cfunc
    def write_column(self, board: Board, game: cython.longlong, pile: cython.int) -> None:
        if pile >= RESERVE:
            return
        out: Buffer = self.columns
        start: cython.longlong = (game * self.width + pile) * 52
        card: cython.int = board.over[FLOOR + pile]
        depth: cython.int
        for depth in range(52):
            out[start + depth] = 0
        while card != NOTHING:
            out[start] = HIDDEN_CODE if board.down & bit(card) else card + 1
            start += 1
            card = board.over[card]

    @cython.cfunc
    def write(self, board: Board, game: cython.longlong, points: Bytes) -> None:
        """All but the columns."""
        place: cython.longlong = game * 3
        pile: cython.int
        for pile in range(RESERVE, CLEARED):
            if board.top[pile] < FLOOR:
                self.reserves[place] = board.top[pile] + 1 if board.open_reserve else HIDDEN_CODE
                place += 1
        self.write_runs(board, game, points)
        over: cython.bint = self.write_mask(board, game)
        self.note(ROW_WON, game, board.is_won())
        # A deal that is stuck from the start still takes one step.
        self.note(ROW_TERMINATED, game, over and self.steps[game] > 0)
        self.note(ROW_TRUNCATED, game, not over and self.steps[game] >= self.max_steps)

    @cython.cfunc
    def write_runs(self, board: Board, game: cython.longlong, points: Bytes) -> None:
        """A run, cleared or not, is a stretch of cards that each lie on their face-up parent."""
        joined: Bits = ALL_CARDS & ~(board.loose | KINGS | board.down >> 1)
        score: cython.int = 0
        card: cython.int
        links: cython.int
        while joined:
            card = lowest(joined)
            links = lowest(~(joined >> card))
            score += points[links + 1]
            if links == 12:
                self.completed[game * 4 + card // 13] = 1
            joined &= joined + bit(card)
        self.note(ROW_SCORE, game, score)

    @cython.cfunc
    def write_mask(self, board: Board, game: cython.longlong) -> cython.bint:
        """Returns whether the game is over."""
        start: cython.longlong = game * (52 * self.width + 2)
        fits: Bits = fitting(board)
        useful: Bits = fits | fillers(board)
        to_empty: Bits = self.to_empty(board)
        cards: Bits
        column: cython.int
        while fits:
            self.masks[start + lowest(fits) * self.width + board.pile[lowest(fits) + 1]] = 1
            fits &= fits - 1
        for column in range(self.width if to_empty else 0):
            cards = to_empty if board.top[column] >= FLOOR else 0
            while cards:
                self.masks[start + lowest(cards) * self.width + column] = 1
                cards &= cards - 1
        over: cython.bint = useful == 0 and not board.awaits_deal()
        self.masks[start + 52 * self.width] = may_deal(board, useful)
        self.masks[start + 52 * self.width + 1] = over and not (board.is_won() and to_empty != 0)
        return over
