"""A tally as a Redis hash, with a field for each part, so that a game reads and writes only its own."""

from collections.abc import Iterable
from datetime import date
from typing import Any, cast

from scorpion.model.achievements import Earned
from scorpion.model.game import DealKind
from scorpion.model.periods import Period, Span
from scorpion.model.rankings import BestGame, Contest, Marks, Standing
from scorpion.model.stats import Stats
from scorpion.model.tally import OVERALL, Tally
from scorpion.rules.variants import VARIANTS
from scorpion.store.formats import RULES_BY_NAME, dump_record, load_record
from scorpion.store.keys import daily_field, rules_name
from scorpion.store.scripts import Argument

TOTALS_FIELDS = ["achievements", *(f"stats:{scope}" for scope in (OVERALL, *VARIANTS))]


def standing_field(contest: Contest) -> str:
    rules, deal, period = contest
    return f"standing:{rules_name(rules)}:{deal}:{period.span}:{period.first_day}"


def solved_field(day: date, variant: str) -> str:
    return f"solved:{daily_field(day, variant)}"


def load_contest(rules: str, deal: str, span: str, first_day: str) -> Contest:
    return Contest(
        RULES_BY_NAME[rules], cast(DealKind, deal), Period(cast(Span, span), date.fromisoformat(first_day))
    )


def dump_changes(before: Tally, after: Tally) -> list[Argument]:
    """Names and values in turn, of the fields that differ."""
    fields: list[Argument] = []
    for scope in dict.fromkeys([*before.stats, *after.stats]):
        if (stats := after.stats.get(scope, Stats())) != before.stats.get(scope):
            fields += [f"stats:{scope}", dump_record(**vars(stats))]
    for contest, standing in after.standings.items():
        if standing != before.standings.get(contest):
            record = dump_record(
                played=standing.played, any=_dump_marks(standing.any), clean=_dump_marks(standing.clean)
            )
            fields += [standing_field(contest), record]
    if after.achievements != before.achievements:
        fields += [
            "achievements",
            dump_record(**{name: list(when) for name, when in after.achievements.items()}),
        ]
    for daily in after.solved_dailies - before.solved_dailies:
        fields += [solved_field(*daily), dump_record()]
    return fields


def load_tally(fields: Iterable[tuple[str, bytes | None]]) -> Tally:
    tally, solved = Tally({}, {}, {}), set()
    for field, stored in fields:
        if stored is None:
            continue
        (part, *name), record = field.split(":"), load_record(stored)
        if part == "stats":
            tally.stats[name[0]] = Stats(**record)
        elif part == "standing":
            marks = _load_marks(*record["any"]), _load_marks(*record["clean"])
            tally.standings[load_contest(*name)] = Standing(record["played"], *marks)
        elif part == "achievements":
            tally.achievements.update({achievement: Earned(*when) for achievement, when in record.items()})
        else:
            solved.add((date.fromisoformat(name[0]), name[1]))
    return tally._replace(solved_dailies=frozenset(solved))


def _dump_marks(marks: Marks) -> list[Any]:
    return [marks.wins, marks.last_win_at, marks.best and list(marks.best)]


def _load_marks(wins: int, last_win_at: int, best: list[Any] | None) -> Marks:
    return Marks(wins, last_win_at, BestGame(*best) if best else None)
