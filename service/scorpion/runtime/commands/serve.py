from typing import Any

import click

from scorpion.runtime.commands.options import one_line_errors, store_options
from scorpion.runtime.serving.supervisor import run_server
from scorpion.runtime.settings import load_settings


@click.command()
@click.option("--host", metavar="ADDRESS", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", metavar="NUMBER", help="The port to listen on; 0 takes a free one.  [default: 8000]")
@click.option("--workers", metavar="NUMBER", help="How many processes serve.  [default: one a core, up to 8]")
@store_options
def serve(**flags: Any) -> None:
    """Serve the game, with a Redis of its own unless it is given one.

    Every setting is also a variable, such as SCORPION_PORT; docs/operating/running.md lists them.
    """
    with one_line_errors():
        run_server(load_settings(**flags))
