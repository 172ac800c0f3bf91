import subprocess
import sys

import click
import pytest

from scorpion.runtime.cli import main

HELP_AND_MODULES = """
import sys
from scorpion.runtime.cli import main

main(["--help"], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


def test_help_imports_neither_flask_nor_redis():
    done = subprocess.run(
        [sys.executable, "-c", HELP_AND_MODULES], capture_output=True, text=True, check=True
    )
    assert "Serve the game" in done.stdout
    assert not {"flask", "redis"} & set(done.stderr.split())


@pytest.mark.parametrize("width", [50, 78, 200])
def test_help_lists_the_commands_as_click_would(width):
    context = click.Context(main)
    ours, clicks = click.HelpFormatter(width=width), click.HelpFormatter(width=width)
    main.format_commands(context, ours)
    click.Group.format_commands(main, context, clicks)
    assert ours.getvalue() == clicks.getvalue()
