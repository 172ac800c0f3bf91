"""The kinds of run: where the games are played, on which deals, and what is said of them."""

import signal
import time
import traceback
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice, repeat
from pathlib import Path
from urllib.parse import urlsplit

import click

from scorpion.client import Client, ConnectionFailed, Game, Player, ScorpionError, Strategy
from scorpion.client import Rules as RuleNames
from scorpion.client._bots import report
from scorpion.client._bots.match import Match, Runner
from scorpion.client._bots.outcomes import Conditions, OutcomeFile, UnusableFile
from scorpion.client._bots.progress import progress
from scorpion.client._bots.runners import ServiceRunner, TournamentRunner, Watching
from scorpion.client._bots.strategies import StrategyFailed, find_strategy
from scorpion.rules.deals import Difficulty
from scorpion.rules.typed import read_rules
from scorpion.rules.variants import Rules
from scorpion.runtime.arena.deals import Map, winnable_numbers

_SHORTEST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.5, 60


@dataclass(frozen=True)
class Plan:
    strategies: tuple[str, ...]
    rules: Rules
    games: int
    jobs: int
    first_deal: int | None
    winnable: bool
    difficulty: Difficulty | None
    max_actions: int
    out: Path | None
    pace: float | None  # None unless the games are watched

    @property
    def rule_names(self) -> RuleNames:
        return RuleNames(self.rules.variant.name, self.rules.reserve, self.rules.completed_runs)

    @property
    def deal_kind(self) -> str:
        return self.difficulty or ("winnable" if self.winnable else "random")


def run_offline(plan: Plan) -> None:
    # It loads much of the service, which a run over HTTP need not wait for.
    from scorpion.runtime.arena.offline import OfflineRunner, ParallelRunner

    click.echo(f"Playing {plan.rule_names.variant} offline, {_numbered_in_words(plan)}", err=True)
    if plan.jobs == 1:
        _play(plan, OfflineRunner(plan.strategies, plan.rules, plan.max_actions), _numbered(plan))
        return
    runner = ParallelRunner(plan.strategies, plan.rules, plan.max_actions, plan.jobs)
    try:
        _play(plan, runner, _numbered(plan, runner.map))
    finally:
        runner.stop()


def run_on_service(plan: Plan, client: Client, url: str, *, signed_in: bool) -> None:
    """A bot with one strategy plays ranked, unless it names its deals."""
    watching = None if plan.pace is None else _watching(url, plan.pace)
    runner = ServiceRunner(client, _strategies(plan, client), plan.rule_names, plan.max_actions, watching)
    check_service(client)
    player = _own_bot(client) if signed_in and len(plan.strategies) == 1 and plan.first_deal is None else None
    which = f"ranked {plan.deal_kind} deals" if player else _numbered_in_words(plan)
    click.echo(f"Playing {plan.rule_names.variant}, {which}", err=True)
    try:
        match = _play(plan, runner, repeat(plan.deal_kind, plan.games) if player else _numbered(plan), player)
    finally:
        if runner.left_open:
            click.echo(f"These games could not be resigned: {' '.join(runner.left_open)}", err=True)
    if player and match.outcomes:
        assisted = any(outcome.assisted for (outcome,) in match.outcomes)
        click.echo("\n".join(report.places(client, player, plan.rule_names, plan.deal_kind, assisted)))


def run_tournament(plan: Plan, client: Client, tournament_id: str) -> None:
    """The tournament brings its own rules and deals."""
    runner = TournamentRunner(client, _strategies(plan, client), plan.max_actions)
    check_service(client)
    player, tournament = _own_bot(client), client.tournament(tournament_id)
    if tournament.status == "upcoming":
        click.echo(f"Waiting for {tournament.name} to start at {tournament.starts_at.isoformat()}", err=True)
    while tournament.status == "upcoming":  # by the service's clock
        remaining = tournament.starts_at.timestamp() - time.time()
        time.sleep(min(max(remaining, _SHORTEST_WAIT_SECONDS), _LONGEST_WAIT_SECONDS))
        tournament = client.tournament(tournament)
    click.echo(
        f"Playing {tournament.variant}, rounds 1 to {tournament.rounds} of {tournament.name}", err=True
    )
    rules = read_rules(tournament.variant, tournament.reserve, tournament.completed_runs)
    rounds = (f"{tournament.id}/{number}" for number in range(1, tournament.rounds + 1))
    _play(replace(plan, rules=rules, games=tournament.rounds), runner, rounds, player)
    click.echo(report.tournament_place(client, player, tournament))


def check_service(client: Client) -> None:
    try:
        next(client.variants())
    except ConnectionFailed as error:
        error.add_note("Start a service with `scorpion serve`, or name one with --url.")
        raise


def _strategies(plan: Plan, client: Client) -> dict[str, Strategy]:
    return {name: find_strategy(name, lambda game: client.hint(game).action) for name in plan.strategies}


def _own_bot(client: Client) -> Player:
    player = client.me()
    if player.kind != "bot":
        raise click.ClickException(
            f"That token is a human's ({player.name}), and these games would stay on their record. "
            "Get a bot's with --sign-up NAME."
        )
    return player


def _watching(url: str, pace: float) -> Watching:
    address = urlsplit(url.strip())
    page = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path.rstrip('/')}/"

    def announce(deal: str, strategy: str, game: Game) -> None:
        click.echo(f"{strategy}, deal {deal}: {page}#watch={game.id}")

    return Watching(announce, pace)


def _numbered(plan: Plan, map_parts: Map = map) -> Iterator[str]:
    first = plan.first_deal or 1
    if plan.deal_kind == "random":
        return map(str, range(first, first + plan.games))
    numbers = winnable_numbers(plan.rules, plan.difficulty, first, plan.jobs, map_parts)
    return map(str, islice(numbers, plan.games))


def _numbered_in_words(plan: Plan) -> str:
    first = plan.first_deal or 1
    if plan.deal_kind == "random":
        return f"deals {first} to {first + plan.games - 1}"
    return f"the first {plan.games:,} {plan.deal_kind} deals from {first} on"


def _play(plan: Plan, runner: Runner, deals: Iterator[str], player: Player | None = None) -> Match:
    """Prints the results, however the run ends."""
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:  # nohup is respected
            signal.signal(ending, signal.default_int_handler)
    file = _outcome_file(plan, player)
    match = Match(runner, plan.strategies, file)
    try:
        # A bar would be torn apart by the links of watched games.
        with file or nullcontext(), progress(plan.games, bar=plan.pace is None) as count_deal:
            match.run(deals, plan.jobs, count_deal)
    finally:
        if match.outcomes:
            click.echo("\n".join(report.results(plan.strategies, match.outcomes)))
        _raise_failure(match.failure)
    return match


def _outcome_file(plan: Plan, player: Player | None) -> OutcomeFile | None:
    if plan.out is None:
        return None
    rules, player_id = plan.rule_names, player.id if player else None
    conditions = Conditions(rules.variant, rules.reserve, rules.completed_runs, plan.max_actions, player_id)
    file = OutcomeFile(plan.out, conditions)
    if file.earlier_rows:
        click.echo(f"Resuming: the {file.earlier_rows:,} games in {plan.out} are not played again.", err=True)
    return file


def _raise_failure(failure: BaseException | None) -> None:
    if failure is None:
        return
    if isinstance(failure, ScorpionError | UnusableFile | StrategyFailed):
        raise failure
    raise StrategyFailed("".join(traceback.format_exception(failure)))
