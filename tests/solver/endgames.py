"""Random tables small enough for a search that prunes nothing, and that search."""

import random
from dataclasses import replace
from functools import cache

from scorpion.rules.cards import RUNS, SUITS
from scorpion.rules.legal import can_deal, is_won, legal_moves
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.table import Table
from tests.support.tables import rules_id

MOST_TABLES = 300


def legal_plays(rules, table):
    moves = legal_moves(rules, table)
    useful = [Move(move.card, move.to) for move in moves if not move.idle]
    idle = [Move(move.card, move.to) for move in moves if move.idle]
    return useful + [DealReserve()] * can_deal(rules, table, moves) + idle


@cache
def can_be_won(rules, start, idle=True, most_tables=MOST_TABLES):
    """Tries every legal play, by the real rules. None if that takes too long."""
    met, path = {start}, [(start, iter(legal_plays(rules, start)))]
    while path and len(met) < most_tables:
        table, plays = path[-1]
        if is_won(rules, table):
            return True
        if (action := next(plays, None)) is None:
            path.pop()
        elif (idle or not is_idle(rules, table, action)) and (
            after := play(rules, table, action)[0]
        ) not in met:
            met.add(after)
            path.append((after, iter(legal_plays(rules, after))))
    return None if path else False


def is_idle(rules, table, action):
    return any(move.idle and Move(move.card, move.to) == action for move in legal_moves(rules, table))


def endgame(rules, seed):
    """The runs, cut in a few pieces and dealt anyhow. Few columns keep empty ones scarce."""
    generator = random.Random(seed)
    cleared = (
        "".join(generator.sample(SUITS, generator.randint(0, 2))) if rules.completed_runs == "clear" else ""
    )
    width = max(3, generator.choice((4, 5, 5, 6)) - len(cleared))
    cards = [card for suit in SUITS if suit not in cleared for card in RUNS[suit]]
    reserve = generator.sample(cards, generator.choice((0, 1, 1, 1)) * rules.variant.reserve_size)
    cuts = 0.13 if rules.variant.kings_only else 0.25
    pieces = []
    for index, card in enumerate(cards):
        if card not in reserve:
            if not pieces or card[0] == "K" or cards[index - 1] in reserve or generator.random() < cuts:
                pieces.append(())
            pieces[-1] += (card,)
    generator.shuffle(pieces)
    columns = [()] * width
    # Where any card fills a column, a table that has an empty one is hardly ever lost.
    filled = max(2, width - generator.choice((0, 1, 2) if rules.variant.kings_only else (0, 0, 0, 1)))
    for index, piece in enumerate(pieces):
        columns[index if index < filled else generator.randrange(filled)] += piece
    generator.shuffle(columns)
    hidden = [int(len(column) > 1 and generator.random() < _chance_face_down(column)) for column in columns]
    table = Table(tuple(columns), tuple(hidden), tuple(reserve), cleared)
    if rules.completed_runs == "clear" and any(column[-13:] in RUNS.values() for column in columns):
        return endgame(rules, f"{seed}+")  # that run would have left already
    return rules._replace(variant=replace(rules.variant, face_down=tuple(hidden))), table


def _chance_face_down(column):
    """A face-down card under its own child nearly always loses the game, which teaches little."""
    return 0.05 if column[:2] in zip(RUNS[column[0][1]], RUNS[column[0][1]][1:], strict=False) else 0.6


def decided_endgames(rules, count):
    """Each as its rules, its table, and whether it can be won."""
    for seed in range(count):
        narrow, table = endgame(rules, f"{rules_id(rules)} {seed}")
        if (verdict := can_be_won(narrow, table)) is not None:
            yield narrow, table, verdict
