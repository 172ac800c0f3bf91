"""Every route of the API."""

from scorpion.api.resources import dailies, devices, exports, results  # noqa: F401  they add to those below
from scorpion.api.resources.apps import apps
from scorpion.api.resources.games import analysis  # noqa: F401
from scorpion.api.resources.games.actions import actions
from scorpion.api.resources.games.advice import advice
from scorpion.api.resources.games.events import events
from scorpion.api.resources.games.routes import games
from scorpion.api.resources.leaderboards import leaderboards
from scorpion.api.resources.meta import meta
from scorpion.api.resources.players import players
from scorpion.api.resources.records import records
from scorpion.api.resources.tournaments.routes import tournaments
from scorpion.api.resources.tournaments.series import series
from scorpion.api.resources.webhooks import webhooks

_OF_GAMES, _OF_CONTESTS = (games, actions, advice, events), (leaderboards, tournaments, series)
RESOURCES = (*_OF_GAMES, players, records, *_OF_CONTESTS, apps, webhooks, meta)
ROUTES = [route for resource in RESOURCES for route in resource.routes]
