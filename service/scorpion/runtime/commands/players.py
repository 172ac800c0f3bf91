import click

from scorpion.api.resources.players import PlayerSchema
from scorpion.api.schema.fields import present
from scorpion.model.players import Player
from scorpion.runtime.commands.options import id_argument, print_json, with_services
from scorpion.usecases.players.profiles import delete_player, get_unmanaged_player, set_banned
from scorpion.usecases.services import Services

_id_argument = id_argument("player_id")


@click.group()
def players() -> None:
    """Moderate players who belong to no app. Each command takes the id in a board's row, and prints JSON."""


@players.command()
@_id_argument
@with_services()
def show(services: Services, player_id: str) -> None:
    """Show a player, banned or not."""
    _print(get_unmanaged_player(services, player_id))


@players.command()
@_id_argument
@with_services()
def ban(services: Services, player_id: str) -> None:
    """Take a player off every board and tournament, and hide their name. They can still play."""
    _print(set_banned(services, player_id, banned=True))


@players.command()
@_id_argument
@with_services()
def unban(services: Services, player_id: str) -> None:
    """Put a player back, with the games that they played meanwhile."""
    _print(set_banned(services, player_id, banned=False))


@players.command()
@_id_argument
@with_services()
def delete(services: Services, player_id: str) -> None:
    """Delete a player for good, with their games and rows."""
    player = get_unmanaged_player(services, player_id)
    delete_player(services, player.id)
    _print(player, deleted=True)


def _print(player: Player, **more: bool) -> None:
    print_json({**present(PlayerSchema, player), "banned": player.banned, **more})
