"""Easy, medium and hard deals: how random play fares on them, and what the hints say of them."""

import random
from collections import defaultdict
from itertools import count, islice, pairwise
from math import sqrt
from statistics import mean, pvariance
from typing import NamedTuple

from benchmarks.harness import report
from benchmarks.harness.report import Goal
from benchmarks.solver.figures import FRESH, label, opening, share
from benchmarks.solver.following import positions
from scorpion.rules.deals import DIFFICULTIES, Difficulty, numbered_deck
from scorpion.rules.legal import is_won
from scorpion.rules.variants import RULE_SETS, VARIANTS, Rules
from scorpion.rules.view import as_remembered
from scorpion.solver.hints import Told, hint
from scorpion.solver.winnable import difficulty_of
from tests.solver.games import wins_at_random

_GAMES_A_DEAL = 4
_EVERY = 10  # hints


class Game(NamedTuple):
    won: bool
    chances: list[float]  # of the first hint, and of each tenth after it


def levels(scale: float) -> None:
    deals = max(round(240 * scale), 36)
    report.heading(
        "Levels",
        f"""{deals} winnable deals for each rule set. Each is played {_GAMES_A_DEAL} times at random, by
        `scorpion.rules` and with other draws than those that graded it. A cell is the share of those games
        won, and in brackets the level's share of the deals. The step is the smaller fall from one level
        to the next, in standard errors.""",
    )
    rates = {rules: _random_play(rules, deals) for rules in RULE_SETS}
    rows = []
    for rules, by_level in rates.items():
        step = min(_step(easier, harder) for easier, harder in pairwise(by_level.values()))
        cells = [f"{mean(wins):.1%} ({len(wins) / deals:.0%})" for wins in by_level.values()]
        rows.append([label(rules), *cells, f"{step:.1f}", *Goal(least=3).judge(step)])
    report.table(["rules", *DIFFICULTIES, "step", "target", "verdict"], rows)
    rows = []
    for level, goal in (("easy", Goal(least=70)), ("hard", Goal(most=12))):
        percent = 100 * mean(rates[Rules()][level])
        rows.append([level, f"{percent:.1f}", *goal.judge(percent)])
    report.table(["Scorpion", "random play wins, %", "target", "verdict"], rows)


def told(scale: float) -> None:
    report.heading(
        "Chances on winnable deals",
        f"""Every hint is followed, and told that the deal can be won; in the rows of a level, the level too.
        The mean chance of hints 1, {_EVERY + 1}, {2 * _EVERY + 1} and so on is set against the wins of the
        games that got so far, while a third of them did. The gap is the widest of those.""",
    )
    rows = []
    for rules in map(Rules, VARIANTS.values()):
        games: dict[Difficulty | None, list[Game]] = {level: [] for level in (None, *DIFFICULTIES)}
        for number, level in _graded_deals(rules, round((1200 if rules == Rules() else 600) * scale)):
            for told_level, game in _follow(rules, number, level).items():
                games[told_level].append(game)
        rows += [_told_row(rules, level, its) for level, its in games.items() if its]
    report.table(["variant", "level", "deals", "won", "first hint", "gap, points", "target", "verdict"], rows)


def _graded_deals(rules: Rules, wanted: int) -> list[tuple[int, Difficulty]]:
    graded = ((number, difficulty_of(rules, numbered_deck(number))) for number in count(FRESH))
    return list(islice(((number, level) for number, level in graded if level), wanted))


def _random_play(rules: Rules, deals: int) -> dict[Difficulty, list[float]]:
    """By level, each deal's share of wins."""
    chooser, wins = random.Random(1), defaultdict(list)
    for number, level in _graded_deals(rules, deals):
        start = opening(rules, number)
        wins[level].append(mean(wins_at_random(rules, start, chooser) for _ in range(_GAMES_A_DEAL)))
    return {level: wins[level] for level in DIFFICULTIES}


def _step(easier: list[float], harder: list[float]) -> float:
    error = sqrt(pvariance(easier) / len(easier) + pvariance(harder) / len(harder))
    return (mean(easier) - mean(harder)) / error if error else 0


def _follow(rules: Rules, number: int, level: Difficulty) -> dict[Difficulty | None, Game]:
    """One game as a player told the level sees it, and as one who is not. Both get the same plays."""
    start = opening(rules, number)
    chances: dict[Difficulty | None, list[float]] = {None: [], level: []}
    for index, (table, seen, advice, _) in enumerate(positions(rules, number, ())):
        if advice.play is not None and index % _EVERY == 0:
            for told_level, its in chances.items():
                known = Told(as_remembered(start, seen), told_level)
                its.append(hint(rules, as_remembered(table, seen), known).win_chance)
    return {told_level: Game(is_won(rules, table), its) for told_level, its in chances.items()}


def _told_row(rules: Rules, level: Difficulty | None, games: list[Game]) -> list[str]:
    gaps = []
    for index in count():
        going = [game for game in games if len(game.chances) > index]
        if len(going) < len(games) / 3:
            break
        gaps.append(100 * abs(mean(game.chances[index] - game.won for game in going)))
    return [
        f"`{rules.variant.name}`",
        level or "any",
        f"{len(games):,}",
        share(sum(game.won for game in games), len(games)),
        f"{mean(game.chances[0] for game in games):.1%}",
        f"{max(gaps):.1f}",
        *Goal(most=5).judge(max(gaps)),
    ]
