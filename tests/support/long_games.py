"""Games of any length: a King that hops between two empty columns, with or without undos."""

from functools import cache
from itertools import count, islice

from scorpion.model.referee import MAX_BATCH
from scorpion.rules.deals import numbered_deck
from scorpion.rules.legal import legal_moves
from scorpion.rules.play import Move, play
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.solver.solution import solve


def _as_json(action):
    return (
        {"type": "move", "card": action.card, "to": action.to}
        if isinstance(action, Move)
        else {"type": "deal"}
    )


@cache
def _way_to_a_hop():
    rules = Rules()
    for number in range(5, 500):
        table = lay_out(rules, numbered_deck(number))
        plays = solve(rules, table, 20_000).plays
        for at, action in enumerate(plays):
            if hop := next((move for move in legal_moves(rules, table) if move.idle), None):
                return number, plays[:at], (Move(hop.card, hop.to), Move(hop.card, hop.source))
            table, _ = play(rules, table, action)
    raise AssertionError("no deal has a hop")


def _actions(with_undos):
    _, opening, hops = _way_to_a_hop()
    yield from map(_as_json, opening)
    for turn in count():
        hop = _as_json(hops[turn % 2])
        yield from [hop, {"type": "undo"}, hop] if with_undos and turn % 3 == 0 else [hop]


def long_game(caller, actions, *, with_undos=False):
    """An unranked game with this many actions. With undos, they are every fifth action."""
    game, coming = caller.start(_way_to_a_hop()[0]), islice(_actions(with_undos), actions)
    while batch := list(islice(coming, MAX_BATCH)):
        game = caller.act(game, "actions", {"actions": batch})
    return game


def read_history(caller, game, limit=100):
    items, cursor = [], {}
    while True:
        page = caller.read(game, "history", limit=limit, **cursor)
        items += page["items"]
        if page["next_cursor"] is None:
            return items
        cursor = {"cursor": page["next_cursor"]}
