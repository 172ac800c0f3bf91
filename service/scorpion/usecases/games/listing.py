"""A player's own games, and their calendar of dailies."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeAlias

from scorpion.model.game import Game, Status
from scorpion.store.codecs.games import History
from scorpion.store.damage import Damaged
from scorpion.store.games import Loaded, Lookup
from scorpion.usecases.games.access import expire
from scorpion.usecases.games.replays import cooperatively
from scorpion.usecases.players.profiles import get_player
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.failures import report_damage

# Gives up to so many games before a place, each as its place and its id, from the highest place down.
Index: TypeAlias = Callable[[int | None, int], list[tuple[int, str]]]

_LIST_OF = {"playing": "open", "stuck": "open", "won": "won", "lost": "lost"}


class DailyTry(NamedTuple):
    day: date
    variant: str
    game: Game | None  # None once an unranked first try has been deleted
    solved: bool
    as_guest: bool


def list_games(
    services: Services, player_id: str, statuses: Collection[Status], before: int | None, limit: int
) -> tuple[list[Game], int | None]:
    """Newest first, and the place to go on from."""
    lists = [_LIST_OF[status] for status in statuses]
    return page_of_games(
        services, partial(services.store.game_index.newest, player_id, lists), statuses, before, limit
    )


def page_of_games(
    services: Services, index: Index, statuses: Collection[Status], before: int | None, limit: int
) -> tuple[list[Game], int | None]:
    found: list[tuple[int, Game]] = []
    while len(found) <= limit and (page := index(before, limit + 1)):
        places, game_ids = zip(*page, strict=True)
        found += [
            (place, game)
            for place, game in zip(places, current_games(services, game_ids), strict=True)
            if game is not None and game.status(not game.end_reason and game.view().stuck) in statuses
        ]
        before = places[-1]
    return [game for _, game in found[:limit]], found[limit - 1][0] if len(found) > limit else None


def list_dailies(
    services: Services, player_id: str, first: date, last: date, variants: Sequence[str]
) -> list[DailyTry]:
    """The dailies that the player has tried, oldest first."""
    days = [first + timedelta(days=day) for day in range((last - first).days + 1)]
    dailies = [(day, variant) for day in days for variant in variants]
    tries = zip(dailies, services.store.game_index.daily_tries(player_id, dailies), strict=True)
    tried = {daily: game_id for daily, game_id in tries if game_id}
    games = current_games(services, list(tried.values()))
    solved = services.store.totals.get(player_id, dailies=tried).solved_dailies
    as_guest = get_player(services, player_id).started_as_guest
    return [
        DailyTry(*daily, game, daily in solved, as_guest(*daily))
        for daily, game in zip(tried, games, strict=True)
    ]


def games_with_histories(services: Services, player_id: str) -> Iterator[tuple[Game, History]]:
    """Every game, newest first, one at a time. A damaged one raises only after all the others."""
    store, damage = services.store, None
    loaders = chain.from_iterable(map(store.games.loaders, store.game_index.pages(player_id)))
    for load in cooperatively(loaders):
        try:
            loaded = load()
            if loaded.game and loaded.game.is_due(services.clock()):
                game_id = loaded.game.setup.id
                is_kept = current_games(services, [game_id]) != [None]
                loaded = store.games.load(Lookup(game_id, history=True)) if is_kept else Loaded(None)
        except Damaged as error:
            report_damage(services, damage := error)
        else:
            if loaded.game:
                yield loaded.game, History(loaded.record)
    if damage:
        raise damage


def current_games(services: Services, game_ids: Sequence[str]) -> list[Game | None]:
    """As a request for each would find it, though the background worker may not have come by yet."""
    games = services.store.games.load_many(game_ids)
    for place, game in enumerate(games):
        while game is not None and game.setup.competitive and game.is_due(services.clock()):
            loaded = services.store.games.load(Lookup(game.setup.id))
            if loaded.game is not None and loaded.game.is_due(services.clock()):
                expire(services, loaded.game, loaded.stamp)
            game = loaded.game
        games[place] = None if game is None or game.is_due(services.clock()) else game
    return games
