"""What the commands that use the store have in common."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import click

from scorpion.runtime.embedded.server import EmbeddedRedis
from scorpion.runtime.errors import StartError
from scorpion.runtime.settings import SettingError, Settings, load_settings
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


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (SettingError, StartError, BadAddressError, UnfitStoreError) as error:
        raise click.ClickException(str(error)) from None
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed ({error}): check that it runs, and try again.") from None


@contextmanager
def opened_store(*, may_be_new: bool = True, **flags: Any) -> Iterator[Settings]:
    """Settings whose `redis_url` answers: the one given, or else the data folder's own Redis."""
    with one_line_errors(), ExitStack() as stack:
        settings = load_settings(**flags)
        if settings.redis_url:
            check_store(settings.redis_url, settings.redis_timeout_seconds)
        else:
            embedded = EmbeddedRedis.of(settings)
            if not may_be_new:
                embedded.insist_on_games()
            settings = replace(settings, redis_url=stack.enter_context(embedded).url)
        yield settings
