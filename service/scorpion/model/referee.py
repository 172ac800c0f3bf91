"""Starting a game, and what each action does to it."""

from collections.abc import Iterable, Sequence

from scorpion.model.actions import Action, Expire, Redo, Resign, Restart, Undo
from scorpion.model.game import Assists, Effect, EndReason, Game, Setup
from scorpion.model.requests import Precondition
from scorpion.model.undo_line import UndoLine
from scorpion.refusals import Conflict, InvalidField, Refusal
from scorpion.rules.cards import INDEX, Card
from scorpion.rules.legal import is_stuck, is_won, legal_moves
from scorpion.rules.play import DealReserve, Move, Play, Step, play
from scorpion.rules.table import Table, lay_out
from scorpion.rules.view import shown_by, visible_cards
from scorpion.words.sentences import say

MAX_ACTIONS = 10_000
MAX_BATCH = 500


def start(setup: Setup) -> Game:
    table = lay_out(setup.rules, setup.deal.deck)
    seen = _bits(visible_cards(setup.rules, table))
    return Game(
        setup, table, UndoLine.of(table), seen, setup.created_at, end_reason=_natural_end(setup, table)
    )


def act(game: Game, action: Action, now: int) -> Game:
    """The next version. Raises Refusal."""
    check_in_play(game)
    if isinstance(action, (Resign, Expire)):
        return _end(game, "resigned" if isinstance(action, Resign) else "expired", now)
    if game.version >= MAX_ACTIONS:
        raise Conflict("action_limit", max=MAX_ACTIONS)
    if isinstance(action, (Move, DealReserve)):
        return _play(game, action, now)
    check_assists_allowed(game)
    if isinstance(action, Undo):
        return _undo(game, action.steps, now)
    if isinstance(action, Redo):
        return _redo(game, action.steps, now)
    assert isinstance(action, Restart)
    table = lay_out(game.setup.rules, game.setup.deal.deck)
    assists = game.assists._replace(restarts=game.assists.restarts + 1)
    return _next(game, table, UndoLine.of(table), game.seen, now, "reset", None, assists)


def act_in_batch(game: Game, actions: Sequence[Action], now: int) -> list[Game]:
    """The version after each action, or a Refusal that carries the action's index."""
    versions = []
    seen = game.seen
    for index, action in enumerate(actions):
        try:
            # Before the action is even looked at: its refusal would tell what turned up, and roll back.
            if game.setup.competitive and game.seen != seen:
                raise InvalidField(
                    "", say("after_new_card" if game.setup.ranked else "after_new_card.tournament")
                )
            game = act(game, action, now)
        except Refusal as refusal:
            refusal.facts["index"] = index
            if isinstance(refusal, InvalidField):
                refusal.pointer = f"/actions/{index}{refusal.pointer}"
            raise
        versions.append(game)
    return versions


def count_hint(game: Game) -> Game:
    """A hint counts once for each version."""
    if game.hinted:
        return game
    return game._replace(hinted=True, assists=game.assists._replace(hints=game.assists.hints + 1))


def check_in_play(game: Game) -> None:
    if game.end_reason is not None:
        raise Conflict("game_over", end_reason=game.end_reason)


def check_assists_allowed(game: Game) -> None:
    if not game.setup.assists_allowed:
        raise Conflict("assists_forbidden")


def check_as_expected(game: Game, version: int | None, precondition: Precondition = None) -> None:
    if precondition:
        precondition(game)
    if version is not None and version != game.version:
        refusal = Conflict("stale_version", version=game.version, given=version)
        refusal.facts["version"] = game.version
        raise refusal


def _play(game: Game, action: Play, now: int) -> Game:
    table, step = play(game.setup.rules, game.table, action)
    seen = game.seen
    if step.flipped or step.card is None:
        seen |= _bits(shown_by(step, game.table, table))
    return _next(game, table, game.line.extended(step, table), seen, now, "played", step, game.assists)


def _undo(game: Game, steps: int, now: int) -> Game:
    steps = min(steps, game.line.depth)
    if not steps:
        raise Conflict("nothing_to_undo")
    line, table = game.line.at(game.setup.rules, game.line.depth - steps)
    assists = Assists(game.assists.undos + 1, *game.assists[1:])
    if steps > 1:
        return _next(game, table, line, game.seen, now, "reset", None, assists)
    return _next(game, table, line, game.seen, now, "undone", line.step(line.depth), assists)


def _redo(game: Game, steps: int, now: int) -> Game:
    steps = min(steps, game.line.length - game.line.depth)
    if not steps:
        raise Conflict("nothing_to_redo")
    line, table = game.line.at(game.setup.rules, game.line.depth + steps)
    if steps > 1:
        return _next(game, table, line, game.seen, now, "reset", None, game.assists)
    return _next(game, table, line, game.seen, now, "played", line.step(game.line.depth), game.assists)


def _end(game: Game, reason: EndReason, now: int) -> Game:
    ended = _next(game, game.table, game.line, game.seen, now, "none", None, game.assists)
    return ended._replace(end_reason=reason)


def _next(
    game: Game,
    table: Table,
    line: UndoLine,
    seen: int,
    now: int,
    effect: Effect,
    step: Step | None,
    assists: Assists,
) -> Game:
    at = max(now, game.acted_at)  # servers' clocks differ a little, and a game's time never runs back
    end_reason = _natural_end(game.setup, table)
    return Game(game.setup, table, line, seen, at, game.version + 1, effect, step, assists, False, end_reason)


def _natural_end(setup: Setup, table: Table) -> EndReason | None:
    if is_won(setup.rules, table):
        return "won"
    if setup.on_stuck == "end" and is_stuck(setup.rules, table, legal_moves(setup.rules, table)):
        return "stuck"
    return None


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << INDEX[card] for card in cards)
