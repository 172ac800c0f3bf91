"""A table and its rules, in the client's types."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

from msgspec import Struct

from scorpion.client import Action, Column, Game, Reserve, Rules
from scorpion.refusals import Refusal
from scorpion.rules import variants
from scorpion.rules.cards import INDEX
from scorpion.rules.deals import numbered_deck
from scorpion.rules.legal import is_won
from scorpion.rules.play import DealReserve, Move, Play, Step, play
from scorpion.rules.table import Table, lay_out
from scorpion.rules.typed import Misread, read_card, read_deal_number, read_deck, read_rules, split_cards
from scorpion.rules.view import (
    UNSEEN,
    View,
    as_remembered,
    cleared_among,
    filled,
    unseen_cards,
    view_of,
    visible_cards,
)
from scorpion.sim._errors import IllegalAction, UnknownCard
from scorpion.sim._text import read_position, write_position
from scorpion.solver.hints import hint
from scorpion.solver.solution import SOLUTION_BUDGET, checked_steps, solve_unchecked

MOST_BUDGET = 10**12
_RULES = {Rules(it.variant.name, it.reserve, it.completed_runs): it for it in variants.RULE_SETS}


@dataclass(frozen=True, repr=False)
class Solution:
    verdict: str  # winnable, unwinnable, or unknown if the budget ran out
    _start: "Position"
    _plays: tuple[Play, ...]

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """The way to the win, if there is one. A bot that reads only verdicts does not pay for it."""
        if not self._plays:
            return ()
        return tuple(map(_action_of, checked_steps(self._start._rules, self._start._table, self._plays)))

    def __repr__(self) -> str:
        return f"Solution(verdict={self.verdict!r}, actions={self.actions!r})"


class Hint(Struct, frozen=True):
    action: Action | None  # None when the game is won or stuck
    reason: str
    win_chance: float


@dataclass(frozen=True, repr=False)
class Position:
    """The cards as they lie, under one set of rules. Make one with `deal`, `from_game` or `parse`.

    >>> position = Position.deal(5)
    >>> solution = position.solve()
    >>> for action in solution.actions:
    ...     position = position.play(action)
    >>> solution.verdict, position.status, position.score
    ('winnable', 'won', 52)
    """

    _rules: variants.Rules
    _table: Table

    @classmethod
    def deal(
        cls,
        deal: int | str | Iterable[str],
        *,
        variant: str = "scorpion",
        reserve: str = "when_stuck",
        completed_runs: str = "stay",
    ) -> "Position":
        """A numbered deal, or 52 cards in dealing order. Every card is known.

        >>> Position.deal("#ms5", variant="Wasp") == Position.deal(5, variant="wasp")
        True
        """
        rules = read_rules(variant, reserve, completed_runs)
        # Even a deal number with its digits grouped has fewer words than a suit has cards.
        if isinstance(deal, Iterable) and not (isinstance(deal, str) and len(split_cards(deal)) < 13):
            return cls(rules, lay_out(rules, read_deck(deal)))
        return cls(rules, lay_out(rules, numbered_deck(read_deal_number(deal))))

    @classmethod
    def from_game(cls, game: Game) -> "Position":
        """What the game shows. Its face-down cards are unknown."""
        rules = _RULES[game.rules]
        columns = tuple((UNSEEN,) * column.hidden + column.cards for column in game.columns)
        hidden = tuple(column.hidden for column in game.columns)
        reserve = game.reserve.cards or (UNSEEN,) * game.reserve.count
        return cls(rules, Table(columns, hidden, reserve, cleared_among(game.completed, columns)))

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        variant: str | None = None,
        reserve: str | None = None,
        completed_runs: str | None = None,
        rows: bool = False,
    ) -> "Position":
        """A position as a person types it, or the API's text table. Raises InvalidPosition.

        A rule that is not given is the one that the text names or shows, or else the default.
        A line is a column. With `rows`, or if only that fits the variant, it is a row.

        >>> position = Position.deal(5, variant="wasp")
        >>> Position.parse(str(position)) == position
        True
        """
        typed = read_position(text, variant, reserve, completed_runs, rows)
        return cls(typed.rules, typed.table)

    @property
    def rules(self) -> Rules:
        return Rules(self._rules.variant.name, self._rules.reserve, self._rules.completed_runs)

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(map(Column, self._view.hidden, self._view.face_up))

    @property
    def reserve(self) -> Reserve:
        return Reserve(self._view.reserve_count, self._view.reserve_cards, self._view.can_deal)

    @property
    def completed(self) -> tuple[str, ...]:
        return tuple(self._view.completed)

    @property
    def score(self) -> int:
        return self._view.score

    @property
    def status(self) -> str:
        """`playing`, `stuck` or `won`."""
        return "won" if is_won(self._rules, self._table) else "stuck" if self._view.stuck else "playing"

    @property
    def legal_actions(self) -> list[Action]:
        """Every legal move, idle ones last, then the deal if it is allowed. None once the game is won."""
        if is_won(self._rules, self._table):
            return []
        moves = [Action("move", card, to, source, idle) for card, source, to, idle in self._view.legal_moves]
        return [*moves, Action("deal")] if self._view.can_deal else moves

    @property
    def useful_actions(self) -> list[Action]:
        """Those that are not idle. A search that keeps to them always ends."""
        return [action for action in self.legal_actions if not action.idle]

    @cached_property
    def unknown_cards(self) -> tuple[str, ...]:
        """The cards that lie in the unknown places, sorted by suit and rank."""
        return unseen_cards(self._table)

    def play(self, action: Action) -> "Position":
        """The position after a move or the deal. Raises IllegalAction, or UnknownCard if one turns up.

        >>> Position.deal(5).play(Action("deal"))
        Traceback (most recent call last):
        scorpion.sim._errors.IllegalAction: The reserve is dealt only when no useful move remains.
        """
        chosen = _play_of(action)
        if is_won(self._rules, self._table):
            raise IllegalAction("The game is won.")
        if action.type == "deal" and UNSEEN in self._table.reserve and self._view.can_deal:
            raise UnknownCard("The deal turns up an unknown card.")
        try:
            table, step = play(self._rules, self._table, chosen)
        except Refusal as refusal:
            raise IllegalAction(str(refusal)) from None
        for column in step.flipped:
            if table.columns[column][-1] == UNSEEN:
                raise UnknownCard(f"That turns up an unknown card in column {column}.")
        return Position(self._rules, table)

    def sample(self, generator: random.Random | None = None) -> "Position":
        """This position with its unknown cards dealt into the unknown places. Each order is as likely."""
        cards = list(self.unknown_cards)
        (generator or random).shuffle(cards)
        return Position(self._rules, filled(self._table, cards))

    def solve(self, *, budget: int = SOLUTION_BUDGET) -> Solution:
        """Search at most `budget` positions. Raises UnknownCard unless every card is known."""
        if not isinstance(budget, Integral) or not 1 <= budget <= MOST_BUDGET:
            raise ValueError(f"budget is a whole number from 1 to {MOST_BUDGET:,}, not {budget!r}.")
        if any(UNSEEN in pile for pile in (*self._table.columns, self._table.reserve)):
            unknown = len(self.unknown_cards)
            raise UnknownCard(f"Solving needs every card, and this position does not know {unknown}.")
        solution = solve_unchecked(self._rules, self._table, int(budget))
        return Solution(solution.verdict, self, solution.plays)

    def hint(self) -> Hint:
        """The service's hint. It looks only at the face-up cards, even if the position knows others."""
        advice = hint(self._rules, as_remembered(self._table, visible_cards(self._rules, self._table)))
        any_sample = filled(self._table, self.unknown_cards)  # the hinted play may turn up an unknown card
        action = None if advice.play is None else _action_of(play(self._rules, any_sample, advice.play)[1])
        return Hint(action, str(advice.reason), advice.win_chance)

    def __str__(self) -> str:
        return write_position(self._rules, self._table)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self._rules, self._table)  # without what is cached

    @cached_property
    def _view(self) -> View:
        return view_of(self._rules, self._table)


def _play_of(action: Action) -> Play:
    if not isinstance(action, Action):
        raise TypeError(f"A position plays an Action, such as one of its `legal_actions`; not {action!r}.")
    if action.type == "deal":
        return DealReserve()
    if action.type != "move":
        raise IllegalAction(f"A position takes a move or the deal, not {action.type!r}.")
    try:
        return Move(action.card if action.card in INDEX else read_card(action.card), action.to, action.source)
    except Misread as error:
        raise IllegalAction(str(error)) from None


def _action_of(step: Step) -> Action:
    if step.card is None:
        return Action("deal")
    return Action("move", step.card, step.to, step.source if step.source >= 0 else None)
