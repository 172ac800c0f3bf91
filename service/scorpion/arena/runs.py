"""The kinds of run: where the games are played, on which deals, and what is said of them."""

import signal
import time
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import repeat

import click

from scorpion.arena import report
from scorpion.arena.match import Match, Runner
from scorpion.arena.outcome_file import Conditions, OutcomeFile
from scorpion.arena.plan import Plan
from scorpion.arena.progress import progress
from scorpion.arena.runners import ServiceRunner, TournamentRunner
from scorpion.arena.strategies import plain_failure
from scorpion.client import Client, ConnectionFailed, Player
from scorpion.rules.typed import read_rules

_SHORTEST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.5, 60


def run_offline(plan: Plan) -> None:
    # It loads much of the service, which a run over HTTP need not wait for.
    from scorpion.arena.offline import OfflineRunner, ParallelRunner

    click.echo(f"Playing {plan.rules.variant.name} offline, {plan.numbered_in_words()}", err=True)
    if plan.jobs == 1:
        _play(plan, OfflineRunner(plan), plan.numbered(), on_main_thread=True)
        return
    runner = ParallelRunner(plan)
    try:
        _play(plan, runner, plan.numbered(runner.map))
    finally:
        runner.stop()


def run_on_service(plan: Plan, client: Client, url: str, *, signed_in: bool) -> None:
    """A bot with one strategy plays ranked, unless it names its deals."""
    runner = ServiceRunner(plan, client, url)
    check_service(client)
    player = _own_bot(client) if signed_in and len(plan.strategies) == 1 and plan.first_deal is None else None
    which = f"ranked {plan.deal_kind} deals" if player else plan.numbered_in_words()
    click.echo(f"Playing {plan.rules.variant.name}, {which}", err=True)
    try:
        match = _play(plan, runner, repeat(plan.deal_kind, plan.games) if player else plan.numbered(), player)
    finally:
        if runner.left_open:
            click.echo(f"These games could not be resigned: {' '.join(runner.left_open)}", err=True)
    if player and match.outcomes:
        assisted = any(outcome.assisted for (outcome,) in match.outcomes)
        click.echo("\n".join(report.places(client, player, plan, assisted)))


def run_tournament(plan: Plan, client: Client, tournament_id: str, *, jobs_given: bool) -> None:
    """The tournament brings its own rules and deals."""
    runner = TournamentRunner(plan, client)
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
    if limit := tournament.time_limit:
        click.echo(f"Each round has a time limit of {limit:,} s.", err=True)
    # Rounds that are played at once would spend each other's time.
    jobs = 1 if limit and not jobs_given else plan.jobs
    rules = read_rules(tournament.variant, tournament.reserve, tournament.completed_runs)
    rounds = (f"{tournament.id}/{number}" for number in range(1, tournament.rounds + 1))
    _play(replace(plan, rules=rules, games=tournament.rounds, jobs=jobs), runner, rounds, player)
    board = client.tournament_leaderboard(tournament, around=player.id)
    click.echo(report.place(board, player, f"the board of {tournament.name}"))


def check_service(client: Client) -> None:
    try:
        next(client.variants())
    except ConnectionFailed as error:
        error.add_note("Start a service with `scorpion serve`, or name one with --url.")
        raise


def _own_bot(client: Client) -> Player:
    player = client.me()
    if player.kind != "bot":
        raise click.ClickException(
            f"That token is a human's ({player.name}), and these games would stay on their record. "
            "Get a bot's with --sign-up NAME."
        )
    return player


def _play(
    plan: Plan,
    runner: Runner,
    deals: Iterator[str],
    player: Player | None = None,
    *,
    on_main_thread: bool = False,
) -> Match:
    """Prints the results, however the run ends."""
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:  # nohup is respected
            signal.signal(ending, signal.default_int_handler)
    file = _outcome_file(plan, player)
    match = Match(runner, plan.strategies, file)
    try:
        # A bar would be torn apart by the links of watched games.
        with file or nullcontext(), progress(plan.games, bar=plan.pace is None) as count_deal:
            if on_main_thread:
                match.run_here(deals, count_deal)
            else:
                match.run(deals, plan.jobs, count_deal)
    finally:
        if match.outcomes:
            click.echo("\n".join(report.results(plan.strategies, match.outcomes)))
        if match.failure is not None:
            raise plain_failure(match.failure)
    return match


def _outcome_file(plan: Plan, player: Player | None) -> OutcomeFile | None:
    if plan.out is None:
        return None
    conditions = Conditions(
        **plan.rule_names, max_actions=plan.max_actions, player=player.id if player else None
    )
    file = OutcomeFile(plan.out, conditions)
    if file.earlier_rows:
        click.echo(
            f"Resuming: {plan.out} has {file.earlier_rows:,} games. Only those it lacks are played.", err=True
        )
    return file
