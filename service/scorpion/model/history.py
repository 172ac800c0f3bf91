"""A game's accepted actions. Replaying them gives every earlier version, so none is stored."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorpion.model.actions import Action, Redo, Undo
from scorpion.model.game import Game, Setup
from scorpion.model.referee import act, count_hint, start
from scorpion.rules.play import Move


class Entry(NamedTuple):
    action: Action
    at: int
    after_hint: bool


def entry_for(before: Game, action: Action, after: Game) -> Entry:
    """The action as it was carried out: a move with its column, an undo with the steps that it went."""
    if isinstance(action, Move) and action.to is None:
        assert after.step is not None
        action = after.step.play
    elif isinstance(action, (Undo, Redo)):
        action = type(action)(abs(after.line.depth - before.line.depth))
    return Entry(action, after.acted_at, before.hinted)


def replay(setup: Setup, entries: Iterable[Entry]) -> Iterator[Game]:
    """Every version from 0 on, each as the reply to its action showed it."""
    return replay_from(start(setup), entries)


def replay_from(game: Game, entries: Iterable[Entry]) -> Iterator[Game]:
    """This version of a replay, then the one after each of the entries that follow it."""
    yield game
    for entry in entries:
        game = act(count_hint(game) if entry.after_hint else game, entry.action, entry.at)
        yield game
