"""The `scorpion` command."""

import ast
import os
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

# Each lives in the module of its name under commands/.
_COMMANDS = (
    "serve",
    "worker",
    "apps",
    "players",
    "check",
    "rebuild",
    "export",
    "backup",
    "restore",
    "solve",
    "bot",
)
_WITHOUT_A_SERVER = ("solve", "bot")


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that none pays for another's dependencies."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        if not _runs_here(cmd_name):
            return _needs_unix
        if cmd_name != "serve":  # no other shows its metrics, and that folder may be another machine's
            os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
        command: click.Command = getattr(import_module(f"scorpion.runtime.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """click would import them all for their docstrings, and with them Flask and Redis."""
        width = formatter.width - 6 - max(map(len, _COMMANDS))
        with formatter.section("Commands"):
            formatter.write_dl([(name, _outline(name).get_short_help_str(width)) for name in _COMMANDS])


def _runs_here(name: str) -> bool:
    return name in _WITHOUT_A_SERVER or bool(find_spec("fcntl"))


def _outline(name: str) -> click.Command:
    """The command with only its help, which is read from its source."""
    if not _runs_here(name):
        return _needs_unix
    module = ast.parse((Path(__file__).parent / "commands" / f"{name}.py").read_bytes())
    function = next(it for it in module.body if isinstance(it, ast.FunctionDef) and it.name == name)
    return click.Command(name, help=ast.get_docstring(function))


@click.command(
    add_help_option=False, context_settings={"ignore_unknown_options": True, "allow_extra_args": True}
)
@click.pass_context
def _needs_unix(context: click.Context) -> None:
    """Needs WSL or Docker on this system."""
    raise click.ClickException(
        f"`scorpion {context.info_name}` is part of the server, which needs Unix. "
        "On Windows, use WSL or Docker. `scorpion solve` and `scorpion bot` work here."
    )


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scorpion-solitaire", prog_name="scorpion")
def main() -> None:
    """Scorpion solitaire as a REST service. Start with `scorpion serve`."""
