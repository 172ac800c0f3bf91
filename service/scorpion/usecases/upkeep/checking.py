"""`scorpion check`: finding what cannot be read, or disagrees with another record. It writes nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorpion.model.contests.base import Contest
from scorpion.model.player_totals import PlayerTotals
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged, Record
from scorpion.store.repository import read_only
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.follow_ups import still_due_in_feed
from scorpion.usecases.upkeep.outbox_tasks import is_public, still_kept
from scorpion.usecases.upkeep.recounting import recount_player


class Problem(NamedTuple):
    record: Record
    owner: dict[str, str]
    what: str


def check(services: Services) -> Iterator[Problem]:
    """Play may go on meanwhile. A player whose results are on their way is checked only for damage."""
    context, problems = copy_context(), _problems(services)
    context.run(read_only.set, True)
    return iter(partial(context.run, next, problems, None), None)


def _problems(services: Services) -> Iterator[Problem]:
    store = services.store
    for finding in store.inspector.inspect_all(services.clock):
        yield Problem(finding.record, store.inspector.owner_of(finding.record), finding.problem)
    for player_id in store.players.ids():
        with suppress(Damaged, UnknownFormat):  # named above
            sequence = store.outbox.sequence_if_idle(player_id)
            found = list(_disagreements(services, player_id)) if sequence else []
            if found and sequence == store.outbox.sequence_if_idle(player_id):
                yield from (Problem(record, {"player": player_id}, what) for record, what in found)
    for board, strays in store.boards.prune(partial(_have_standings, services)):
        if strays:
            owner = store.inspector.owner_of(Record(board))
            yield Problem(Record(board), owner, f"has rows that no player's totals back: {strays:,}")


def _disagreements(services: Services, player_id: str) -> Iterator[tuple[Record, str]]:
    store = services.store
    player = store.players.get(player_id)
    if player is None:
        return
    stored = store.totals.whole(player_id).totals
    recounted, events = recount_player(services, player, stored)
    if _figures(services, stored) != _figures(services, recounted):
        yield store.totals.record(player_id), "disagrees with the player's games"
    if not (player.app_id and store.apps.republishing(player.app_id)):
        standings, public = still_kept(services, stored), is_public(services, player)
        for record in store.boards.out_of_step(player, standings, public=public):
            yield record, "disagrees with the player's totals"
    fed = still_due_in_feed(services, player, events)
    for record, game_id in store.inspector.lacking_results(player, events, fed):
        yield record, f"lacks the result of the game {game_id}"


def _figures(services: Services, totals: PlayerTotals) -> object:
    """What replies show. The rest may depend on the order in which games were counted."""
    stats = {scope: replace(own, before_streak=None, unfinished={}) for scope, own in totals.stats.items()}
    return stats, still_kept(services, totals)


def _have_standings(services: Services, contest: Contest, player_ids: Sequence[str]) -> list[bool]:
    """A deleted player's rows go with their totals, so those are all that has to be asked."""
    without = set(services.store.totals.without_standing(player_ids, contest))
    return [player_id not in without for player_id in player_ids]
