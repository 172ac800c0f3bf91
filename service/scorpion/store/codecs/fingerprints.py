"""A request as text, whose digest is stored with its Idempotency-Key.

A repeat must give the same text in every release, or it would be refused as another request. So the texts
are spelled out here, owe nothing to the names in the code, and take a new field only when it is set.
"""

from collections.abc import Sequence

import orjson

from scorpion.model.actions import Action, Redo, Resign, Restart, Undo
from scorpion.model.requests import ActionRequest, NewGame, NewRound
from scorpion.model.schedule import Timing
from scorpion.model.tournaments import Terms
from scorpion.rules.play import DealReserve, Move

OF_NEW_PAIRING = "pairing"

_PLAIN_ACTIONS: dict[Action, str] = {
    DealReserve(): "DealReserve()",
    Restart(): "Restart()",
    Resign(): "Resign()",
}


def of_actions(request: ActionRequest) -> str:
    return f"({_listed([_action(action) for action in request.actions])}, {request.version}, {request.batch})"


def of_new_game(wanted: NewGame) -> str:
    day = wanted.day and f"datetime.date({wanted.day.year}, {wanted.day.month}, {wanted.day.day})"
    deck = wanted.deck and _listed([f"'{card}'" for card in wanted.deck])
    text = (
        f"('{wanted.rules.name}', '{wanted.on_stuck}', {wanted.ranked}, '{wanted.kind}', "
        f"{wanted.number}, {day}, {deck})"
    )
    if wanted.copy_of:
        text += "copy {} {}".format(*wanted.copy_of)
    if wanted.difficulty:
        text += f"difficulty {wanted.difficulty}"
    return text


def of_new_round(wanted: NewRound) -> str:
    """Without the rules, which can only be the tournament's."""
    series = "series " if wanted.of_series else ""
    return f"round {wanted.number} of {series}{wanted.tournament_id}, {wanted.on_stuck}"


def of_new_tournament(terms: Terms) -> str:
    chosen = (
        terms.starts_at,
        terms.ends_at,
        terms.rounds,
        terms.rules.name,
        terms.deal,
        terms.difficulty,
    )
    text = orjson.dumps([terms.name, *chosen, terms.assists, terms.kind, terms.players]).decode()
    return f"tournament {text}" + (f" time_limit {terms.time_limit}" if terms.time_limit else "")


def of_new_series(terms: Terms, timing: Timing) -> str:
    when = f"{timing.every} {timing.time_zone} {timing.starts_at} {timing.duration}"
    return f"series {when} {of_new_tournament(terms)}"


def of_new_webhook(url: str, events: Sequence[str]) -> str:
    return f"webhook {url} {','.join(events)}"


def of_rotation(webhook_id: str) -> str:
    return f"rotate {webhook_id}"


def of_sign_up(name: str | None, kind: str) -> str:
    return f"player {kind} {name or ''}"


def of_new_token(name: str | None, expires_in: int | None, code_digest: bytes) -> str:
    return f"token {code_digest.hex()} {expires_in} {name or ''}"


def _action(action: Action) -> str:
    if isinstance(action, Move):
        return f"Move(card='{action.card}', to={action.to}, source={action.source})"
    if isinstance(action, Undo):
        return f"Undo(steps={action.steps})"
    if isinstance(action, Redo):
        return f"Redo(steps={action.steps})"
    return _PLAIN_ACTIONS[action]


def _listed(items: Sequence[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
