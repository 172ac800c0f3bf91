"""What each kind of record must hold, and what it implies. A reader raises unless its record is sound."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from scorpion.model.game import Game
from scorpion.model.history import replay
from scorpion.model.players import Caller, Device, Player, kept_until
from scorpion.model.results import Result
from scorpion.model.time import DAY
from scorpion.store import keys
from scorpion.store.codecs import boards, games, tokens
from scorpion.store.codecs.apps import load_app
from scorpion.store.codecs.player_totals import load_totals
from scorpion.store.codecs.profiles import load_player
from scorpion.store.codecs.tournaments import load_series, load_tournament
from scorpion.store.deliveries import load_delivery, place_of
from scorpion.store.feeds import FeedItem, load_feed_entry
from scorpion.store.ids import (
    DIGEST_SIZE,
    GAME_ID,
    PLAYER_ID,
    SERIES_ID,
    expiry_member,
    load_expiry,
    load_game_id,
    load_id,
)
from scorpion.store.outbox import load_entry
from scorpion.store.redis.scripts import Argument, Redis
from scorpion.store.shared_deals import dump_deal
from scorpion.store.tournaments import list_place
from scorpion.store.webhooks import load_webhook

POSITION = rb"[0-9]{1,15}-[0-9]{1,15}"


class Stored(NamedTuple):
    """One record as it was read, with the means to look at others."""

    redis: Redis
    exists: Callable[[str], bool]  # a key
    now: int
    key: str
    id: str  # the first in its key, the shard apart
    part: bytes
    value: Any
    replay_finished: bool  # games: that takes most of the time, and nothing is derived from their histories


class Link(NamedTuple):
    """What another key must hold because of a record: a field and its value, or a member and its score."""

    key: str
    part: bytes | str | None  # None for the whole key. A string must begin with a value that is bytes.
    value: Argument | Callable[[], Argument] = 0


class Disagreement(Exception):
    """The record can be read, but another contradicts it. The message says how."""


class Loss(Disagreement):
    """The record is the last trace of another, so only the operator may remove it."""


Links: TypeAlias = Iterator[Link]
Reader: TypeAlias = Callable[[Stored], Links | None]


def matching(part: bytes | str = rb".*", value: bytes | str = rb".*") -> Reader:
    """For a record that is only ids and numbers."""
    forms = [re.compile(it if isinstance(it, bytes) else it.encode(), re.DOTALL) for it in (part, value)]

    def read(stored: Stored) -> None:
        if not all(map(re.Pattern.fullmatch, forms, (stored.part, stored.value))):
            raise ValueError(stored.key)

    return read


def loading(load: Callable[[bytes], object]) -> Reader:
    def read(stored: Stored) -> None:
        load(stored.value)

    return read


def game(stored: Stored) -> Links:
    found = games.load_game(stored.id, stored.value)
    setup, is_replayed = found.setup, stored.replay_finished or not found.end_reason
    versions = list(replay(setup, games.History(stored.value).entries())) if is_replayed else [found]
    if _outline(versions[-1]) != _outline(found):
        raise ValueError("its history does not lead to its table")
    if found.line.length and not found.end_reason:
        yield Link(
            keys.undo_line(setup.id),
            None,
            games.dump_line(versions)[1][: found.line.length * games.STEP_SIZE],
        )
    shared = setup.deal.tournament_round  # its deal and the tries at it go with the tournament
    is_kept = not shared or stored.exists(keys.tournament(str(shared.tournament_id)))
    if is_kept and (deal := keys.shared_deal(setup)):
        yield Link(deal, None, partial(dump_deal, setup.deal))
    if setup.player_id is None:
        return
    if not stored.exists(keys.profile(setup.player_id)):
        raise Disagreement(f"is a game of the player {setup.player_id}, who has no profile")
    its_id, its_list = bytes.fromhex(setup.id), "open" if not found.end_reason else found.status(stuck=False)
    yield Link(
        keys.GAME_LISTS[its_list](setup.player_id), its_id, partial(_free_place, stored, setup.player_id)
    )
    if found.expires_at is not None:
        yield Link(keys.expiry(setup.id), expiry_member(setup.player_id, setup.id), found.expires_at)
    if is_kept and (field := keys.try_field(setup)):
        yield Link(keys.tries(setup.player_id), field, its_id)


def _outline(game: Game) -> object:
    return game.table, game.version, game.end_reason, game.line.depth, game.line.length


def _free_place(stored: Stored, player_id: str) -> int:
    """The order of starting is lost with a list, so its games fill the gaps that the other lists leave."""
    lists = (stored.redis.zrange(key(player_id), 0, -1, withscores=True) for key in keys.GAME_LISTS.values())
    taken = {int(place) for listed in lists for _, place in listed}
    started = int(stored.redis.hget(keys.profile(player_id), "started") or 0)
    return max(set(range(started + 1)) - taken, default=0)


def listed_game(stored: Stored) -> None:
    game_id = load_game_id(stored.id, stored.part)
    # An idle game lapses by itself, and stays on the lists until the next sweep.
    is_due = partial(stored.redis.zscore, keys.expiry(game_id), expiry_member(stored.id, game_id))
    if not stored.exists(keys.game(game_id)) and not is_due():
        raise Loss("names a game that is not there")


def first_try(stored: Stored) -> None:
    load_game_id(stored.id, stored.value)


def expiry(stored: Stored) -> None:
    load_expiry(keys.slot_of(stored.key).strip("{}"), stored.part)


def results(redis: Redis, player: Player, games: Sequence[Result], fed: Sequence[Result]) -> dict[Link, str]:
    """Where a player's counted games must be, with each game's id. The feed keeps those in `fed`."""
    links = {Link(keys.fed_games(str(player.app_id)), game.game_id): game.game_id for game in fed}
    for game in games:
        its_id = game.end_reason and game.round and game.round.tournament_id
        if its_id and redis.exists(keys.tournament(its_id)):
            links[Link(keys.tournament_results(its_id), bytes.fromhex(game.game_id))] = game.game_id
    return links


def profile(stored: Stored) -> Links:
    player, redis = load_player(stored.value), stored.redis
    if redis.pttl(stored.key) > 0:  # a draft
        return
    yield Link(keys.roster(player.id), player.id)
    if b"deleted" in stored.value:
        yield Link(keys.pending(player.id), None)  # which holds its erasure
        return
    if player.guest:
        yield Link(keys.guests(player.id), player.id, kept_until(stored.now))
    if player.app_id and player.external_id:
        yield Link(keys.app(player.app_id), None)
        yield Link(keys.app_players(player.app_id), player.external_id, player.id)
        listed = (redis.hget(keys.app_players(player.app_id), player.external_id) or b"").decode("latin-1")
        if listed != player.id and _is_living(redis, listed):
            raise Disagreement(f"has the external id that now leads to the player {listed}")


def _is_living(redis: Redis, player_id: str) -> bool:
    fields = redis.hkeys(keys.profile(player_id)) if PLAYER_ID.fullmatch(player_id) else []
    return bool(fields) and b"deleted" not in fields


def listed_player(stored: Stored) -> None:
    """A member of a roster, or the player for an external id."""
    player_id = (stored.value or stored.part).decode()
    if not PLAYER_ID.fullmatch(player_id):
        raise ValueError(stored.key)
    if not stored.exists(keys.profile(player_id)):
        raise Disagreement(f"names the player {player_id}, who has no profile")


def app_user(stored: Stored) -> None:
    if not stored.redis.hexists(keys.app_players(stored.id), stored.part):
        raise Disagreement("names a user who has no player")


def device(stored: Stored) -> Links:
    found = tokens.load_device(stored.part.decode(), stored.value[DIGEST_SIZE:])
    if not _is_living(stored.redis, stored.id):
        raise Disagreement("is the device of no player")
    is_guest = stored.redis.hget(keys.profile(stored.id), "guest") == b"true"
    if found.expires_at is None or found.expires_at > stored.now:  # naming a guest leaves the others alone
        owner = tokens.dump_owner(Caller("player", stored.id, is_guest, found.expires_at))
        yield Link(keys.tokens(stored.id), stored.value[:DIGEST_SIZE], owner)


def token(stored: Stored) -> Links:
    owner = tokens.load_owner(stored.value.decode())
    if len(stored.part) != DIGEST_SIZE or not _is_living(stored.redis, owner.id):
        raise Disagreement("is the token of no player")
    if not any(record.startswith(stored.part) for record in stored.redis.hvals(keys.devices(owner.id))):
        lost = Device(stored.part[:8].hex(), None, stored.now, owner.expires_at)
        yield Link(keys.devices(owner.id), lost.id, stored.part + tokens.dump_device(lost))


def outbox_entry(stored: Stored) -> Links:
    load_entry(stored.part)
    yield Link(keys.outbox(stored.id), stored.id, stored.now)


def total(stored: Stored) -> None:
    load_totals({stored.part.decode(): stored.value})


def tournament(stored: Stored) -> Links:
    found, redis = load_tournament(stored.id, stored.value), stored.redis
    yield Link(keys.TOURNAMENTS, found.id, found.ends_at)
    if edition := found.edition:
        if stored.exists(keys.series(found.maker.id, edition.series_id)):  # it may have been discarded
            yield Link(keys.editions(found.maker.id, edition.series_id), found.id, edition.number)
    elif found.app_id or _is_living(redis, found.maker.id):
        yield Link(keys.tournament_list(found.maker), list_place(found))
    # Of an older one, the feed may have forgotten that it was announced.
    is_recent = 0 < int(redis.get(keys.SETTLED_UNTIL) or 0) < found.ends_at + DAY
    is_news = not edition or found.ends_at > stored.now or redis.exists(keys.standings(found.contest, None))
    if (
        found.app_id
        and is_recent
        and is_news
        and redis.zscore(keys.fed_games(found.app_id), found.id) is None
    ):
        yield Link(keys.TOURNAMENTS_TO_ANNOUNCE, found.id, found.ends_at)


def tournament_result(stored: Stored) -> None:
    if not GAME_ID.fullmatch(stored.part.hex()):
        raise ValueError(stored.key)
    if not stored.exists(keys.tournament(stored.id)):
        raise Disagreement("is a result of a tournament that is not there")


def series(stored: Stored) -> Links:
    found = load_series(stored.key.rpartition(":")[2], stored.value)
    yield Link(keys.series_list(found.app_id), list_place(found))
    if found.last_edition is None:
        yield Link(keys.running_series(found.app_id), found.id, "+inf")


def running_series(stored: Stored) -> None:
    if not stored.exists(keys.series(stored.id, load_id(SERIES_ID, stored.part))):
        raise Disagreement("names a series that is not there")


def app(stored: Stored) -> Links:
    yield Link(keys.APPS, load_app(stored.id, stored.value).id)


def feed_entry(stored: Stored) -> Links:
    if b"result" in stored.value:  # format 1
        load_feed_entry(stored.part, stored.value[b"result"])
    elif not re.fullmatch(POSITION + b"|", stored.value[b"before"]):
        raise ValueError(stored.key)
    else:
        yield Link(keys.feed_records(stored.id), stored.part)


def feed_record(stored: Stored) -> Links:
    entry = load_feed_entry(stored.part, stored.value)
    yield Link(keys.feed(stored.id), stored.part)
    yield Link(keys.fed_games(stored.id), entry.subject_id)
    if isinstance(entry, FeedItem):
        yield Link(keys.feed_users(stored.id), entry.external_id)


def webhook(stored: Stored) -> Links:
    found = load_webhook(stored.value)
    yield Link(keys.APPS_WITH_WEBHOOKS, found.app_id)
    yield Link(keys.webhook_cursors(found.app_id), found.id, f"{found.created_at}-0")


def delivery(stored: Stored) -> Links:
    found = load_delivery(stored.value)
    yield Link(f"{stored.key}:{found.status}", found.id, place_of(found))
    if found.next_attempt_at is not None:
        yield Link(f"{stored.key}:due", found.id, found.next_attempt_at)


def listed_delivery(stored: Stored) -> None:
    if not stored.redis.hexists(stored.key.rpartition(":")[0], stored.part):
        raise Disagreement("names a delivery that is not there")


def row(stored: Stored) -> None:
    contest, ranking, _ = keys.read_board_key(stored.key)
    boards.load_member(contest.RANKINGS[ranking], stored.part)


def standing(stored: Stored) -> Links:
    contest = keys.read_standings_key(stored.key)
    boards.check_standing(contest, stored.part.decode(), stored.value)
    if not contest.PUBLIC:  # else its boards depend on the player's app
        for ranking, member in zip(contest.RANKINGS, boards.members_in(stored.value), strict=True):
            if member:
                yield Link(keys.board_beside(stored.key, ranking, None), member)
