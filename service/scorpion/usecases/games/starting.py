"""Starting a game."""

import secrets
from datetime import date, timedelta

from scorpion.model.game import Deal, DealKind, Game, Setup
from scorpion.model.players import Caller
from scorpion.model.referee import start
from scorpion.model.requests import NewGame
from scorpion.model.time import day_of
from scorpion.refusals import Conflict, InvalidField, Refusal
from scorpion.rules.deals import Difficulty, numbered_deck, secret_deck
from scorpion.rules.variants import Rules, Variant
from scorpion.solver.winnable import winnable_deck
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey, UsedKey
from scorpion.store.ids import Credential, new_game_id, random_shard, shard_of
from scorpion.usecases.games.reading import first_reply, get_game
from scorpion.usecases.players.callers import identify, wrong_token
from scorpion.usecases.room import PRESSURE_FROM, check_room, has_room, no_room
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain
from scorpion.words.sentences import say

_ALWAYS_DEALT = timedelta(days=366)  # dailies this recent are drawn even on a full Redis


def start_game(
    services: Services, credential: Credential | None, wanted: NewGame, key: str | None
) -> tuple[Game, bool]:
    """The game, and whether it is new rather than the player's earlier try at a daily."""
    player_id = identify_player(services, credential)
    request_key = None if key is None else RequestKey.of(key, fingerprints.of_new_game(wanted))
    if wanted.difficulty and player_id and not _may_choose_level(services, player_id):
        # The app may have turned levels off since this key's first request.
        caller, now = Caller("player", player_id), services.clock()
        if request_key and (used_key := services.store.games.first_use(caller, request_key, now)):
            return repeat_start(services, credential, request_key, used_key)
        raise Refusal("forbidden", "This player's app has not turned `difficulties` on. Leave the level out.")
    deal = _deal_for(services, wanted)
    while True:
        setup = _setup(services, wanted, deal, player_id, request_key)
        started = create_game(services, credential, setup, request_key, allow_second_try=not wanted.ranked)
        if started is not None:
            return started
        wanted = wanted._replace(ranked=False)  # the first try is gone, and still used up


def identify_player(services: Services, credential: Credential | None) -> str | None:
    """The id of whoever starts a game; None without a token."""
    caller = identify(services, credential)
    if caller is not None and caller.role == "app":
        raise Refusal("forbidden", "An app does not play. Use a token of one of its players.")
    return caller.id if caller else None


def create_game(
    services: Services,
    credential: Credential | None,
    setup: Setup,
    key: RequestKey | None,
    *,
    allow_second_try: bool,
) -> tuple[Game, bool] | None:
    """The game, and whether it is new. None if the player has had their one try, and that game is gone."""
    game, most = start(setup), services.retention.max_open_games
    token = credential.digest if credential else b""
    creation = services.store.games.create(
        game, token, key, most, allow_second_try=allow_second_try, has_room=has_room(services)
    )
    if creation.outcome == "tried":
        first_try = resume(services, credential, creation.first_try, key)
        return None if first_try is None else (first_try, False)
    if key and creation.used_key:
        return repeat_start(services, credential, key, creation.used_key)
    if creation.outcome == "unauthorized":
        raise wrong_token()
    if creation.outcome == "no_room":
        raise no_room()
    if creation.outcome == "too_many":
        raise Conflict("limit_reached.open_games", max=most)
    if setup.player_id is not None and (setup.competitive or game.end_reason):
        try_to_drain(services, setup.player_id)
    return game, True


def repeat_start(
    services: Services, credential: Credential | None, key: RequestKey, used_key: UsedKey
) -> tuple[Game, bool]:
    return first_reply(services, used_key.made, credential, key, used_key), not used_key.resumed


def daily_deal(services: Services, day: date, variant: Variant) -> Deal:
    """Drawn when it is first asked for. `day` is not in the future."""

    def draw() -> Deal:
        # Dailies are kept for ever, and anyone can ask for each day since 1970.
        if day < day_of(services.clock()) - _ALWAYS_DEALT:
            check_room(services, below=PRESSURE_FROM)
        return draw_deal(services, "winnable", Rules(variant))

    return services.store.shared_deals.of_daily(day, variant.name, draw)


def draw_deal(services: Services, kind: DealKind, rules: Rules, difficulty: Difficulty | None = None) -> Deal:
    """A new secret deal, `winnable` or `random`."""
    deck = services.solver.run(winnable_deck, rules, difficulty) if kind == "winnable" else secret_deck()
    return Deal(kind, deck, salt=secrets.token_hex(16), difficulty=difficulty)


def resume(
    services: Services, credential: Credential | None, game_id: str, key: RequestKey | None
) -> Game | None:
    """The player's first try at a shared deal, as the answer to another start. None if it is gone."""
    try:
        game = get_game(services, game_id, credential)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        return None
    if key is not None and game.setup.player_id is not None:
        used_key = UsedKey(key.fingerprint, game.version, services.clock(), game_id, resumed=True)
        services.store.games.note_start(game.setup.player_id, key, used_key)
    return game


def _may_choose_level(services: Services, player_id: str) -> bool:
    """Levels split the boards, so an app that gives prizes on them has to ask for levels first."""
    player = services.store.players.get(player_id)
    app = services.store.apps.get(player.app_id) if player and player.app_id else None
    return app is None or app.difficulties


def _deal_for(services: Services, wanted: NewGame) -> Deal:
    if wanted.number is not None:
        return Deal("numbered", numbered_deck(wanted.number), number=wanted.number)
    if wanted.deck is not None:
        return Deal("custom", wanted.deck)
    if wanted.kind == "daily":
        today = day_of(services.clock())
        if wanted.day is not None and wanted.day > today:
            raise InvalidField("/deal/date", say("future_daily", today=str(today)))
        return daily_deal(services, wanted.day or today, wanted.rules.variant)
    return draw_deal(services, wanted.kind, wanted.rules, wanted.difficulty)


def _setup(
    services: Services, wanted: NewGame, deal: Deal, player_id: str | None, key: RequestKey | None
) -> Setup:
    now, retention = services.clock(), services.retention
    fair = deal.kind in ("random", "winnable") or deal.day == day_of(now)
    ranked = wanted.ranked and fair and player_id is not None
    idle = retention.ranked_game if ranked else retention.idle_game
    unplayed = idle if player_id else min(idle, retention.unplayed_game)
    # A game shares the slot of what its creation must check: its player, or its key's first use.
    shard = shard_of(player_id or (key.digest.hex() if key else random_shard()))
    return Setup(
        new_game_id(shard), wanted.rules, deal, player_id, ranked, wanted.on_stuck, now, unplayed, idle
    )
