"""Every key. The part in braces picks the cluster slot, and a script touches one slot only.

`of_game`, `of_player`, `of_app` and `of_webhook` give a slot's keys by name, for scripts to choose from.
Each kind of key is also listed in integrity/kinds.py.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TypeAlias

from scorpion.model.contests.base import Board, Contest
from scorpion.model.contests.kinds import contest_named
from scorpion.model.game import Setup
from scorpion.model.players import Caller, PlayerKind
from scorpion.model.rounds import Round
from scorpion.model.webhooks import DELIVERY_STATUSES, Webhook
from scorpion.store.codecs.records import UnknownFormat

Key: TypeAlias = Callable[[str], str]  # from its owner's id


def _in_shard(name: str) -> Key:
    """It takes the shard, or any id in it: an id begins with its shard."""
    return lambda owner: f"{{{owner[:2]}}}:{name}"


def _sharded(name: str) -> Key:
    return lambda owner: f"{{{owner[:2]}}}:{name}:{owner}"


def _in_slot(kind: str, name: str) -> Key:
    return lambda owner: f"{{{kind}:{owner}}}:{name}"


def _by_name(**keys: Key) -> Callable[[str], dict[str, str]]:
    return lambda owner: {name: key(owner) for name, key in keys.items()}


WAKE_UP_CHANNEL = "scorpion:changed"
SETTLED_UNTIL = "settled-until"  # string: every result before this time is on the boards
HELD_CONTESTS = "{settled-until}:held"  # string: those that lack one all the same; absent while none does
TOURNAMENTS = "tournaments"  # sorted set: every tournament's id, by its end
TOURNAMENTS_TO_ANNOUNCE = "tournaments-to-announce"  # sorted set: apps' tournament ids, by their end
BOARDS_DROPPED_UNTIL = "boards-dropped-until"  # string: no board that closed by this time is kept
FIRST_LOCAL_DAILY = "first-local-daily"  # string: the date from which dailies are drawn as local ones
PROFILES_STAMP = "profiles-stamp"  # string: random, and new after each change that profile_cache.py must see
APPS = "apps"  # set of app ids
APPS_WITH_WEBHOOKS = "apps-with-webhooks"  # set of the ids of apps that have ever had one
REPORTS = "damaged-records"  # hash: a damaged record's key and part -> a Verdict; absent while there is none

# A shard
tokens = _in_shard("tokens")  # hash: token digest -> its owner, see codecs/tokens.py
roster = _in_shard("players")  # set of player ids
outbox = _in_shard("outbox")  # sorted set: players with pending entries, by the time of the first
expiry = _in_shard("expiry")  # sorted set: player id + game id, by a time no later than the game's expiry
guests = _in_shard("guests")  # sorted set: guests' ids, by the time of their deletion
trimmed_at = _in_shard("trimmed-at")  # string: when its old games and rows were last looked for

# An Idempotency-Key sent with no token: a hash like `starts`, with one field. Its digest picks the shard.
sign_up, anonymous_start = _sharded("signup"), _sharded("start")

# A game
GAME_PATTERN = "{??}:g:*"
game = _sharded("g")  # string: see codecs/games.py
undo_line = _sharded("l")  # string: the undo line's steps, until the game ends
used_keys = _sharded("r")  # hash: idempotency key digest -> UsedKey
watched = _sharded("w")  # exists while a stream follows the game; only then are its changes published

_OF_GAME = {"game": game, "undo_line": undo_line, "used_keys": used_keys, "watched": watched}
only_of_game, of_game = _by_name(**_OF_GAME), _by_name(**_OF_GAME, tokens=tokens, guests=guests)

# A player
profile = _sharded("player")  # hash: see codecs/profiles.py
devices = _sharded("devices")  # hash: device id -> token digest + JSON
pairings = _sharded("pairings")  # sorted set: the digests of unused pairing codes, by when they lapse
tries = _sharded("tries")  # hash: `try_field` -> the game id of the first try
pending = _sharded("pending")  # list of outbox entries, oldest first
totals = _sharded("tally")  # hash: see codecs/player_totals.py
utc_dailies = _sharded("utc-dailies")  # hash: a copy of what the dailies that are not local add to a streak
archive = _sharded("archive")  # hash, as `totals` is: see archive.py
# Sorted sets: game ids, by the order of starting. Each game is on one.
GAME_LISTS = {name: _sharded(name) for name in ("open", "won", "lost")}

_OF_DEVICES = {"devices": devices, "pairings": pairings}
_OF_GAMES = {"tries": tries, "pending": pending, "totals": totals, "archive": archive, **GAME_LISTS}
only_of_player = _by_name(profile=profile, utc_dailies=utc_dailies, **_OF_DEVICES, **_OF_GAMES)
_of_shard = _by_name(tokens=tokens, roster=roster, outbox=outbox, expiry=expiry, guests=guests)

# A tournament
tournament = _in_slot("tournament", "terms")  # string: JSON
tournament_results = _in_slot("tournament", "results")  # sorted set: finished games' ids, as they came in

# An app
app = _in_slot("app", "app")  # hash
app_players = _in_slot("app", "players")  # hash: external id -> player id
app_users = _in_slot("app", "users")  # sorted set, ordered by member: the external ids in `app_players`
feed = _in_slot("app", "feed")  # stream: an entry's id is its position, a time and a number
feed_records = _in_slot("app", "feed:records")  # hash: position -> JSON
feed_users = _in_slot("app", "feed:users")  # hash: external id -> the position of that user's newest result
fed_games = _in_slot("app", "fed")  # sorted set: the ids of the games and tournaments in the feed, by time
webhooks = _in_slot("app", "webhooks")  # hash: webhook id -> JSON
webhook_cursors = _in_slot("app", "cursors")  # hash: webhook id -> how far in the feed it has deliveries
series_list = _in_slot("app", "series-list")  # sorted set: as `tournament_list` is
running_series = _in_slot("app", "series-running")  # sorted set of ids

_OF_FEED = {"feed": feed, "feed_records": feed_records, "feed_users": feed_users, "fed_games": fed_games}
_OF_WEBHOOKS = {"webhooks": webhooks, "webhook_cursors": webhook_cursors}
of_app = _by_name(app=app, app_players=app_players, app_users=app_users, **_OF_FEED, **_OF_WEBHOOKS)


def slot_of(key: str) -> str:
    """How the keys of its slot begin."""
    return key.partition("}")[0] + "}"


def of_player(player_id: str) -> dict[str, str]:
    return only_of_player(player_id) | _of_shard(player_id)


def series(app_id: str, series_id: str) -> str:
    """String: JSON."""
    return _in_slot("app", f"series:{series_id}")(app_id)


def editions(app_id: str, series_id: str) -> str:
    """Sorted set: the ids of a series' stored editions, by their numbers."""
    return f"{series(app_id, series_id)}:editions"


def deliveries(webhook: Webhook) -> str:
    """Hash: delivery id -> JSON."""
    return _in_slot("app", f"deliveries:{webhook.id}")(webhook.app_id)


def of_webhook(webhook: Webhook) -> dict[str, str]:
    """Beside `deliveries` lie sorted sets of their ids: one for each status, in the order of the feed, and
    `due`, by the time of the next attempt or the end of a lease.
    """
    lists = {name: f"{deliveries(webhook)}:{name}" for name in ("due", *DELIVERY_STATUSES)}
    return {**of_app(webhook.app_id), "deliveries": deliveries(webhook), **lists}


def pairing(code_digest: bytes) -> str:
    """String: JSON that says whose code it is. It is not in the player's slot."""
    return f"pairing:{code_digest.hex()}"


def rate(policy: str, caller_digest: bytes, window: int) -> str:
    """Counter."""
    return f"rate:{policy}:{caller_digest[:12].hex()}:{window}"


# A player or an app


def _of_caller(caller: Caller, name: str) -> str:
    return (_sharded(name) if caller.role == "player" else _in_slot("app", name))(caller.id)


def starts(caller: Caller, day: int | str) -> str:
    """Hash: idempotency key digest -> UsedKey, for what was made on one day since the epoch."""
    return f"{_of_caller(caller, 'starts')}:{day}"


def tournament_list(caller: Caller) -> str:
    """Sorted set, ordered by member: the time of making and the id of each tournament made or entered."""
    return _of_caller(caller, "tournaments")


def tournaments_not_over(caller: Caller) -> str:
    """Sorted set: the ids of tournaments made, by their end."""
    return _of_caller(caller, "hosting")


# Shared deals


def daily_field(day: date, variant: str) -> str:
    return f"{day}:{variant}"


def round_field(shared: Round) -> str:
    return f"{shared.tournament_id}:{shared.number}"


def try_field(setup: Setup) -> str | None:
    """None unless the deal is a shared one."""
    if shared := setup.deal.tournament_round:
        return round_field(shared)
    return daily_field(setup.deal.day, setup.rules.variant.name) if setup.deal.day else None


DAILY_PATTERN = "daily:*"


def daily(day: date, variant: str) -> str:
    """String: JSON with the deck and its salt."""
    return f"daily:{daily_field(day, variant)}"


def round_deal(tournament_id: str, number: int) -> str:
    """String: as a daily is."""
    return _in_slot("tournament", f"deal:{number}")(tournament_id)


def shared_deal(setup: Setup) -> str | None:
    if shared := setup.deal.tournament_round:
        return round_deal(str(shared.tournament_id), shared.number or 0)
    return daily(setup.deal.day, setup.rules.variant.name) if setup.deal.day else None


# Boards

BOARD_PATTERN = "{board:*}:*:*:*:*:*"


def _board_family(contest: Contest, kind: PlayerKind | None) -> str:
    return f"{{board:{contest.FAMILY.format(kind=kind, **contest.parts())}}}"


def fence(contest: Contest, kind: PlayerKind | None = None) -> str:
    """Counter: deleting a player increments it, and a write that read an older value is rejected."""
    return f"{_board_family(contest, kind)}:fence"


def standings(contest: Contest, kind: PlayerKind | None) -> str:
    """Hash: player id -> sequence number and that player's members of the contest's boards."""
    return f"{_board_family(contest, kind)}:{contest.PERIOD.format_map(contest.parts())}"


def board_beside(standings_key: str, ranking: str, app_id: str | None) -> str:
    """Sorted set, ordered by member: see codecs/boards.py."""
    return f"{standings_key}:{ranking}:{app_id or 'all'}"


def board(board: Board) -> str:
    return board_beside(standings(board.contest, board.kind), board.ranking, board.app_id)


def read_board_key(key: str) -> tuple[Contest, str, str]:
    """Its contest, its ranking, and the key of its standings."""
    standings_key, metric, play, _app = key.rsplit(":", 3)
    return read_standings_key(standings_key), f"{metric}:{play}", standings_key


def read_standings_key(key: str) -> Contest:
    with suppress(KeyError, ValueError):
        if contest := contest_named(key, lambda kind: f"{{board:{kind.FAMILY}}}:{kind.PERIOD}"):
            return contest
    raise UnknownFormat("a stored board is of a contest that this release lacks")
