"""Games played by following every hint, with no undo."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from statistics import mean
from typing import NamedTuple

from benchmarks.harness import report
from benchmarks.harness.report import Goal
from benchmarks.solver.figures import (
    FRESH,
    TIME_TITLES,
    fresh_deals,
    label,
    milliseconds,
    opening,
    share,
    timed,
)
from scorpion.rules.cards import DECK
from scorpion.rules.legal import is_won
from scorpion.rules.play import play
from scorpion.rules.table import Table
from scorpion.rules.variants import VARIANTS, Rules
from scorpion.rules.view import as_remembered, shown_by, visible_cards
from scorpion.solver.hints import Hint, hint
from scorpion.solver.solution import solve

_WASP = Rules(VARIANTS["wasp"])
_BANDS = [(0, 0.05), (0.05, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1.01)]


class Game(NamedTuple):
    won: bool
    chances: list[float]
    times: list[float]


def targets(scale: float) -> None:
    report.heading("Following hints", "No undo. Shares have 95% intervals; times are those of one hint.")
    scorpion = _play_all(Rules(), _winnable_deals(Rules(), 1000 * scale))
    wasp = _play_all(_WASP, fresh_deals(4000 * scale))
    report.table(
        ["deals", "won", "target, %", "verdict", *TIME_TITLES],
        [_target_row("winnable Scorpion", scorpion, 70), _target_row("random Wasp", wasp, 50)],
    )
    first = milliseconds([game.times[0] for game in scorpion])[0]
    report.paragraph(f"The first hint of a Scorpion game, with the most cards unseen: median {first} ms.")


def chances(scale: float) -> None:
    report.heading("Chances", "Random deals. Each hint's chance is set against how its game ended.")
    played = {rules: _play_all(rules, fresh_deals(100 * scale)) for rules in map(Rules, VARIANTS.values())}
    report.table(
        ["rules", "deals", "won", *TIME_TITLES],
        ([label(rules), str(len(games)), _won(games), *_times(games)] for rules, games in played.items()),
    )
    said = [(chance, game.won) for games in played.values() for game in games for chance in game.chances]
    bands = [[(chance, won) for chance, won in said if low <= chance < high] for low, high in _BANDS]
    report.table(
        ["hints", "mean chance given", "went on to win"],
        (
            [
                f"{len(band):,}",
                f"{mean(each[0] for each in band):.0%}",
                f"{mean(each[1] for each in band):.0%}",
            ]
            for band in bands
            if band
        ),
    )


def remembered(scale: float) -> None:
    report.heading("Hints with every card seen", "Winnable deals, as after a restart late in a game.")
    rows = []
    for rules in map(Rules, VARIANTS.values()):
        games = [_follow(rules, number, DECK) for number in _winnable_deals(rules, 50 * scale)]
        rows.append([label(rules), str(len(games)), _won(games), *_times(games)])
    report.table(["rules", "deals", "won", *TIME_TITLES], rows)


def _winnable_deals(rules: Rules, wanted: float) -> Iterator[int]:
    numbers = (
        number for number in count(FRESH) if solve(rules, opening(rules, number)).verdict == "winnable"
    )
    return islice(numbers, round(wanted))


def _play_all(rules: Rules, numbers: Iterable[int]) -> list[Game]:
    return [_follow(rules, number, ()) for number in numbers]


def positions(
    rules: Rules, number: int, seen_before: Iterable[str]
) -> Iterator[tuple[Table, set[str], Hint, float]]:
    """Each table of a game, the last included, with the cards seen so far, the hint and its time."""
    table = opening(rules, number)
    seen = {*visible_cards(rules, table), *seen_before}
    while True:
        advice, seconds = timed(hint, rules, as_remembered(table, seen))
        yield table, seen, advice, seconds
        if advice.play is None:
            return
        after, step = play(rules, table, advice.play)
        seen = seen.union(shown_by(step, table, after))
        table = after


def _follow(rules: Rules, number: int, seen_before: Iterable[str]) -> Game:
    *played, (last, *_) = positions(rules, number, seen_before)
    return Game(
        is_won(rules, last), [advice.win_chance for *_, advice, _ in played], [each[-1] for each in played]
    )


def _target_row(deals: str, games: list[Game], least: int) -> list[str]:
    percent = 100 * mean(game.won for game in games)
    return [f"{len(games):,} {deals}", _won(games), *Goal(least=least).judge(percent), *_times(games)]


def _won(games: list[Game]) -> str:
    return share(sum(game.won for game in games), len(games))


def _times(games: list[Game]) -> list[str]:
    return milliseconds([seconds for game in games for seconds in game.times])
