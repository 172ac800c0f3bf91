from pathlib import Path

import click

from scorpion.runtime.commands.options import data_dir_option, one_line_errors
from scorpion.runtime.embedded.snapshots import restore_backup
from scorpion.runtime.settings import load_settings


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: str | None) -> None:
    """Fill a new data folder from the backup in FILE."""
    with one_line_errors():
        settings = load_settings(data_dir=data_dir)
        verified = restore_backup(settings, file)
    click.echo(f"Restored {file} into {settings.data_dir}.")
    if not verified:
        click.echo("It is too old to have a checksum, and may be incomplete: run `scorpion check`.", err=True)
