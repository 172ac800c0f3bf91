import click

from scorpion.runtime.commands.options import describe, with_services
from scorpion.usecases.services import Services
from scorpion.usecases.upkeep import checking


@click.command()
@with_services()
def check(services: Services) -> None:
    """Name each record that cannot be read, or disagrees with another.

    It reads the whole store, writes nothing, and exits with 1 if it finds any. Play may go on meanwhile.
    """
    problems = 0
    for problem in checking.check(services):
        click.echo(describe(*problem))
        problems += 1
    if problems:
        raise click.ClickException(f"Problems found: {problems:,}. `scorpion rebuild` mends what it can.")
    click.echo("No problem found.")
