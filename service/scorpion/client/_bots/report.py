"""A match's results in words."""

from collections.abc import Iterator, Sequence

from scorpion.client import Client, Player, Rules
from scorpion.client._bots.intervals import difference_interval, win_rate_interval
from scorpion.client._bots.match import Outcome


def results(names: Sequence[str], rounds: list[list[Outcome]]) -> Iterator[str]:
    for name, outcomes in zip(names, zip(*rounds, strict=True), strict=True):
        yield _record(name, outcomes)
    if len(names) == 2:
        yield from _comparison(names, rounds)


def places(client: Client, player: Player, rules: Rules, assisted: bool) -> Iterator[str]:
    yield _place(client, player, rules, "clean", "the win_rate ladder")
    if assisted:
        yield "A game with a hint, undo or restart counts there as played, but never as won."
        yield _place(client, player, rules, "any", "the ladder that allows them (play=any)")


def _record(name: str, outcomes: Sequence[Outcome]) -> str:
    games, wins = len(outcomes), sum(outcome.won for outcome in outcomes)
    low, high = win_rate_interval(wins, games)
    score = sum(outcome.score for outcome in outcomes) / games
    resigned = sum(outcome.resigned for outcome in outcomes)
    return (
        f"{name}: won {wins:,} of {games:,}, {wins / games:.1%} (95% interval {low:.1%} to {high:.1%}); "
        f"mean score {score:.1f}" + (f"; resigned {resigned:,}" if resigned else "")
    )


def _comparison(names: Sequence[str], rounds: list[list[Outcome]]) -> Iterator[str]:
    only_first = sum(first.won and not second.won for first, second in rounds)
    only_second = sum(second.won and not first.won for first, second in rounds)
    low, high = difference_interval(only_first, only_second, len(rounds))
    lead = (only_first - only_second) / len(rounds)
    yield f"Deals that only one won: {names[0]} {only_first:,}, {names[1]} {only_second:,}"
    yield (
        f"{names[0]} minus {names[1]}: {100 * lead:+.1f} points "
        f"(95% paired interval {100 * low:+.1f} to {100 * high:+.1f})"
    )
    if low > 0 or high < 0:
        yield f"{names[0] if low > 0 else names[1]} wins more often."
    else:
        yield "These deals do not tell them apart."


def _place(client: Client, player: Player, rules: Rules, play: str, ladder: str) -> str:
    board = client.leaderboard(
        "win_rate",
        kind=player.kind,
        play=play,
        variant=rules.variant,
        reserve=rules.reserve,
        completed_runs=rules.completed_runs,
        around=player.id,
    )
    row = next((row for row in board.rows if row.player.id == player.id), None)
    if row is None:
        return f"{player.name} is not on {ladder}."
    return (
        f"{player.name} is number {row.rank:,} of {board.total:,} on {ladder}: "
        f"won {row.wins:,} of {row.played:,}, lower bound {row.lower_bound:.1%}"
    )
