"""`scorpion bot`: play many games through the API, and say how it went."""

import signal
import traceback
from collections.abc import Iterator
from itertools import repeat

import click
from tqdm import tqdm

from scorpion.client import Client, ConnectionFailed, Player, Rules, ScorpionError
from scorpion.client._bots import report
from scorpion.client._bots.match import Match
from scorpion.client._bots.strategies import UnknownStrategy, find_strategy
from scorpion.client._client import DEFAULT_URL
from scorpion.client._game_calls import MAX_ACTIONS
from scorpion.rules.deals import MAX_DEAL_NUMBER
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS

_INTERRUPTED = 130


@click.command(context_settings={"show_default": True})
@click.argument("strategies", nargs=-1, metavar="[STRATEGY [RIVAL]]")
@click.option("-n", "--games", type=click.IntRange(1, 10**9), default=100, help="Games for each strategy.")
@click.option("-j", "--jobs", type=click.IntRange(1, 64), default=4, help="Games in play at a time.")
@click.option("--url", envvar="SCORPION_URL", show_envvar=True, default=DEFAULT_URL, help="The service.")
@click.option("--token", envvar="SCORPION_TOKEN", show_envvar=True, help="A bot's token, for the ladder.")
@click.option("--sign-up", metavar="NAME", help="Make a bot of this name, print its token and stop.")
@click.option(
    "--first-deal",
    type=click.IntRange(1, MAX_DEAL_NUMBER),
    metavar="NUMBER",
    help="Play numbered deals from this one on, unranked even with a token.",
)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="scorpion", help="The game.")
@click.option("--reserve", type=click.Choice(RESERVE_RULES), default="when_stuck", help="The reserve's rule.")
@click.option(
    "--completed-runs", type=click.Choice(RUNS_RULES), default="stay", help="What a whole run does."
)
@click.option(
    "--max-actions",
    type=click.IntRange(1, 10_000),
    default=MAX_ACTIONS,
    help="Resign a game after this many.",
)
def bot(
    strategies: tuple[str, ...],
    games: int,
    jobs: int,
    url: str,
    token: str | None,
    sign_up: str | None,
    first_deal: int | None,
    variant: str,
    reserve: str,
    completed_runs: str,
    max_actions: int,
) -> None:
    """Play games with a strategy, and print its win rate.

    STRATEGY is random, greedy (the default), hints, or your own module:function or file.py:function.
    It plays numbered deals, from 1 on. With a RIVAL, both play the same deals and are compared.

    With a token, one strategy plays ranked random deals for the win_rate ladder:

    \b
      export SCORPION_TOKEN=$(scorpion bot --sign-up "My bot")
      scorpion bot mybot:choose --games 1000
    """
    if len(strategies) > 2:
        raise click.UsageError("Give one strategy, or two to compare.")
    if sign_up is not None and strategies:
        raise click.UsageError("--sign-up only prints a token. Then play with --token or SCORPION_TOKEN.")
    first = first_deal or 1
    if first + games - 1 > MAX_DEAL_NUMBER:
        raise click.UsageError(f"Deals are numbered up to {MAX_DEAL_NUMBER}.")
    names, rules = strategies or ("greedy",), Rules(variant, reserve, completed_runs)
    try:
        with _connect(url, token if sign_up is None else None) as client:
            if sign_up is not None:
                _sign_up(client, sign_up)
                return
            match = Match(client, [find_strategy(name, client) for name in names], rules, max_actions)
            _check_service(client)
            player = _climber(client) if token and len(names) == 1 and first_deal is None else None
            deals = repeat("random", games) if player else iter(range(first, first + games))
            which = "ranked random deals" if player else f"deals {first} to {first + games - 1}"
            click.echo(f"Playing {variant}, {which}", err=True)
            finished = _run(match, deals, games, jobs)
            if match.rounds:
                click.echo("\n".join(report.results(names, match.rounds)))
            _raise_failure(match)
            if player and match.rounds:
                assisted = any(outcome.assisted for (outcome,) in match.rounds)
                click.echo("\n".join(report.places(client, player, rules, assisted)))
    except UnknownStrategy as error:
        raise click.UsageError(str(error)) from None
    except ScorpionError as error:
        raise click.ClickException("\n".join([str(error), *getattr(error, "__notes__", [])])) from None
    if not finished:
        click.echo("Interrupted.", err=True)
        raise SystemExit(_INTERRUPTED)


def _connect(url: str, token: str | None) -> Client:
    try:
        return Client(url, token=token)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _check_service(client: Client) -> None:
    try:
        next(client.variants())
    except ConnectionFailed as error:
        error.add_note("Start a service with `scorpion serve`, or name one with --url.")
        raise


def _sign_up(client: Client, name: str) -> None:
    _check_service(client)
    player = client.sign_up(name, kind="bot")
    click.echo(f"Signed up {player.name} as {player.id}. Keep its token: it is shown only once.", err=True)
    click.echo(player.token)


def _climber(client: Client) -> Player:
    player = client.me()
    if player.kind != "bot":
        raise click.ClickException(
            f"That token is a human's ({player.name}), and ranked games would stay on their record. "
            "Get a bot's with --sign-up NAME."
        )
    return player


def _run(match: Match, deals: Iterator[int | str], games: int, jobs: int) -> bool:
    """False if it was interrupted."""
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:  # nohup is respected
            signal.signal(ending, signal.default_int_handler)
    try:
        with tqdm(total=games, unit="deal", leave=False, disable=None) as bar:
            match.run(deals, min(jobs, games), bar.update)
    except KeyboardInterrupt:
        return False
    finally:
        if match.left_open:
            click.echo(f"These ranked games could not be resigned: {' '.join(match.left_open)}", err=True)
    return True


def _raise_failure(match: Match) -> None:
    if isinstance(match.failure, ScorpionError):
        raise match.failure
    if match.failure is not None:
        traceback.print_exception(match.failure)
        raise click.ClickException("The strategy failed, so the run stopped.")
