from pathlib import Path

import click

from scorpion.runtime.commands.options import data_dir_option, one_line_errors
from scorpion.runtime.embedded.snapshots import save_backup
from scorpion.runtime.settings import load_settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--portable", is_flag=True, help="Write plain commands, which any Redis or Valkey can load.")
@data_dir_option
def backup(file: Path, portable: bool, data_dir: str | None) -> None:
    """Copy the embedded Redis to FILE. The server may keep running."""
    with one_line_errors():
        settings = load_settings(data_dir=data_dir)
        save_backup(settings, file, portable=portable)
    click.echo(f"Saved {settings.data_dir} to {file} ({file.stat().st_size:,} bytes).")
