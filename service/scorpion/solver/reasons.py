"""What a play achieves, in a player's words. Each reason reads on from "This play ..."."""

from scorpion.rules.cards import CHILD, PARENT, SUIT_NAMES, name_of
from scorpion.rules.legal import is_won, legal_moves, moves_remain
from scorpion.rules.play import Move, Play, Step, play
from scorpion.rules.scoring import score_runs
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules


def reason_for(rules: Rules, known: Table, action: Play) -> str:
    """It names only cards that are face up before the play."""
    if not isinstance(action, Move):
        if moves_remain(legal_moves(rules, known)):
            return "deals the reserve now, before other moves"
        return "deals the reserve, as no useful move remains"
    after, step = play(rules, known, action)
    if is_won(rules, after):
        return "wins the game"
    if suits := sorted(_whole_suits(after) - _whole_suits(known)):
        return f"completes the run of {SUIT_NAMES[suits[0]]}"
    if step.flipped:
        return f"turns up a card in column {step.flipped[0]}"
    return _reason_for_quiet_move(known, after, step, action.card)


def _reason_for_quiet_move(before: Table, after: Table, step: Step, card: str) -> str:
    to_empty = not before.columns[step.to]
    if step.source < 0:
        return f"brings the {name_of(card)} out of the reserve"
    left = after.columns[step.source]
    if not left:
        if to_empty:
            return "changes which cards the reserve will land on"
        return f"empties column {step.source}"
    child = CHILD.get(left[-1])
    if child is not None and any(child in cards for cards in _face_up(after)):
        return f"uncovers the {name_of(left[-1])} for the {name_of(child)}"
    if not to_empty:
        return f"joins the {name_of(card)} to the {name_of(PARENT[card])}"
    if card not in PARENT:
        return f"gives the {name_of(card)} a column of its own"
    return f"uncovers the {name_of(left[-1])}"


def _face_up(table: Table) -> list[tuple[str, ...]]:
    return [column[hidden:] for column, hidden in zip(table.columns, table.hidden, strict=True)]


def _whole_suits(table: Table) -> set[str]:
    return set(score_runs((cards for cards in _face_up(table) if len(cards) >= 13), table.cleared)[1])
