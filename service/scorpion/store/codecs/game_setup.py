"""The part of a stored game that never changes: its rules, its deal and its player."""

import struct
from collections.abc import Hashable
from datetime import date, timedelta
from typing import Any, Generic, TypeVar

from scorpion.model.game import Deal, DealKind, OnStuck, Promise, Setup
from scorpion.model.periods import Every
from scorpion.model.rounds import MAX_EDITIONS, Edition, Round
from scorpion.model.time import EPOCH, SECOND, end_of
from scorpion.model.tournaments import MAX_ROUNDS
from scorpion.rules.cards import DECK, INDEX
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import VARIANTS, ReserveRule, Rules, RunsRule
from scorpion.store.codecs.records import UnknownFormat, check_format
from scorpion.store.ids import PLAYER_ID_SIZE

T = TypeVar("T", bound=Hashable)

FORMAT = 4  # it is format 2, of a local daily
LATEST = end_of(date.max)


class DoesNotFit(ValueError):
    """This game does not fit the format. Storing it anyway would load as another."""


class Ids(Generic[T]):
    """The number under which each value is stored. A number is never changed or used again."""

    def __init__(self, what: str, ids: dict[T, int]) -> None:
        self._what = what
        self._ids = ids
        self._values = {number: value for value, number in ids.items()}

    def of(self, value: T) -> int:
        if value not in self._ids:
            raise DoesNotFit(f"the {self._what} {value!r} has no id to be stored under")
        return self._ids[value]

    def __getitem__(self, number: int) -> T:
        if number not in self._values:
            raise UnknownFormat(f"a stored game has the {self._what} {number}, which this release lacks")
        return self._values[number]


_VARIANTS = Ids("variant", {variant: variant.number for variant in VARIANTS.values()})
_RESERVE_RULES = Ids[ReserveRule]("reserve rule", {"when_stuck": 0, "anytime": 1, "open": 2})
_RUNS_RULES = Ids[RunsRule]("rule for completed runs", {"stay": 0, "clear": 1})
_DIFFICULTIES = Ids[Difficulty | None]("difficulty", {None: 0, "easy": 1, "medium": 2, "hard": 3})
# A custom deal has this in place of its difficulty, where 1.1.0 does not look.
_COPIED = Ids[Promise | None]("promise", {None: 0, "easy": 1, "medium": 2, "hard": 3, "winnable": 4})
_DEAL_KINDS = Ids[DealKind]("deal", {"random": 0, "winnable": 1, "daily": 2, "numbered": 3, "custom": 4})
_PERIODS = Ids[Every]("period", {"day": 0, "week": 1, "month": 2})

_RANKED, _HAS_PLAYER, _ENDS_WHEN_STUCK, _NO_ASSISTS, _IN_TOURNAMENT = 1, 2, 4, 8, 16
_SECRET_SIZE = 16

# deal kind, flags, deck, salt or number, day, player, created at, two lifetimes in seconds
_COMMON = f"BB{len(DECK)}s{_SECRET_SIZE}sH{PLAYER_ID_SIZE}sQII"
# Before those: one number for the rules.
_FORMAT_1 = struct.Struct(">B" + _COMMON)
# Before those: variant, reserve rule, rule for completed runs, difficulty.
_FORMAT_2 = struct.Struct(">4B" + _COMMON)
# After those, in a tournament only: closes at, secret until, the tournament's id, the round's number.
_ROUND = struct.Struct(">QQ16sH")
# After the round, in format 3: the time limit, then an edition's series, number, period and season.
_FORMAT_3 = struct.Struct(">I16sIBI")

MAX_SIZE = _FORMAT_2.size + _ROUND.size + _FORMAT_3.size


def format_of(setup: Setup) -> int:
    """Format 2 wherever it will do, so that the last release reads the game."""
    deal = setup.deal
    return 4 if deal.local else 3 if setup.time_limit or (deal.round and deal.round.edition) else 2


def dump_setup(setup: Setup) -> bytes:
    """In the format that `format_of` gives."""
    rules, deal = setup.rules, setup.deal
    in_tournament = _dump_round(deal.round) if deal.round else b""
    flags = (
        _RANKED * setup.ranked
        | _HAS_PLAYER * (setup.player_id is not None)
        | _ENDS_WHEN_STUCK * (setup.on_stuck == "end")
        | _NO_ASSISTS * (not setup.assists_allowed)
        | _IN_TOURNAMENT * bool(in_tournament)
    )
    secret = bytes.fromhex(deal.salt) if deal.salt else (deal.number or 0).to_bytes(_SECRET_SIZE)
    fixed = _FORMAT_2.pack(
        _VARIANTS.of(rules.variant),
        _RESERVE_RULES.of(rules.reserve),
        _RUNS_RULES.of(rules.completed_runs),
        _COPIED.of(deal.copied) or _DIFFICULTIES.of(deal.difficulty),
        _DEAL_KINDS.of(deal.kind),
        flags,
        _exactly(len(DECK), bytes(map(INDEX.__getitem__, deal.deck))),
        _exactly(_SECRET_SIZE, secret),
        (deal.day - EPOCH).days if deal.day else 0,
        _exactly(PLAYER_ID_SIZE, bytes.fromhex(setup.player_id)) if setup.player_id else b"",
        setup.created_at,
        (setup.unplayed_lifetime or 0) // SECOND,
        (setup.idle_lifetime or 0) // SECOND,
    )
    return fixed + in_tournament + (_dump_format_3(setup) if format_of(setup) == 3 else b"")


def load_setup(game_id: str, format_number: int, stored: bytes, at: int) -> tuple[Setup, int]:
    """The setup that begins at this offset, and the offset after it."""
    check_format("game", format_number, FORMAT)
    fields, end = _unpack(format_number, stored, at)
    variant, reserve, runs, level, kind_id, flags, cards, secret, day, player, created_at, unplayed, idle = (
        fields
    )
    deck = tuple(map(DECK.__getitem__, cards))
    if len(set(cards)) != len(DECK):
        raise ValueError("a game's deck")
    kind = _DEAL_KINDS[kind_id]
    if kind == "daily":
        deal = Deal.daily(EPOCH + timedelta(days=day), deck, secret.hex(), local=format_number == 4)
    elif kind in ("numbered", "custom"):
        deal = Deal(kind, deck, number=int.from_bytes(secret) or None, copied=_COPIED[level])
    else:
        deal = Deal(kind, deck, secret.hex(), difficulty=_DIFFICULTIES[level])
    time_limit = edition = None
    if flags & _IN_TOURNAMENT:
        closes_at, secret_until, tournament_id, number = _ROUND.unpack_from(stored, end)
        if not (1 <= number <= MAX_ROUNDS and closes_at <= min(secret_until, LATEST)):
            raise ValueError("a game's round")
        end += _ROUND.size
        if format_number == 3:
            time_limit, edition = _load_format_3(stored, end)
            end += _FORMAT_3.size
        deal = deal._replace(round=Round(closes_at, secret_until, tournament_id.hex(), number, edition))
    on_stuck: OnStuck = "end" if flags & _ENDS_WHEN_STUCK else "wait"
    setup = Setup(
        game_id,
        Rules(_VARIANTS[variant], _RESERVE_RULES[reserve], _RUNS_RULES[runs]),
        deal,
        player.hex() if flags & _HAS_PLAYER else None,
        bool(flags & _RANKED),
        on_stuck,
        created_at,
        unplayed * SECOND or None,
        idle * SECOND or None,
        not flags & _NO_ASSISTS,
        time_limit,
    )
    return setup, end


def _unpack(format_number: int, stored: bytes, at: int) -> tuple[tuple[Any, ...], int]:
    """The fields as format 2 has them, and the offset after them."""
    if format_number >= 2:
        return _FORMAT_2.unpack_from(stored, at), at + _FORMAT_2.size
    # One number counts through four variants, three reserve rules and two rules for completed runs.
    rules, *common = _FORMAT_1.unpack_from(stored, at)
    return (rules // 6, rules // 2 % 3, rules % 2, _DIFFICULTIES.of(None), *common), at + _FORMAT_1.size


def _dump_round(shared: Round) -> bytes:
    """A daily's round follows from its day, so only a tournament's is stored."""
    if shared.tournament_id is None:
        return b""
    tournament_id = _exactly(16, bytes.fromhex(shared.tournament_id))
    return _ROUND.pack(shared.closes_at, shared.secret_until, tournament_id, shared.number)


def _dump_format_3(setup: Setup) -> bytes:
    limit, edition = setup.time_limit or 0, setup.deal.round and setup.deal.round.edition
    if not edition:
        return _FORMAT_3.pack(limit, b"", 0, 0, 0)
    series_id, season = _exactly(16, bytes.fromhex(edition.series_id)), (edition.season - EPOCH).days
    return _FORMAT_3.pack(limit, series_id, edition.number, _PERIODS.of(edition.every), season)


def _load_format_3(stored: bytes, at: int) -> tuple[int | None, Edition | None]:
    limit, series_id, number, every, season = _FORMAT_3.unpack_from(stored, at)
    if number > MAX_EDITIONS:
        raise ValueError("a game's edition")
    edition = Edition(series_id.hex(), number, _PERIODS[every], EPOCH + timedelta(days=season))
    return limit or None, edition if number else None


def _exactly(size: int, value: bytes) -> bytes:
    """`struct` would pad or cut it without a word."""
    if len(value) != size:
        raise DoesNotFit(f"a field of {size} bytes cannot hold {len(value)}")
    return value
