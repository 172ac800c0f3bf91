"""Winnable deals played by following every hint: how many are won, and what the hints said of that."""

from collections.abc import Iterator
from statistics import mean
from typing import NamedTuple

from benchmarks.harness.deals import for_each, opening, winnable_deals
from benchmarks.harness.effort import Effort
from benchmarks.harness.report import Section, share
from scorpion.rules.deals import DIFFICULTIES, Difficulty, numbered_deck
from scorpion.rules.legal import is_won
from scorpion.rules.play import play
from scorpion.rules.table import Table
from scorpion.rules.variants import VARIANTS, Rules
from scorpion.rules.view import as_remembered, shown_by, visible_cards
from scorpion.solver.hints import Hint, Told, hint
from tests.solver.games import difficulty_of


class Game(NamedTuple):
    won: bool
    # The first hint's chance, for a player who is told no level and for one who is told the deal's.
    chances: dict[Difficulty | None, float]


def run(effort: Effort) -> Section:
    many, few, rows = effort.size(1000, 20), effort.size(600, 20), []
    for rules in map(Rules, VARIANTS.values()):
        games = for_each(_play, rules, winnable_deals(rules, many if rules == Rules() else few))
        cells = []
        for level in (None, *DIFFICULTIES):
            its = [game for game in games if level in game.chances]
            won, said = mean(game.won for game in its), mean(game.chances[level] for game in its)
            cells.append(f"{f'{won:.0%}' if level else share([game.won for game in its])}, said {said:.0%}")
        rows.append([f"`{rules.variant.name}`", *cells])
    return Section(
        f"""Every hint is followed, with no undo, on {many:,} winnable deals of Scorpion and {few} of each
        other variant. A cell gives the share won, and the mean `win_chance` of the first hint. The two should
        agree: use that to check a new variant's constants.""",
        ["variant", "any level", *DIFFICULTIES],
        rows,
    )


def following_hints(rules: Rules, number: int) -> Iterator[tuple[Table, Hint]]:
    """Each table of a game, the last included, with its hint."""
    table = opening(rules, number)
    seen = set(visible_cards(rules, table))
    while True:
        advice = hint(rules, as_remembered(table, seen))
        yield table, advice
        if advice.play is None:
            return
        after, step = play(rules, table, advice.play)
        seen.update(shown_by(step, table, after))
        table = after


def _play(rules: Rules, number: int) -> Game:
    """What a player is told never changes the play advised, so one game serves both."""
    start = opening(rules, number)
    known = as_remembered(start, set(visible_cards(rules, start)))
    levels = (None, difficulty_of(rules, numbered_deck(number)))
    *_, (last, _) = following_hints(rules, number)
    return Game(is_won(rules, last), {it: hint(rules, known, Told(known, it)).win_chance for it in levels})
