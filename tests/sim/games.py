"""Positions to test with."""

import random
import re
from functools import cache
from itertools import count

import pytest

from scorpion.rules.variants import RULE_SETS
from scorpion.sim import Position
from tests.support.tables import rules_id

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=rules_id)

ENDGAME = """\
[?? ?? ??] 5C
KC QC JC TC 9C 8C 7C 6C
KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D AD
-
KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH
[??] KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS
-
Reserve: -"""


def options_of(rules):
    return {"variant": rules.variant.name, "reserve": rules.reserve, "completed_runs": rules.completed_runs}


@cache
def first_winnable(rules):
    return next(number for number in count(1) if can_be_won(Position.deal(number, **options_of(rules))))


def can_be_won(position):
    return position.solve(budget=2000).verdict == "winnable"


@cache
def winning_walk(rules):
    """Each position with its action, and the won one with None. Some actions are random, idle ones too."""
    position, generator, walk = (
        Position.deal(first_winnable(rules), **options_of(rules)),
        random.Random(1),
        [],
    )
    while position.status != "won":
        action = generator.choice(position.legal_actions)
        if len(walk) > 40 or not can_be_won(position.play(action)):
            line = position.solve().actions
            for action in line if len(walk) > 40 else line[:1]:
                walk.append((position, action))
                position = position.play(action)
        else:
            walk.append((position, action))
            position = position.play(action)
    return [*walk, (position, None)]


def face_up_only(position):
    return Position.parse(re.sub(r"\[.*\]", lambda down: re.sub(r"\w\w", "??", down[0]), str(position)))
