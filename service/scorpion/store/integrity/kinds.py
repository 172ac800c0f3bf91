"""Every kind of key: its type, what it must hold, and what it is made from. A test finds one left out."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from scorpion.model.players import Caller
from scorpion.store import keys
from scorpion.store.codecs.player_totals import load_utc_dailies
from scorpion.store.idempotency import UsedKey
from scorpion.store.ids import APP_ID, PLAYER_ID, TOURNAMENT_ID
from scorpion.store.integrity import contents
from scorpion.store.integrity.contents import POSITION, Reader, loading, matching
from scorpion.store.pairings import load_pairing
from scorpion.store.shared_deals import load_day, load_deal
from scorpion.store.tournaments import LIST_PLACE


class Role(Enum):
    SOURCE = auto()  # nothing else holds what it does, so only `--discard` removes it
    INDEX = auto()  # made again from the sources that imply it, or not needed
    FEED = auto()  # as an index, but an app's feed is put in order in one step
    TALLY = auto()  # a player's totals or outbox, which the sweep has counted again


class Kind(NamedTuple):
    name: str  # for the log
    key: str  # with _PARTS
    type: str  # Redis's; or `record`, a hash that is read as one
    read: Reader = matching()
    role: Role = Role.INDEX


# What stands for a part of a key. Other programs may share the store, so each is as narrow as it can be.
_PARTS = {
    "ID": "([0-9a-f]+)",  # or a number
    "HASH": "[0-9a-f]{24,}",
    "DATE": "[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "WORD": r"[\w-]+",
    "ANY": r"[\w.:-]+",
}
_ID, _NUMBER, _PLACES = "ID", matching(value="0|[1-9][0-9]{0,14}"), matching(LIST_PLACE)
_CALLERS = Caller("player", _ID), Caller("app", _ID)
_USED_KEYS, _DELIVERIES = loading(UsedKey.load), "{app:ID}:deliveries:ID"
_PLAYERS, _APPS, _TOURNAMENTS = (matching(form.pattern) for form in (PLAYER_ID, APP_ID, TOURNAMENT_ID))

GAME = Kind("game", keys.game(_ID), "string", contents.game, Role.SOURCE)
PROFILE = Kind("profile", keys.profile(_ID), "record", contents.profile, Role.SOURCE)
APP = Kind("app", keys.app(_ID), "record", contents.app, Role.SOURCE)
TOURNAMENT = Kind("tournament", keys.tournament(_ID), "string", contents.tournament, Role.SOURCE)
SERIES = Kind("series", keys.series(_ID, _ID), "string", contents.series, Role.SOURCE)
WEBHOOKS = Kind("webhooks", keys.webhooks(_ID), "hash", contents.webhook, Role.SOURCE)
TOTALS = Kind("totals", keys.totals(_ID), "hash", contents.total, Role.TALLY)
FEED = Kind("feed", keys.feed(_ID), "stream", contents.feed_entry, Role.FEED)
OUTBOXES = Kind("list of outboxes", keys.outbox(_ID), "zset", _PLAYERS)
EXPIRIES = Kind("list of expiries", keys.expiry(_ID), "zset", contents.expiry)
BOARD = Kind("board", "{board:ANY}:WORD:WORD:WORD:WORD:WORD", "zset", contents.row)
STANDINGS = Kind("standings", "{board:ANY}:WORD:WORD", "hash", contents.standing)

KINDS = (
    *(GAME, PROFILE, APP, TOURNAMENT, SERIES, WEBHOOKS, TOTALS, FEED, OUTBOXES, EXPIRIES, BOARD, STANDINGS),
    Kind("archive", keys.archive(_ID), "hash", contents.total, Role.SOURCE),
    Kind("deliveries", _DELIVERIES, "hash", contents.delivery, Role.SOURCE),
    Kind("outbox", keys.pending(_ID), "list", contents.outbox_entry, Role.TALLY),
    Kind("feed's records", keys.feed_records(_ID), "hash", contents.feed_record, Role.FEED),
    Kind("feed's users", keys.feed_users(_ID), "hash", matching(value=POSITION + b"|"), Role.FEED),
    Kind("feed's games", keys.fed_games(_ID), "zset", matching("[0-9a-f]+"), Role.FEED),
    Kind("undo line", keys.undo_line(_ID), "string"),
    Kind("game's idempotency keys", keys.used_keys(_ID), "hash", _USED_KEYS),
    Kind("mark of a watched game", keys.watched(_ID), "string", _NUMBER),
    Kind("sign-up's idempotency key", keys.sign_up(_ID), "hash", _USED_KEYS),
    Kind("start's idempotency key", keys.anonymous_start(_ID), "hash", _USED_KEYS),
    Kind("devices", keys.devices(_ID), "hash", contents.device),
    Kind("unused pairing codes", keys.pairings(_ID), "zset", matching(rb".{16}")),
    Kind("tries", keys.tries(_ID), "hash", contents.first_try),
    Kind("count of UTC dailies", keys.utc_dailies(_ID), "hash", loading(load_utc_dailies)),
    *(Kind(f"{name} games", key(_ID), "zset", contents.listed_game) for name, key in keys.GAME_LISTS.items()),
    *(Kind(f"{it.role}'s idempotency keys", keys.starts(it, _ID), "hash", _USED_KEYS) for it in _CALLERS),
    *(Kind(f"{it.role}'s tournaments", keys.tournament_list(it), "zset", _PLACES) for it in _CALLERS),
    *(Kind(f"{it.role}'s hosting", keys.tournaments_not_over(it), "zset", _TOURNAMENTS) for it in _CALLERS),
    Kind("tokens", keys.tokens(_ID), "hash", contents.token),
    Kind("roster", keys.roster(_ID), "set", contents.listed_player),
    Kind("list of guests", keys.guests(_ID), "zset", _PLAYERS),
    Kind("time of trimming", keys.trimmed_at(_ID), "string", _NUMBER),
    Kind("tournament's results", keys.tournament_results(_ID), "zset", contents.tournament_result),
    Kind("round's deal", "{tournament:ID}:deal:ID", "string", loading(load_deal)),
    Kind("daily's deal", "daily:DATE:WORD", "string", loading(load_deal)),
    Kind("date of the first local daily", keys.FIRST_LOCAL_DAILY, "string", loading(load_day)),
    Kind("series' editions", keys.editions(_ID, _ID), "zset", _TOURNAMENTS),
    Kind("app's series", keys.series_list(_ID), "zset", _PLACES),
    Kind("app's running series", keys.running_series(_ID), "zset", contents.running_series),
    Kind("app's players", keys.app_players(_ID), "hash", contents.listed_player),
    Kind("order of an app's players", keys.app_users(_ID), "zset", contents.app_user),
    Kind("webhooks' cursors", keys.webhook_cursors(_ID), "hash", matching(value=POSITION)),
    Kind("list of deliveries", f"{_DELIVERIES}:WORD", "zset", contents.listed_delivery),
    Kind("fence", "{board:ANY}:fence", "string", _NUMBER),
    Kind("pairing code", "pairing:HASH", "string", loading(load_pairing)),
    Kind("rate count", "rate:WORD:HASH:ID", "string", _NUMBER),
    Kind("list of tournaments", keys.TOURNAMENTS, "zset", _TOURNAMENTS),
    Kind("list of tournaments to announce", keys.TOURNAMENTS_TO_ANNOUNCE, "zset", _TOURNAMENTS),
    Kind("list of apps", keys.APPS, "set", _APPS),
    Kind("list of apps with webhooks", keys.APPS_WITH_WEBHOOKS, "set", _APPS),
    Kind("time of the last sweep", keys.SETTLED_UNTIL, "string", _NUMBER),
    Kind("list of held contests", keys.HELD_CONTESTS, "string", matching(value="[ -~]+")),
    Kind("time of the dropped boards", keys.BOARDS_DROPPED_UNTIL, "string", _NUMBER),
    Kind("stamp of the profiles", keys.PROFILES_STAMP, "string", matching(value="[0-9a-f]+")),
    Kind("list of damage", keys.REPORTS, "hash", matching(value="suspect|aside|rebuild")),
)


@lru_cache(maxsize=1024)
def kind_of(key: str) -> tuple[Kind, str] | None:
    """With the first id in the key, the shard apart. None for another program's key, or a newer release's."""
    for kind in KINDS:
        if match := _pattern(kind.key).fullmatch(key):
            return kind, next(iter(match.groups()), "")
    return None


def known_kind(key: str) -> Kind:
    found = kind_of(key)
    assert found is not None, key
    return found[0]


@cache
def _pattern(key: str) -> re.Pattern[str]:
    pattern = re.escape(key).replace(r"\{ID\}", r"\{[0-9a-f]{2}\}")
    return re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern), re.ASCII)
