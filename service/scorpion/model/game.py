"""A game: how it was set up, and where it stands."""

from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from scorpion.model.periods import daily_period
from scorpion.model.rounds import Round
from scorpion.model.time import SECOND
from scorpion.model.undo_line import UndoLine
from scorpion.rules.cards import INDEX, Card, Cards
from scorpion.rules.changes import Change, take_back
from scorpion.rules.deals import Difficulty
from scorpion.rules.play import Step, play
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.rules.view import View, view_of

DealKind: TypeAlias = Literal["random", "winnable", "daily", "numbered", "custom"]
OnStuck: TypeAlias = Literal["wait", "end"]
EndReason: TypeAlias = Literal["won", "stuck", "resigned", "expired"]
Status: TypeAlias = Literal["playing", "stuck", "won", "lost"]
Effect: TypeAlias = Literal["none", "played", "undone", "reset"]
Promise: TypeAlias = Difficulty | Literal["winnable"]


class Deal(NamedTuple):
    kind: DealKind
    deck: Cards
    salt: str | None = None  # secret deals have one
    number: int | None = None
    day: date | None = None
    round: Round | None = None  # of a shared deal
    difficulty: Difficulty | None = None  # of a winnable deal that was asked for by level
    local: bool = False  # see `daily_period`
    copied: Promise | None = None  # of a copy: its original's `promise`

    @classmethod
    def daily(cls, day: date, deck: Cards, salt: str, local: bool) -> "Deal":
        end = daily_period(day, local).end
        assert end is not None
        return cls("daily", deck, salt, day=day, round=Round(end, end), local=local)

    @property
    def tournament_round(self) -> Round | None:
        """A tournament's deal keeps the kind that it was drawn as: `winnable` or `random`."""
        return self.round if self.round is not None and self.round.tournament_id else None

    @property
    def promise(self) -> Promise | None:
        """What the player was told of the cards, which bears on their chances."""
        return (self.difficulty or "winnable") if self.kind in ("winnable", "daily") else self.copied

    def is_secret(self, now: int) -> bool:
        """Whether others may still play these cards, so that even a finished game must not give them away."""
        return self.round is not None and now < self.round.secret_until


class Setup(NamedTuple):
    """All that never changes."""

    id: str
    rules: Rules
    deal: Deal
    player_id: str | None
    ranked: bool
    on_stuck: OnStuck
    created_at: int
    # Before and after the first action. A tournament's game has neither: it ends with its round.
    unplayed_lifetime: int | None = None
    idle_lifetime: int | None = None
    assists_allowed: bool = True
    time_limit: int | None = None  # in seconds, of a tournament's game

    @property
    def competitive(self) -> bool:
        """Ranked, or in a tournament. Such a game is ended when its time is up, and then kept."""
        return self.ranked or self.deal.tournament_round is not None


class Assists(NamedTuple):
    undos: int = 0
    hints: int = 0
    restarts: int = 0


class Game(NamedTuple):
    setup: Setup
    table: Table
    line: UndoLine
    seen: int  # a bit for each card that has ever been face up
    acted_at: int
    version: int = 0
    effect: Effect = "none"  # what the newest action did to the table,
    step: Step | None = None  # and the step that it played or undid
    assists: Assists = Assists()
    hinted: bool = False  # whether this version's hint has been counted
    end_reason: EndReason | None = None

    def view(self) -> View:
        return view_of(self.setup.rules, self.table, in_play=self.end_reason is None)

    def status(self, stuck: bool) -> Status:
        if self.end_reason is None:
            return "stuck" if stuck else "playing"
        return "won" if self.end_reason == "won" else "lost"

    @property
    def finished_at(self) -> int | None:
        return None if self.end_reason is None else self.acted_at

    @property
    def expires_at(self) -> int | None:
        """When a competitive game ends, or any other is deleted. A finished competitive game is kept."""
        setup = self.setup
        if setup.competitive and self.end_reason is not None:
            return None
        if setup.competitive and setup.deal.round is not None:
            closes_at, limit = setup.deal.round.closes_at, setup.time_limit
            return min(closes_at, setup.created_at + limit * SECOND) if limit else closes_at
        lifetime = setup.idle_lifetime if self.version else setup.unplayed_lifetime
        return None if lifetime is None else self.acted_at + lifetime

    def is_due(self, now: int) -> bool:
        expires_at = self.expires_at
        return expires_at is not None and now >= expires_at

    def may_show_deck(self, now: int) -> bool:
        return self.end_reason is not None and not self.setup.deal.is_secret(now)

    def seen_cards(self) -> frozenset[Card]:
        return frozenset(card for card, index in INDEX.items() if self.seen >> index & 1)

    def changes(self) -> list[Change]:
        """What the step that was just played or undone does when it is played."""
        if self.step is None:
            return []
        after = (
            self.table if self.effect == "played" else play(self.setup.rules, self.table, self.step.play)[0]
        )
        return take_back(after, self.step)[1]
