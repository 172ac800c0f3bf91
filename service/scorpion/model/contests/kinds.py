"""Every kind of contest, and finding the contests of a game or of a stored name."""

import re
from collections.abc import Callable
from functools import cache

from scorpion.model.contests.base import Contest
from scorpion.model.contests.ranked import RankedContest
from scorpion.model.contests.series import Dailies, SeriesContest
from scorpion.model.contests.tournament import TournamentContest
from scorpion.model.results import Result

KINDS: list[type[Contest]] = [RankedContest, TournamentContest, SeriesContest, Dailies]


def contests_of(game: Result) -> list[Contest]:
    return [contest for kind in KINDS for contest in kind.of_game(game)]


def contest_named(name: str, template_of: Callable[[type[Contest]], str]) -> Contest | None:
    for kind in KINDS:
        if parts := _pattern(template_of(kind)).fullmatch(name):
            return kind.from_parts(parts.groupdict())
    return None


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^:]+)", template))
