"""A match's results in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorpion.arena.intervals import difference_interval, win_rate_interval
from scorpion.arena.outcomes import Outcome
from scorpion.arena.plan import Plan
from scorpion.client import Board, BoardRow, Client, Player, TournamentBoard, TournamentRow


def results(names: Sequence[str], by_deal: list[list[Outcome]]) -> Iterator[str]:
    """Each strategy's record, then the first against each of the others."""
    by_strategy = list(zip(*by_deal, strict=True))
    yield from map(_record, names, by_strategy)
    for rival, outcomes in zip(names[1:], by_strategy[1:], strict=True):
        yield from _comparison((names[0], rival), list(zip(by_strategy[0], outcomes, strict=True)))


def places(client: Client, player: Player, plan: Plan, assisted: bool) -> Iterator[str]:
    filters = {"kind": player.kind, "around": player.id, **plan.rule_names, **plan.ranked_deal}
    ladder = f"the win_rate ladder of {plan.deal_kind} deals" if plan.winnable else "the win_rate ladder"
    yield place(client.leaderboard("win_rate", **filters), player, ladder)
    if assisted:
        yield "A game with a hint, undo or restart counts there as played, but never as won."
        filters["play"] = "any"
        yield place(
            client.leaderboard("win_rate", **filters), player, "the ladder that allows them (play=any)"
        )


def _record(name: str, outcomes: Sequence[Outcome]) -> str:
    games, wins = len(outcomes), sum(outcome.won for outcome in outcomes)
    low, high = win_rate_interval(wins, games)
    score = sum(outcome.score for outcome in outcomes) / games
    ends = Counter(outcome.end_reason for outcome in outcomes)
    given_up = {"resigned": ends["resigned"], "out of time": ends["expired"]}
    return (
        f"{name}: won {wins:,} of {games:,}, {wins / games:.1%} (95% interval {low:.1%} to {high:.1%}); "
        f"mean score {score:.1f}" + "".join(f"; {how} {count:,}" for how, count in given_up.items() if count)
    )


def _comparison(names: Sequence[str], pairs: list[tuple[Outcome, Outcome]]) -> Iterator[str]:
    only_first = sum(first.won and not second.won for first, second in pairs)
    only_second = sum(second.won and not first.won for first, second in pairs)
    low, high = difference_interval(only_first, only_second, len(pairs))
    lead = (only_first - only_second) / len(pairs)
    yield f"Deals that only one won: {names[0]} {only_first:,}, {names[1]} {only_second:,}"
    yield (
        f"{names[0]} minus {names[1]}: {100 * lead:+.1f} points "
        f"(95% paired interval {100 * low:+.1f} to {100 * high:+.1f})"
    )
    if low > 0 or high < 0:
        yield f"{names[0] if low > 0 else names[1]} wins more often."
    else:
        yield "These deals do not tell them apart."


def place(board: Board | TournamentBoard, player: Player, ladder: str) -> str:
    rows: Sequence[BoardRow | TournamentRow] = board.rows
    row = next((row for row in rows if row.player.id == player.id), None)
    if row is None:
        return f"{player.name} is not on {ladder}."
    measure = (
        f"score {row.score:,}" if isinstance(row, TournamentRow) else f"lower bound {row.lower_bound:.1%}"
    )
    return (
        f"{player.name} is number {row.rank:,} of {board.total:,} on {ladder}: "
        f"won {row.wins:,} of {row.played:,}, {measure}"
    )
