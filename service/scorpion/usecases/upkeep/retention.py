"""Removing finished games, past boards and tournaments once they are older than the operator keeps them."""

import random
from contextlib import suppress
from functools import partial
from itertools import takewhile

from scorpion.model.game import Game
from scorpion.model.player_totals import count
from scorpion.model.results import result_of, start_of_game
from scorpion.model.time import DAY, SECOND
from scorpion.store.archive import Mark
from scorpion.store.damage import Damaged
from scorpion.store.ids import SHARDS
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.clocks import forget_the_future
from scorpion.usecases.upkeep.failures import try_or_log
from scorpion.usecases.upkeep.recounting import pages_of_games

_VISITS_A_LIFETIME = 10
_TIME_TO_DELIVER = 600 * SECOND  # a webhook's first four attempts


def trim(services: Services) -> None:
    """Visit the players of each shard whose turn has come. Several workers may share the shards."""
    store, retention = services.store, services.retention
    forget_the_future(services)
    lifetimes = [lifetime for lifetime in (retention.finished_game, retention.past_board) if lifetime]
    if not lifetimes:
        return
    if retention.past_board:
        # Readers learn first that a board is gone, so that none sees it with half of its rows.
        due = min(services.clock() - retention.past_board, store.outbox.settled().until)
        store.boards.drop_until(_before_the_undelivered(services, due))
        for tournament_id in store.tournaments.ended_by(min(store.boards.dropped_until(), services.clock())):
            try_or_log(services, partial(store.tournaments.delete_by_id, tournament_id))
    pause = min(DAY, min(lifetimes) // _VISITS_A_LIFETIME)
    for shard in random.sample(SHARDS, len(SHARDS)):
        try_or_log(services, partial(_trim_shard, services, shard, pause))


def _trim_shard(services: Services, shard: str, pause: int) -> None:
    store, now, lifetime = services.store, services.clock(), services.retention.finished_game
    if abs(now - store.archive.trimmed_at(shard)) < pause:
        return
    dropped_until = min(store.boards.dropped_until(), now)
    for player_id in store.players.ids([shard]):
        if lifetime:
            try_or_log(
                services, partial(_archive_games, services, player_id, now - lifetime), player=player_id
            )
        if dropped_until:
            try_or_log(services, partial(_leave_boards, services, player_id, dropped_until), player=player_id)
    store.archive.mark_trimmed(shard, now)


def _before_the_undelivered(services: Services, time: int) -> int:
    """After a long outage, a tournament is old before its webhook has been sent, and that needs its board."""
    store = services.store
    unannounced, lately = set(store.tournaments.to_announce(time)), services.clock() - _TIME_TO_DELIVER
    for tournament in store.tournaments.get_many(store.tournaments.ended_by(time)):
        with suppress(Damaged):  # one app's damage must not stop everyone's trimming
            if not (tournament and tournament.app_id and store.webhooks.of_app(tournament.app_id)):
                continue
            if tournament.id in unannounced or store.feeds.time_of(tournament.app_id, tournament.id) > lately:
                return tournament.ends_at - 1
    return time


def _archive_games(services: Services, player_id: str, cutoff: int) -> None:
    """Whatever gets in the way, such as another worker, is left for the next visit."""
    store = services.store
    mark = store.archive.mark(player_id)  # before the games, so that none is archived twice
    for listed in pages_of_games(services, player_id):
        page = [(place, game) for place, game in listed if game]
        old = list(takewhile(lambda placed: placed[1].setup.created_at <= cutoff, page))
        lapsed = [game for _, game in old if _has_lapsed(game, cutoff)]
        events = [start_of_game(game) for place, game in old if game.setup.competitive and place > mark.place]
        events += [result_of(game) for game in lapsed if game.setup.competitive]
        if events or lapsed:
            waiting = {game.game_id for game in store.outbox.waiting_games(player_id)}
            if not waiting.isdisjoint(game.setup.id for _, game in old):
                return  # a rebuild would count it both from the archive and from the outbox
            stored = store.archive.totals.for_counting(player_id, events)
            # A rebuild never takes solved dailies away, so the archive needs none.
            changes = stored.changes_to(count(stored.totals, *events)._replace(solved_dailies=frozenset()))
            mark = Mark(max(mark.place, old[-1][0]), mark.revision + 1)
            if not store.archive.add(player_id, [game.setup.id for game in lapsed], mark, changes):
                return
        if len(old) < len(page):
            return


def _has_lapsed(game: Game, cutoff: int) -> bool:
    """A shared deal's game is kept from the end of its secrecy, since only then can others check it."""
    return (
        game.finished_at is not None and game.finished_at <= cutoff and not game.setup.deal.is_secret(cutoff)
    )


def _leave_boards(services: Services, player_id: str, dropped_until: int) -> None:
    store = services.store
    for totals in (store.totals, store.archive.totals):
        contests = [contest for contest in totals.contests(player_id) if contest.is_closed_by(dropped_until)]
        if contests and totals is store.totals:
            player = store.players.get(player_id)
            if player is None or not store.boards.leave(player, contests):
                return
            for contest in contests:
                if contest.entry_id:
                    store.tournaments.forget_entry(contest.entry_id, player_id)
        totals.drop_standings(player_id, contests)
