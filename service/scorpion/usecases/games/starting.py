"""Starting a game."""

import secrets
from datetime import date, timedelta
from functools import partial
from typing import TypeAlias

from scorpion.model.game import Deal, DealKind, Game, Setup
from scorpion.model.periods import Period
from scorpion.model.players import Caller
from scorpion.model.referee import start
from scorpion.model.requests import NewGame
from scorpion.model.time import day_of
from scorpion.refusals import Conflict, InvalidField, NotFound, Refusal
from scorpion.rules.deals import Difficulty, numbered_deck, secret_deck
from scorpion.rules.variants import Rules, Variant
from scorpion.solver.winnable import winnable_deck
from scorpion.store.codecs import fingerprints
from scorpion.store.idempotency import RequestKey, Scope, UsedKey
from scorpion.store.ids import Credential, new_game_id, random_shard, shard_of
from scorpion.store.memory import PRESSURE_FROM, store_is_full
from scorpion.usecases.games.reading import first_reply, get_game
from scorpion.usecases.idempotency import make_once
from scorpion.usecases.metrics import GAMES_FINISHED, GAMES_STARTED
from scorpion.usecases.players.callers import app_of, identify, wrong_token
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep.outbox import try_to_drain
from scorpion.words.sentences import say

# A game, and whether it is new rather than the player's earlier try at a shared deal.
Started: TypeAlias = tuple[Game, bool]

_ALWAYS_DEALT = timedelta(days=366)  # dailies this recent are drawn even on a full Redis
_DAILY_BYTES = 300


def start_game(
    services: Services,
    credential: Credential | None,
    wanted: NewGame,
    key: str | None,
    dealt: Deal | None = None,
) -> Started:
    player_id, today = identify_player(services, credential), day_of(services.clock())
    if wanted.day is not None and open_period(services, wanted.day, wanted.rules.variant) is None:
        raise InvalidField("/deal/date", say("future_daily", today=str(today)))
    scope: Scope = Caller("player", player_id) if player_id else "anonymous starts"
    request_key = RequestKey.of(key, fingerprints.of_new_game(wanted), scope)

    def make() -> Started:
        app = app_of(services, player_id) if player_id else None
        # Levels split the boards, so an app that gives prizes on them has to ask for levels first.
        if wanted.difficulty and app and not app.difficulties:
            raise Refusal("forbidden", say("difficulties_are_off"))
        deal = dealt or _deal_for(services, wanted)

        def create(wanted: NewGame) -> Started | None:
            setup = _setup(services, wanted, deal, player_id, request_key)
            return create_game(services, credential, setup, request_key, one_try=wanted.ranked)

        # A first try that is gone is still used up.
        started = create(wanted) or create(wanted._replace(ranked=False))
        assert started is not None
        return started

    return make_once(services, request_key, make, partial(repeat_start, services, credential))


def identify_player(services: Services, credential: Credential | None) -> str | None:
    """The id of whoever starts a game; None without a token."""
    caller = identify(services, credential)
    if caller is not None and caller.role == "app":
        raise Refusal("forbidden", say("apps_do_not_play"))
    return caller.id if caller else None


def create_game(
    services: Services, credential: Credential | None, setup: Setup, key: RequestKey | None, *, one_try: bool
) -> Started | None:
    """With `one_try`, a first try at a shared deal is resumed instead. None if that game is gone."""
    store, game, most = services.store, start(setup), services.retention.max_open_games
    while not (first_try := one_try and store.game_index.first_try(setup)):
        outcome = store.games.create(
            game, credential.digest if credential else b"", key, most, one_try=one_try
        )
        if outcome == "gone":
            raise wrong_token()
        if outcome == "too_many":
            raise Conflict("limit_reached.open_games", max=most)
        if outcome == "made":
            GAMES_STARTED.inc()
            if game.end_reason:
                GAMES_FINISHED[game.end_reason].inc()
            if setup.player_id is not None and (setup.competitive or game.end_reason):
                try_to_drain(services, setup.player_id)
            return game, True
    return resume(services, credential, first_try, key)


def repeat_start(services: Services, credential: Credential | None, used_key: UsedKey) -> Started:
    return first_reply(services, used_key.made, credential, used_key), not used_key.resumed


def open_period(services: Services, day: date, variant: Variant) -> Period | None:
    """While this daily is, or was, open. None if it is still to come."""
    now = services.clock()
    period = services.store.shared_deals.period_of_daily(day, variant.name, day_of(now))
    return period if (period.start or 0) <= now else None


def daily_deal(services: Services, day: date, variant: Variant) -> Deal:
    """Drawn when it is first asked for, which is not before it opens."""

    def draw() -> Deal:
        today = day_of(services.clock())
        if (period := open_period(services, day, variant)) is None:
            raise not_dealt(today)
        # Dailies are kept for ever, and anyone can ask for each day since 1970.
        if day < today - _ALWAYS_DEALT and services.store.memory.read(_DAILY_BYTES).fullness >= PRESSURE_FROM:
            raise store_is_full()
        return draw_deal(services, "winnable", Rules(variant))._replace(local=period.span == "local")

    return services.store.shared_deals.of_daily(day, variant.name, draw)


def not_dealt(today: date) -> Refusal:
    return NotFound("daily_not_dealt", today=str(today))


def draw_deal(services: Services, kind: DealKind, rules: Rules, difficulty: Difficulty | None = None) -> Deal:
    """A new secret deal, `winnable` or `random`."""
    deck = services.solver.run(winnable_deck, rules, difficulty) if kind == "winnable" else secret_deck()
    return Deal(kind, deck, salt=secrets.token_hex(16), difficulty=difficulty)


def resume(
    services: Services, credential: Credential | None, game_id: str, key: RequestKey | None
) -> Started | None:
    """The player's first try at a shared deal, as the answer to another start. None if it is gone."""
    try:
        game = get_game(services, game_id, credential)
    except NotFound:
        return None
    if key is not None:
        used_key = UsedKey(key.fingerprint, game.version, services.clock(), game_id, resumed=True)
        services.store.used_keys.note(key, used_key)
    return game, False


def _deal_for(services: Services, wanted: NewGame) -> Deal:
    if wanted.number is not None:
        return Deal("numbered", numbered_deck(wanted.number), number=wanted.number)
    if wanted.deck is not None:
        return Deal("custom", wanted.deck)
    if wanted.kind == "daily":
        return daily_deal(services, wanted.day or day_of(services.clock()), wanted.rules.variant)
    return draw_deal(services, wanted.kind, wanted.rules, wanted.difficulty)


def _setup(
    services: Services, wanted: NewGame, deal: Deal, player_id: str | None, key: RequestKey | None
) -> Setup:
    now, retention = services.clock(), services.retention
    fair = deal.kind in ("random", "winnable") or deal.is_secret(now)  # as a daily is until it closes
    ranked = wanted.ranked and fair and player_id is not None
    idle = retention.ranked_game if ranked else retention.idle_game
    unplayed = idle if player_id else min(idle, retention.unplayed_game)
    # A game shares the slot of what its creation must check: its player, or its key's first use.
    shard = shard_of(player_id) if player_id else key.shard if key else random_shard()
    return Setup(
        new_game_id(shard), wanted.rules, deal, player_id, ranked, wanted.on_stuck, now, unplayed, idle
    )
