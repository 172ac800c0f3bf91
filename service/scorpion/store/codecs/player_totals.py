"""A player's totals as a hash with a field for each part, so that a game reads and writes only its own."""

from collections.abc import Mapping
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
from scorpion.model.stats import Stats, Unfinished
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import VARIANTS
from scorpion.store.codecs.records import Fields, RecordFormat
from scorpion.store.codecs.rules import RULES_BY_NAME, deal_name, rules_name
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
_ROUNDS = ("started_rounds", "finished_rounds")  # stored in hex, being too long for JSON's numbers

TOTALS_FIELDS = ["achievements", *(f"stats:{scope}" for scope in (OVERALL, *VARIANTS))]


def standing_field(contest: AnyContest) -> str:
    if isinstance(contest, TournamentContest):
        return f"scorecard:{contest.tournament_id}:{contest.closes_at}"
    period = contest.period
    return f"standing:{rules_name(contest.rules)}:{deal_name(contest)}:{period.span}:{period.first_day}"


def solved_field(day: date, variant: str) -> str:
    return f"solved:{daily_field(day, variant)}"


def unfinished_field(scope: str, game_id: str) -> str:
    return f"unfinished:{scope}:{game_id}"


def contest_in(field: str) -> AnyContest | None:
    """None unless the field holds a standing."""
    part, *name = field.split(":")
    if part == "scorecard":
        return TournamentContest(name[0], int(name[1]))
    return load_contest(*name) if part == "standing" else None


def load_contest(rules: str, deal: str, span: str, first_day: str) -> Contest:
    kind, _, level = deal.partition("-")
    period = Period(cast(Span, span), date.fromisoformat(first_day))
    return Contest(RULES_BY_NAME[rules], cast(DealKind, kind), period, cast(Difficulty, level) or None)


def dump_totals(totals: PlayerTotals) -> dict[str, bytes]:
    fields = {standing_field(contest): _dump_standing(own) for contest, own in totals.standings.items()}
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


def load_totals(fields: Mapping[str, bytes]) -> PlayerTotals:
    totals, solved = PlayerTotals({}, {}, {}), set()
    for field in sorted(fields):  # so a scope's statistics come before its unfinished games
        (part, *name), record = field.split(":"), _FORMAT.load(fields[field])
        if (contest := contest_in(field)) is not None:
            totals.standings[contest] = _load_standing(contest, record)
        elif part == "stats":
            totals.stats[name[0]] = Stats(**record)
        elif part == "unfinished":
            totals.stats.setdefault(name[0], Stats()).unfinished[name[1]] = Unfinished(*record["links"])
        elif part == "achievements":
            totals.achievements.update({achievement: Earned(*when) for achievement, when in record.items()})
        else:
            solved.add((date.fromisoformat(name[0]), name[1]))
    return totals._replace(solved_dailies=frozenset(solved))


def _load_standing(contest: AnyContest, record: Fields) -> AnyStanding:
    if isinstance(contest, TournamentContest):
        return Scorecard(**record | {bits: int(record[bits], 16) for bits in _ROUNDS})
    return Standing(record["played"], _load_results(*record["any"]), _load_results(*record["clean"]))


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
