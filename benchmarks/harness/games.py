"""Real games to play: winnable deals with their winning lines, stored by the service's own code."""

import random
import secrets
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from benchmarks.harness.stack import Store
from scorpion.model.actions import Action
from scorpion.model.game import Deal, Setup
from scorpion.model.history import entry_for
from scorpion.model.referee import act, start
from scorpion.rules.cards import DECK, Cards
from scorpion.rules.play import Move, Play
from scorpion.rules.table import lay_out
from scorpion.rules.variants import Rules
from scorpion.solver.solution import solve
from scorpion.store import keys
from scorpion.store.games import Lookup
from scorpion.store.ids import digest, new_game_id, shard_of
from scorpion.usecases.players.profiles import sign_up
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import drain

RULES = Rules()


class WinningLine(NamedTuple):
    deck: Cards
    plays: tuple[Play, ...]


class Player(NamedTuple):
    id: str
    token: str


class Prepared(NamedTuple):
    """A stored game, and what can be played next. A load plays copies of it."""

    player: Player
    game_id: str
    actions: Sequence[Action]


def winning_lines() -> Iterator[WinningLine]:
    """The same in every run."""
    shuffler = random.Random(0)
    while True:
        deck = tuple(shuffler.sample(DECK, len(DECK)))
        if plays := solve(RULES, lay_out(RULES, deck), 20_000).plays:
            yield WinningLine(deck, plays)


def new_player(services: Services) -> Player:
    player, token = sign_up(services, "Benchmark", "bot")
    return Player(player.id, token)


def deal_to(services: Services, player: Player, deck: Cards) -> str:
    """Start a ranked game whose shuffle we know. Gives its id."""
    game_id, lifetime = new_game_id(shard_of(player.id)), services.retention.ranked_game
    deal = Deal("random", deck, secrets.token_hex(16))
    game = start(Setup(game_id, RULES, deal, player.id, True, "wait", services.clock(), lifetime, lifetime))
    token, most = digest(player.token), services.retention.max_open_games
    outcome = services.store.games.create(game, token, None, most)
    assert outcome == "made", outcome
    drain(services, player.id)
    return game_id


def advance(services: Services, game_id: str, actions: Sequence[Action]) -> None:
    """Play these in one write."""
    games, lookup, now = services.store.games, Lookup(game_id), services.clock()
    loaded = games.load(lookup)
    versions = [loaded.game]
    for action in actions:
        versions.append(act(versions[-1], action, now))
    if actions:
        entries = list(map(entry_for, versions, actions, versions[1:]))
        games.save(lookup, loaded, versions[1:], entries, now)
    if versions[-1].end_reason and versions[-1].setup.player_id:
        drain(services, versions[-1].setup.player_id)


def prepare(store: Store, deck: Cards, played: Sequence[Action], coming: Sequence[Action]) -> Prepared:
    """A new player's game."""
    player = new_player(store.services)
    game_id = deal_to(store.services, player, deck)
    advance(store.services, game_id, played)
    return Prepared(player, game_id, coming)


def new_games(store: Store, count: int) -> list[Prepared]:
    """Each with its whole line to play, short of the winning move."""
    with store.filling():
        return [prepare(store, deck, (), plays[:-1]) for deck, plays in islice(winning_lines(), count)]


def games_under_way(store: Store, count: int) -> list[Prepared]:
    """Each at some point of its line, with one action to play."""
    games, chance = [], random.Random(0)
    with store.filling():
        for deck, plays in islice(winning_lines(), count):
            at = chance.randrange(len(plays) - 1)
            games.append(prepare(store, deck, plays[:at], plays[at : at + 1]))
    return games


# Lua, since a million copies would take Python minutes.
_COPY = """
for copy = 2, #ARGV do
  for _, key in ipairs(KEYS) do redis.call('COPY', key, (key:gsub(ARGV[1], ARGV[copy]))) end
end
"""
_DELETE = """
for copy = 2, #ARGV do
  for _, key in ipairs(KEYS) do redis.call('DEL', (key:gsub(ARGV[1], ARGV[copy]))) end
end
"""


def copy_game(store: Store, game: Prepared, count: int) -> list[str]:
    """The same records under new ids, in no index."""
    ids = [new_game_id(shard_of(game.game_id)) for _ in range(count)]
    _for_copies(store, _COPY, game, ids)
    return ids


def delete_copies(store: Store, game: Prepared, ids: Sequence[str]) -> None:
    _for_copies(store, _DELETE, game, ids)


def _for_copies(store: Store, script: str, game: Prepared, ids: Sequence[str]) -> None:
    names = keys.only_of_game(game.game_id).values()
    store.redis.eval(script, len(names), *names, game.game_id, *ids)


def as_json(action: Action) -> dict[str, object]:
    if isinstance(action, Move):
        return {"type": "move", "card": action.card, "to": action.to}
    return {"type": type(action).__name__.lower().removesuffix("reserve")}
