"""Building a game's replies. The table reaches them only through `view_of`."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from scorpion.api.schema.fields import timestamp, timestamp_or_none
from scorpion.model.actions import Redo, Undo
from scorpion.model.game import Game
from scorpion.model.history import Entry
from scorpion.model.rounds import Round
from scorpion.rules.changes import Change, Dealt, Flipped, Moved
from scorpion.rules.deals import commitment
from scorpion.rules.play import DealReserve, Move, Step
from scorpion.rules.variants import Rules

Json = dict[str, Any]


def present_game(game: Game, now: int) -> Json:
    setup, line, view = game.setup, game.line, game.view()
    in_play = game.end_reason is None
    return {
        "id": setup.id,
        "version": game.version,
        "status": game.status(view.stuck),
        "rules": present_rules(setup.rules),
        "deal": _deal(game, now),
        "columns": [
            {"hidden": hidden, "cards": cards}
            for hidden, cards in zip(view.hidden, view.face_up, strict=True)
        ],
        "reserve": {"count": view.reserve_count, "cards": view.reserve_cards, "can_deal": view.can_deal},
        "completed": list(view.completed),
        "legal_moves": [
            {"type": "move", "card": card, "from": source, "to": to, "idle": idle}
            for card, source, to, idle in view.legal_moves
        ],
        "changes": _changes(game),
        "score": view.score,
        "moves": line.depth,
        "can_undo": in_play and setup.assists_allowed and line.depth > 0,
        "can_redo": in_play and line.depth < line.length,
        "assists": game.assists._asdict(),
        "assists_allowed": setup.assists_allowed,
        "player_id": setup.player_id,
        "ranked": setup.ranked,
        "on_stuck": setup.on_stuck,
        "end_reason": game.end_reason,
        "created_at": timestamp(setup.created_at),
        "acted_at": timestamp(game.acted_at),
        "finished_at": timestamp_or_none(game.finished_at),
        "expires_at": timestamp_or_none(game.expires_at),
    }


def present_rules(rules: Rules) -> Json:
    return {"variant": rules.variant.name, "reserve": rules.reserve, "completed_runs": rules.completed_runs}


def present_deal_name(
    kind: str,
    number: int | None,
    day: date | None,
    difficulty: str | None = None,
    shared: Round | None = None,
) -> Json:
    """`shared` is a tournament's round."""
    name: Json = {"kind": kind}
    if shared is not None:
        name = {"kind": "tournament", "id": shared.tournament_id, "round": shared.number}
        if shared.edition:
            name["series_id"] = shared.edition.series_id
    elif number is not None:
        name["number"] = str(number)
    elif day is not None:
        name["date"] = day.isoformat()
    if difficulty is not None:
        name["difficulty"] = difficulty
    return name


def present_step(step: Step) -> Json:
    if step.card is None:
        return {"type": "deal"}
    return {"type": "move", "card": step.card, "from": _column(step.source), "to": step.to}


def present_steps(steps: Iterable[Step]) -> list[Json]:
    return [present_step(step) for step in steps]


def present_entry(entry: Entry, game: Game) -> Json:
    action = entry.action
    if isinstance(action, (Move, DealReserve)):
        assert game.step is not None
        shown = present_step(game.step)
    else:
        shown = {"type": type(action).__name__.lower()}
    if isinstance(action, (Undo, Redo)):
        shown["steps"] = action.steps
    return {"version": game.version, "at": timestamp(entry.at), "action": shown, "changes": _changes(game)}


def _deal(game: Game, now: int) -> Json:
    deal = game.setup.deal
    shown = present_deal_name(deal.kind, deal.number, deal.day, deal.difficulty, deal.tournament_round)
    if deal.salt is not None:
        shown["commitment"] = commitment(deal.salt, deal.deck)
        if game.may_show_deck(now):
            shown.update(salt=deal.salt, deck=deal.deck)
    return shown


def _changes(game: Game) -> list[Json]:
    if game.effect == "reset":
        return [{"type": "reset"}]
    if game.effect == "undone":
        return [_undone(change) for change in reversed(game.changes())]
    return [_done(change) for change in game.changes()]


def _done(change: Change) -> Json:
    if isinstance(change, Moved):
        return {"type": "moved", "cards": change.cards, "from": _column(change.source), "to": change.to}
    if isinstance(change, Flipped):
        return {"type": "flipped", "card": change.card, "column": change.column}
    if isinstance(change, Dealt):
        return {"type": "dealt", "cards": change.cards, "columns": list(range(len(change.cards)))}
    return {"type": "cleared", "cards": change.cards, "column": change.column}


def _undone(change: Change) -> Json:
    done = _done(change)
    if not isinstance(change, Moved):
        return {**done, "type": "un" + done["type"]}
    back = {**done, "from": done["to"], "to": done["from"]}
    return back if change.source >= 0 else {**back, "position": -1 - change.source}


def _column(source: int) -> int | None:
    return None if source < 0 else source
