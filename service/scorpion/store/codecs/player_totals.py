"""A player's totals as a hash with a field for each part, so that a game reads and writes only its own."""

from collections.abc import Iterable
from datetime import date
from typing import Any, cast

from scorpion.model.achievements import Earned
from scorpion.model.game import DealKind
from scorpion.model.periods import Period, Span
from scorpion.model.player_totals import OVERALL, PlayerTotals
from scorpion.model.rankings import (
    AnyContest,
    AnyStanding,
    BestGame,
    Contest,
    Results,
    Standing,
    TournamentContest,
)
from scorpion.model.scorecards import Scorecard
from scorpion.model.stats import Stats
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import VARIANTS
from scorpion.store.codecs.records import RecordFormat
from scorpion.store.codecs.rules import RULES_BY_NAME, deal_name, rules_name
from scorpion.store.keys import daily_field
from scorpion.store.redis.scripts import Argument

_FORMAT = RecordFormat("total")
_ROUNDS = ("started_rounds", "finished_rounds")  # stored in hex, being too long for JSON's numbers

TOTALS_FIELDS = ["achievements", *(f"stats:{scope}" for scope in (OVERALL, *VARIANTS))]


def standing_field(contest: AnyContest) -> str:
    if isinstance(contest, TournamentContest):
        return f"scorecard:{contest.tournament_id}:{contest.closes_at}"
    period = contest.period
    return f"standing:{rules_name(contest.rules)}:{deal_name(contest)}:{period.span}:{period.first_day}"


def solved_field(day: date, variant: str) -> str:
    return f"solved:{daily_field(day, variant)}"


def load_contest(rules: str, deal: str, span: str, first_day: str) -> Contest:
    kind, _, level = deal.partition("-")
    period = Period(cast(Span, span), date.fromisoformat(first_day))
    return Contest(RULES_BY_NAME[rules], cast(DealKind, kind), period, cast(Difficulty, level) or None)


def dump_changes(before: PlayerTotals, after: PlayerTotals) -> list[Argument]:
    """Names and values in turn, of the fields that differ."""
    fields: list[Argument] = []
    for scope in dict.fromkeys([*before.stats, *after.stats]):
        if (stats := after.stats.get(scope, Stats())) != before.stats.get(scope):
            fields += [f"stats:{scope}", _FORMAT.dump(**vars(stats))]
    for contest, standing in after.standings.items():
        if standing != before.standings.get(contest):
            fields += [standing_field(contest), _dump_standing(standing)]
    if after.achievements != before.achievements:
        fields += [
            "achievements",
            _FORMAT.dump(**{name: list(when) for name, when in after.achievements.items()}),
        ]
    for daily in after.solved_dailies - before.solved_dailies:
        fields += [solved_field(*daily), _FORMAT.dump()]
    return fields


def load_totals(fields: Iterable[tuple[str, bytes | None]]) -> PlayerTotals:
    totals, solved = PlayerTotals({}, {}, {}), set()
    for field, stored in fields:
        if stored is None:
            continue
        (part, *name), record = field.split(":"), _FORMAT.load(stored)
        if part == "stats":
            totals.stats[name[0]] = Stats(**record)
        elif part == "standing":
            results = _load_results(*record["any"]), _load_results(*record["clean"])
            totals.standings[load_contest(*name)] = Standing(record["played"], *results)
        elif part == "scorecard":
            rounds = {bits: int(record[bits], 16) for bits in _ROUNDS}
            totals.standings[TournamentContest(name[0], int(name[1]))] = Scorecard(**record | rounds)
        elif part == "achievements":
            totals.achievements.update({achievement: Earned(*when) for achievement, when in record.items()})
        else:
            solved.add((date.fromisoformat(name[0]), name[1]))
    return totals._replace(solved_dailies=frozenset(solved))


def _dump_standing(standing: AnyStanding) -> bytes:
    if isinstance(standing, Scorecard):
        return _FORMAT.dump(**standing._asdict() | {bits: f"{getattr(standing, bits):x}" for bits in _ROUNDS})
    return _FORMAT.dump(
        played=standing.played, any=_dump_results(standing.any), clean=_dump_results(standing.clean)
    )


def _dump_results(results: Results) -> list[Any]:
    return [results.wins, results.last_win_at, results.best and list(results.best)]


def _load_results(wins: int, last_win_at: int, best: list[Any] | None) -> Results:
    return Results(wins, last_win_at, BestGame(*best) if best else None)
