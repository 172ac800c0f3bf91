"""`scorpion bot`: play many games, through the API or offline, and say how it went."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from click.core import ParameterSource

from scorpion.arena.clashes import UnknownStrategy
from scorpion.arena.outcome_file import UnusableFile
from scorpion.arena.plan import Plan
from scorpion.arena.runs import check_service, run_offline, run_on_service, run_tournament
from scorpion.arena.strategies import StrategyFailed
from scorpion.client import Client, ScorpionError
from scorpion.rules.deals import DIFFICULTIES, MAX_DEAL_NUMBER, Difficulty
from scorpion.rules.typed import DASH, read_deal_number
from scorpion.runtime.commands.game_options import TypedChoice, rules_from, rules_options
from scorpion.runtime.machine import usable_cores

_INTERRUPTED = 130
_DEFAULT_URL = "http://127.0.0.1:8000"
_DEFAULT_JOBS = 4
_DEFAULT_PACE = 1.0
# Each option, and those that make no sense beside it.
_CONFLICTS = {
    "offline": ("watch", "pace", "sign_up", "tournament"),
    # A tournament sets its own deals and rules, and nobody may watch a round until it is over.
    "tournament": (
        *("games", "first_deal", "winnable", "difficulty", "variant", "reserve", "completed_runs"),
        *("watch", "pace", "sign_up"),
    ),
}


def _first_deal(text: str) -> int:
    if len(DASH.findall(text)) == 1 and text.strip()[0].isdecimal():  # as in `scorpion solve`
        raise ValueError("That reads as a range. Give its first deal here, and their number with --games.")
    return read_deal_number(text)


@click.command(context_settings={"show_default": True})
@click.argument("strategies", nargs=-1, metavar="[STRATEGY [RIVAL...]]")
@click.option("-n", "--games", type=click.IntRange(1, 10**9), default=100, help="Games for each strategy.")
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    help="Games in play at a time.  [default: 4; offline, one for each core; watched or timed, 1]",
)
@click.option("--offline", is_flag=True, help="Play with no service. The results are the same.")
@click.option("--url", envvar="SCORPION_URL", show_envvar=True, default=_DEFAULT_URL, help="The service.")
@click.option("--token", envvar="SCORPION_TOKEN", show_envvar=True, help="A bot's token, for the ladder.")
@click.option("--sign-up", metavar="NAME", help="Make a bot of this name, print its token and stop.")
@click.option(
    "--first-deal",
    type=_first_deal,
    metavar="NUMBER",
    help="Play numbered deals from this one on, unranked even with a token.",
)
@click.option("--tournament", metavar="ID", help="Play its rounds, or those that are left. Needs a token.")
@click.option("--winnable", is_flag=True, help="Play only deals that can be won.")
@click.option("--difficulty", type=TypedChoice(DIFFICULTIES), help="Play only winnable deals of this level.")
@rules_options
@click.option(
    "--max-actions",
    type=click.IntRange(1, 10_000),
    default=500,
    help="Resign a game after this many.",
)
@click.option(
    "-o",
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Add a row for each game to this .csv or JSON Lines file, and skip the games that it has.",
)
@click.option("--watch", is_flag=True, help="Print a link for each game, play slowly, and keep the game.")
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help="Watch, with this long between actions.  [default: 1]",
)
def bot(
    strategies: tuple[str, ...],
    games: int,
    jobs: int | None,
    offline: bool,
    url: str,
    token: str | None,
    sign_up: str | None,
    first_deal: int | None,
    tournament: str | None,
    winnable: bool,
    difficulty: Difficulty | None,
    max_actions: int,
    out: Path | None,
    watch: bool,
    pace: float | None,
    **rule_names: str | None,
) -> None:
    """Play games with a strategy, and print its win rate.

    STRATEGY is random, greedy (the default), hints, or your own module:function or file.py:function.
    It plays numbered deals, from 1 on. Each RIVAL plays the same deals, and is compared with it:

    \b
      scorpion bot mybot:choose greedy hints --offline --winnable --games 1000

    With a token, one strategy plays ranked random deals for the win_rate ladder:

    \b
      export SCORPION_TOKEN=$(scorpion bot --sign-up "My bot")
      scorpion bot mybot:choose --games 1000
    """
    _check(click.get_current_context())
    if watch and pace is None:
        pace = _DEFAULT_PACE
    usual_jobs = usable_cores() if offline else _DEFAULT_JOBS if pace is None else 1
    plan = Plan(
        strategies or ("greedy",),
        rules_from(rule_names),
        games,
        min(jobs or usual_jobs, games),
        first_deal,
        winnable or difficulty is not None,
        difficulty,
        max_actions,
        out,
        pace,
    )
    with _plain_errors():
        if offline:
            run_offline(plan)
            return
        with _connect(url, token if sign_up is None else None) as client:
            if sign_up is not None:
                _sign_up(client, sign_up)
            elif tournament is not None:
                run_tournament(plan, client, tournament.strip(), jobs_given=jobs is not None)
            else:
                run_on_service(plan, client, url, signed_in=bool(token))


def _check(context: click.Context) -> None:
    options, strategies = context.params, context.params["strategies"]
    given = {name for name in options if context.get_parameter_source(name) == ParameterSource.COMMANDLINE}
    for option, others in _CONFLICTS.items():
        if option in given and (other := next((name for name in others if name in given), None)):
            raise click.UsageError(f"--{option} does not go with --{other.replace('_', '-')}.")
    if "sign_up" in given and strategies:
        raise click.UsageError("--sign-up only prints a token. Then play with --token or SCORPION_TOKEN.")
    if "tournament" in given:
        if not re.fullmatch(r"\s*[\w-]+\s*", options["tournament"]):
            raise click.UsageError(f"--tournament takes a tournament's id, not {options['tournament']!r}.")
        if len(strategies) > 1 or not options["token"]:
            raise click.UsageError("A tournament takes one strategy, and a bot's --token or SCORPION_TOKEN.")
    if "out" in given and len(set(map(str.lower, strategies))) < len(strategies):
        raise click.UsageError("With --out, give each strategy once: its rows are found by its name.")
    if "pace" in given and math.isnan(options["pace"]):
        raise click.UsageError("--pace is a number of seconds.")
    if (options["first_deal"] or 1) + options["games"] - 1 > MAX_DEAL_NUMBER:
        raise click.UsageError(f"Deals are numbered up to {MAX_DEAL_NUMBER}.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except UnknownStrategy as error:
        raise click.UsageError(str(error)) from None
    except StrategyFailed as error:
        click.echo(error, err=True, nl=False)
        raise click.ClickException("The strategy failed, so the run stopped.") from None
    except (ScorpionError, UnusableFile) as error:
        raise click.ClickException("\n".join([str(error), *getattr(error, "__notes__", [])])) from None
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        raise SystemExit(_INTERRUPTED) from None


def _connect(url: str, token: str | None) -> Client:
    try:
        return Client(url, token=token)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _sign_up(client: Client, name: str) -> None:
    check_service(client)
    player = client.sign_up(name, kind="bot")
    click.echo(f"Signed up {player.name} as {player.id}. Keep its token: it is shown only once.", err=True)
    click.echo(player.token)
