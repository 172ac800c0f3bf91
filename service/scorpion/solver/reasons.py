"""What a play achieves, in a player's words. Each reason reads on from "This play ..."."""

from scorpion.rules.cards import CHILD, PARENT
from scorpion.rules.legal import is_won, legal_moves, moves_remain
from scorpion.rules.play import Move, Play, play
from scorpion.rules.scoring import score_runs
from scorpion.rules.table import Table
from scorpion.rules.variants import Rules
from scorpion.words.sentences import Sentence, say


def reason_for(rules: Rules, known: Table, action: Play) -> Sentence:
    """It names only cards that are face up before the play."""
    if not isinstance(action, Move):
        if moves_remain(legal_moves(rules, known)):
            return say("deals_early")
        return say("deals_when_stuck")
    after, step = play(rules, known, action)
    if is_won(rules, after):
        return say("wins_game")
    if suits := sorted(_whole_suits(after) - _whole_suits(known)):
        return say("completes_run", suit=suits[0])
    if step.flipped:
        return say("turns_up_card", column=step.flipped[0])
    card, to_empty = action.card, not known.columns[step.to]
    if step.source < 0:
        return say("plays_from_reserve", card=card)
    left = after.columns[step.source]
    if not left:
        if to_empty:
            return say("prepares_deal")
        return say("empties_column", column=step.source)
    child = CHILD.get(left[-1])
    if child is not None and any(child in cards for cards in _face_up(after)):
        return say("uncovers_card_for", card=child, onto=left[-1])
    if not to_empty:
        return say("joins_cards", card=card, onto=PARENT[card])
    if card not in PARENT:
        return say("gives_king_column", card=card)
    return say("uncovers_card", card=left[-1])


def _face_up(table: Table) -> list[tuple[str, ...]]:
    return [column[hidden:] for column, hidden in zip(table.columns, table.hidden, strict=True)]


def _whole_suits(table: Table) -> set[str]:
    return set(score_runs((cards for cards in _face_up(table) if len(cards) >= 13), table.cleared)[1])
