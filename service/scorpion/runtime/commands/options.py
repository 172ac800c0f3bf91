"""What the commands that use the store have in common."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

import click
import orjson

from scorpion.refusals import Refusal
from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.errors import StartError
from scorpion.runtime.logs import configure_logs
from scorpion.runtime.settings import SettingError, Settings, load_settings
from scorpion.store.codecs.records import UnknownFormat
from scorpion.store.damage import Damaged, Record
from scorpion.store.redis.address import BadAddressError
from scorpion.store.redis.connection import STORE_ERRORS
from scorpion.store.redis.health import UnfitStoreError, check_store

F = TypeVar("F", bound=Callable[..., Any])

data_dir_option = click.option(
    "--data-dir",
    metavar="FOLDER",
    help="Where the embedded Redis keeps its files.  [default: your data folder]",
)
_redis_url_option = click.option(
    "--redis-url", metavar="URL", help="A Redis to use instead of the embedded one."
)


def store_options(command: F) -> F:
    """Add --data-dir and --redis-url, to be passed on to `opened_store`."""
    return data_dir_option(_redis_url_option(command))


def with_services(*, may_be_new: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds the store's options to a command, which is given `Services` on that store in their place."""
    from scorpion.runtime.wiring import build_services  # `scorpion serve` needs none of it

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(data_dir: str | None, redis_url: str | None, **others: Any) -> None:
            with opened_store(may_be_new=may_be_new, data_dir=data_dir, redis_url=redis_url) as settings:
                command(build_services(settings), **others)

        return store_options(run)

    return decorate


def id_argument(name: str) -> Callable[[F], F]:
    return click.argument(name, metavar="ID", type=lambda text: text.strip().lower())


def print_json(value: object) -> None:
    click.echo(orjson.dumps(value, option=orjson.OPT_INDENT_2))


def describe(record: Record, owner: dict[str, str], problem: str) -> str:
    """On one line. A field may be a user's text, so one that is not plain is given in hex."""
    part = record.part
    shown = "" if part is None else f" [{part.decode() if re.fullmatch(rb'[ -~]*', part) else part.hex()}]"
    whose = ", ".join(f"{role} {its_id}" for role, its_id in owner.items()) or "no owner"
    return f"{record.key}{shown} ({whose}) {problem}"


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (SettingError, StartError, BadAddressError, UnfitStoreError, Refusal) as error:
        raise click.ClickException(str(error)) from None
    except UnknownFormat as error:
        raise click.ClickException(f"A newer release has written to this store: {error}.") from None
    except Damaged:
        raise click.ClickException(
            "A record is damaged: run `scorpion check`, then `scorpion rebuild`."
        ) from None
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed ({error}): check that it runs, and try again.") from None


@contextmanager
def opened_store(*, may_be_new: bool = True, **flags: Any) -> Iterator[Settings]:
    """Settings whose `redis_url` answers: the one given, or else the data folder's own Redis."""
    with one_line_errors(), ExitStack() as stack:
        settings = load_settings(**flags)
        if settings.redis_url:
            check_store(settings.redis_url, settings.redis_timeout_seconds, settings.redis_wait_replicas)
        else:
            embedded = EmbeddedRedis.of(settings)
            if not may_be_new:
                embedded.insist_on_games()
            settings = replace(settings, redis_url=stack.enter_context(embedded).url)
        configure_logs(settings.log_level)
        yield settings
