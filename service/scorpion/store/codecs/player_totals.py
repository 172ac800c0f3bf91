"""A player's totals as a hash with a field for each part, so that a game reads and writes only its own."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import lru_cache

import msgspec

from scorpion.model.achievements import Earned
from scorpion.model.contests.base import Contest
from scorpion.model.contests.kinds import contest_named
from scorpion.model.contests.series import SeriesStanding
from scorpion.model.player_totals import OVERALL, PlayerTotals
from scorpion.model.stats import Stats, Unfinished
from scorpion.rules.variants import VARIANTS
from scorpion.store.codecs.boards import dump_standing
from scorpion.store.codecs.records import Fields, RecordFormat, UnknownFormat, typed
from scorpion.store.keys import daily_field


def _link_unfinished_games(record: Fields) -> Fields:
    """Format 1 kept, within the statistics, each unfinished game's place and the streaks next to one."""
    if "streaks" not in record:
        return record
    streaks = record.pop("streaks")
    game_at = {place: game_id for game_id, place in record["unfinished"].items()}
    ending_at = {last: last - first + 1 for first, last in streaks}
    starting_at = {first: last - first + 1 for first, last in streaks}
    unfinished = {}
    for place, game_id in game_at.items():
        before, after = ending_at.get(place - 1, 0), starting_at.get(place + 1, 0)
        unfinished[game_id] = Unfinished(
            before, game_at.get(place - before - 1), after, game_at.get(place + after + 1)
        )
    streak = ending_at.get(record["played"], 0)
    return record | {
        "current_streak": streak,
        "before_streak": game_at.get(record["played"] - streak),
        "unfinished": unfinished,
    }


_FORMAT = RecordFormat("total", _link_unfinished_games)

TOTALS_FIELDS = ["achievements", *(f"stats:{scope}" for scope in (OVERALL, *VARIANTS))]


def standing_field(contest: Contest) -> str:
    return contest.FIELD.format_map(contest.parts())


def solved_field(day: date, variant: str) -> str:
    return f"solved:{daily_field(day, variant)}"


def unfinished_field(scope: str, game_id: str) -> str:
    return f"unfinished:{scope}:{game_id}"


@lru_cache(maxsize=1024)
def contest_in(field: str) -> Contest | None:
    """None unless the field holds a standing."""
    with suppress(KeyError, ValueError):  # rules or a date that this release cannot read
        return contest_named(field, lambda kind: kind.FIELD)
    return None


def dump_totals(totals: PlayerTotals) -> dict[str, bytes]:
    fields = {
        standing_field(contest): _FORMAT.dump(**own.dump()) for contest, own in totals.standings.items()
    }
    for scope, stats in totals.stats.items():
        figures = {name: value for name, value in vars(stats).items() if name != "unfinished"}
        fields[f"stats:{scope}"] = _FORMAT.dump(**figures)
        for game_id, game in stats.unfinished.items():
            fields[unfinished_field(scope, game_id)] = _FORMAT.dump(links=list(game))
    if totals.achievements:
        fields["achievements"] = _FORMAT.dump(
            **{name: list(when) for name, when in totals.achievements.items()}
        )
    return fields | {solved_field(*daily): _FORMAT.dump() for daily in totals.solved_dailies}


def dump_utc_dailies(standing: SeriesStanding) -> bytes:
    return _FORMAT.dump(**standing.dump())


def load_utc_dailies(stored: bytes) -> SeriesStanding:
    return SeriesStanding.load(_FORMAT.load(stored))


def load_totals(fields: Mapping[str, bytes]) -> PlayerTotals:
    totals, solved = PlayerTotals({}, {}, {}), set()
    for field in sorted(fields):  # so a scope's statistics come before its unfinished games
        (part, *name), record = field.split(":"), _FORMAT.load(fields[field])
        if (contest := contest_in(field)) is not None:
            totals.standings[contest] = contest.STANDING.load(record)
            dump_standing("", contest, totals.standings[contest], 0)  # raises unless it makes rows
        elif part == "stats":
            totals.stats[name[0]] = msgspec.convert(vars(Stats(**record)), Stats)
        elif part == "unfinished":
            totals.stats.setdefault(name[0], Stats()).unfinished[name[1]] = typed(
                Unfinished(*record["links"])
            )
        elif part == "achievements":
            totals.achievements.update({its_id: typed(Earned(*when)) for its_id, when in record.items()})
        elif part == "solved":
            solved.add((date.fromisoformat(name[0]), name[1]))
        else:
            raise UnknownFormat(f"stored totals have a {part}, which this release lacks")
    return totals._replace(solved_dailies=frozenset(solved))
