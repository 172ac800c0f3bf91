"""Every key. The part in braces picks the cluster slot, and a script touches one slot only.

`of_game`, `of_player`, `of_app` and `of_webhook` give a slot's keys by name, for scripts to choose from.
"""

from collections.abc import Callable
from datetime import date

from scorpion.model.contests.base import Board, Contest
from scorpion.model.contests.kinds import contest_named
from scorpion.model.game import Setup
from scorpion.model.players import Caller, PlayerKind
from scorpion.model.rounds import Round
from scorpion.model.webhooks import DELIVERY_STATUSES, DeliveryStatus, Webhook
from scorpion.store.ids import shard_of

WAKE_UP_CHANNEL = "scorpion:changed"
SETTLED_UNTIL = "settled-until"  # string: every result before this time is on the boards
TOURNAMENTS = "tournaments"  # sorted set: every tournament's id, by its end
TOURNAMENTS_TO_ANNOUNCE = "tournaments-to-announce"  # sorted set: apps' tournament ids, by their end
BOARDS_DROPPED_UNTIL = "boards-dropped-until"  # string: no board that closed by this time is kept
APPS = "apps"  # set of app ids
APPS_WITH_WEBHOOKS = "apps-with-webhooks"  # set of the ids of apps that have ever had one


def _sharded(kind: str, record_id: str) -> str:
    return f"{{{shard_of(record_id)}}}:{kind}:{record_id}"


def _named(owner: str, *keys: Callable[[str], str]) -> dict[str, str]:
    return {key.__name__: key(owner) for key in keys}


# A shard


def tokens(shard: str) -> str:
    """Hash: token digest -> its owner: see codecs/tokens.py."""
    return f"{{{shard}}}:tokens"


def roster(shard: str) -> str:
    """Set of player ids."""
    return f"{{{shard}}}:players"


def outbox(shard: str) -> str:
    """Sorted set: players with pending entries, by the time of the first."""
    return f"{{{shard}}}:outbox"


def expiry(shard: str) -> str:
    """Sorted set: player id + game id, by a time that is no later than the game's expiry."""
    return f"{{{shard}}}:expiry"


def guests(shard: str) -> str:
    """Sorted set: guests' ids, by the time of their deletion."""
    return f"{{{shard}}}:guests"


def sign_up(key_digest: bytes) -> str:
    """Hash with one field, like `starts`. The key's digest picks the player's shard."""
    return _sharded("signup", key_digest[:8].hex())


def trimmed_at(shard: str) -> str:
    """String: when the shard's old games and rows were last looked for."""
    return f"{{{shard}}}:trimmed-at"


def anonymous_start(key_digest: bytes) -> str:
    """Hash with one field, like `starts`. The key's digest picks the game's shard."""
    return _sharded("start", key_digest[:16].hex())


# A game


def game(game_id: str) -> str:
    """String: see codecs/games.py."""
    return _sharded("g", game_id)


GAME_PATTERN = "{??}:g:*"


def undo_line(game_id: str) -> str:
    """String: the undo line's steps. It goes when the game ends."""
    return _sharded("l", game_id)


def used_keys(game_id: str) -> str:
    """Hash: idempotency key digest -> UsedKey."""
    return _sharded("r", game_id)


def watched(game_id: str) -> str:
    """Exists while a stream follows the game. Only then are its changes published."""
    return _sharded("w", game_id)


def of_game(game_id: str) -> dict[str, str]:
    return _named(game_id, game, undo_line, used_keys, watched) | _named(shard_of(game_id), tokens, guests)


# A player

GAME_LISTS = ("open", "won", "lost")


def profile(player_id: str) -> str:
    """Hash."""
    return _sharded("player", player_id)


def devices(player_id: str) -> str:
    """Hash: device id -> token digest + JSON."""
    return _sharded("devices", player_id)


def pairings(player_id: str) -> str:
    """Sorted set: the digests of unused pairing codes, by the time that they lapse."""
    return _sharded("pairings", player_id)


def pairing(code_digest: bytes) -> str:
    """String: JSON that says whose code it is. It is not in the player's slot."""
    return f"pairing:{code_digest.hex()}"


def game_list(player_id: str, name: str) -> str:
    """Sorted set: game ids, by the order of starting. Each game is on one of the GAME_LISTS."""
    return _sharded(name, player_id)


def tries(player_id: str) -> str:
    """Hash: `try_field` -> the game id of the first try."""
    return _sharded("tries", player_id)


def try_field(setup: Setup) -> str | None:
    """None unless the deal is a shared one."""
    if shared := setup.deal.tournament_round:
        return round_field(shared)
    return daily_field(setup.deal.day, setup.rules.variant.name) if setup.deal.day else None


def pending(player_id: str) -> str:
    """List of outbox entries, oldest first."""
    return _sharded("pending", player_id)


def totals(player_id: str) -> str:
    """Hash: see codecs/player_totals.py."""
    return _sharded("tally", player_id)


def archive(player_id: str) -> str:
    """Hash, as `totals` is: see archive.py."""
    return _sharded("archive", player_id)


def of_player(player_id: str) -> dict[str, str]:
    return (
        _named(player_id, profile, devices, pairings, tries, pending, totals, archive)
        | {name: game_list(player_id, name) for name in GAME_LISTS}
        | _named(shard_of(player_id), tokens, roster, outbox, expiry, guests)
    )


# Dailies and boards


def daily_field(day: date, variant: str) -> str:
    return f"{day}:{variant}"


def daily(day: date, variant: str) -> str:
    """String: JSON with the deck and its salt."""
    return f"daily:{daily_field(day, variant)}"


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
    contest = contest_named(standings_key, lambda kind: f"{{board:{kind.FAMILY}}}:{kind.PERIOD}")
    if contest is None:
        raise ValueError(f"{key} is the board of no known kind of contest")
    return contest, f"{metric}:{play}", standings_key


BOARD_PATTERN = "{board:*}:*:*:*:*:*"

# A tournament


def _of_tournament(tournament_id: str, name: str) -> str:
    return f"{{tournament:{tournament_id}}}:{name}"


def tournament(tournament_id: str) -> str:
    """String: JSON."""
    return _of_tournament(tournament_id, "terms")


def round_field(shared: Round) -> str:
    return f"{shared.tournament_id}:{shared.number}"


def round_deal(tournament_id: str, number: int) -> str:
    """String: as a daily is."""
    return _of_tournament(tournament_id, f"deal:{number}")


def tournament_results(tournament_id: str) -> str:
    """Sorted set: the ids of finished games, by the order in which they came in."""
    return _of_tournament(tournament_id, "results")


# A player or an app


def _of_caller(caller: Caller, name: str) -> str:
    return _sharded(name, caller.id) if caller.role == "player" else _of_app(caller.id, name)


def starts(caller: Caller, day: int) -> str:
    """Hash: idempotency key digest -> UsedKey, for what was made on one day since the epoch."""
    return f"{_of_caller(caller, 'starts')}:{day}"


def tournament_list(caller: Caller) -> str:
    """Sorted set, ordered by member: the time of making and the id of each tournament made or entered."""
    return _of_caller(caller, "tournaments")


def tournaments_not_over(caller: Caller) -> str:
    """Sorted set: the ids of tournaments made, by their end."""
    return _of_caller(caller, "hosting")


# An app


def _of_app(app_id: str, name: str) -> str:
    return f"{{app:{app_id}}}:{name}"


def app(app_id: str) -> str:
    """Hash."""
    return _of_app(app_id, "app")


def app_players(app_id: str) -> str:
    """Hash: external id -> player id."""
    return _of_app(app_id, "players")


def app_users(app_id: str) -> str:
    """Sorted set, ordered by member: the external ids in `app_players`."""
    return _of_app(app_id, "users")


def feed(app_id: str) -> str:
    """Stream. An entry's id is its position: a time and its number."""
    return _of_app(app_id, "feed")


def feed_records(app_id: str) -> str:
    """Hash: position -> JSON."""
    return _of_app(app_id, "feed:records")


def feed_users(app_id: str) -> str:
    """Hash: external id -> the position of that user's newest result."""
    return _of_app(app_id, "feed:users")


def fed_games(app_id: str) -> str:
    """Sorted set: the ids of the games and tournaments in the feed, by time."""
    return _of_app(app_id, "fed")


def webhooks(app_id: str) -> str:
    """Hash: webhook id -> JSON."""
    return _of_app(app_id, "webhooks")


def webhook_cursors(app_id: str) -> str:
    """Hash: webhook id -> the position in the feed up to which it has deliveries."""
    return _of_app(app_id, "cursors")


def of_app(app_id: str) -> dict[str, str]:
    of_feed = feed, feed_records, feed_users, fed_games
    return _named(app_id, app, app_players, app_users, *of_feed, webhooks, webhook_cursors)


# A webhook


def deliveries(webhook: Webhook) -> str:
    """Hash: delivery id -> JSON."""
    return _of_app(webhook.app_id, f"deliveries:{webhook.id}")


def due(webhook: Webhook) -> str:
    """Sorted set: pending deliveries' ids, by the time of the next attempt or the end of a lease."""
    return f"{deliveries(webhook)}:due"


def delivery_list(webhook: Webhook, status: DeliveryStatus) -> str:
    """Sorted set: delivery ids, in the order of the feed."""
    return f"{deliveries(webhook)}:{status}"


def of_webhook(webhook: Webhook) -> dict[str, str]:
    lists: dict[str, str] = {status: delivery_list(webhook, status) for status in DELIVERY_STATUSES}
    return of_app(webhook.app_id) | lists | {"deliveries": deliveries(webhook), "due": due(webhook)}


# Rate limits


def rate(policy: str, caller_digest: bytes, window: int) -> str:
    """Counter."""
    return f"rate:{policy}:{caller_digest[:12].hex()}:{window}"
