from typing import Any

import click
from marshmallow import ValidationError

from scorpion.api.resources.apps import AppSchema
from scorpion.api.schema.fields import present
from scorpion.api.schema.inputs import Name
from scorpion.model.players import MAX_NAME_LENGTH, App
from scorpion.runtime.commands.options import id_argument, print_json, with_services
from scorpion.usecases.apps import accounts as usecases
from scorpion.usecases.services import Services

_id_argument = id_argument("app_id")


def _checked_name(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    try:
        text.encode()
        return Name(MAX_NAME_LENGTH).deserialize(text)
    except UnicodeEncodeError:
        raise click.BadParameter("Must be UTF-8 text.") from None
    except ValidationError as error:
        raise click.BadParameter(" ".join(error.messages)) from None


@click.group()
def apps() -> None:
    """Manage the keys of third parties' back ends. Each command prints JSON."""


@apps.command()
@click.argument("name", callback=_checked_name)
@with_services(may_be_new=True)
def create(services: Services, name: str) -> None:
    """Make an app, and show its key this once."""
    app, key = usecases.create_app(services, name)
    print_json(_present(app, key=key))


@apps.command("list")
@with_services(may_be_new=True)
def list_apps(services: Services) -> None:
    """List the apps, oldest first."""
    print_json([_present(app) for app in usecases.list_apps(services)])


@apps.command()
@_id_argument
@with_services(may_be_new=True)
def rotate(services: Services, app_id: str) -> None:
    """Give an app a new key. The old one stops at once, and a revoked app works again."""
    app, key = usecases.rotate_key(services, app_id)
    print_json(_present(app, key=key))


@apps.command()
@_id_argument
@with_services(may_be_new=True)
def revoke(services: Services, app_id: str) -> None:
    """Stop an app's key and its webhooks. Its players and their results stay."""
    print_json(_present(usecases.revoke_app(services, app_id)))


def _present(app: App, **more: str) -> dict[str, Any]:
    return {**present(AppSchema, app), "revoked": app.revoked, **more}
