"""Every route of the API."""

from scorpion.api.apps import apps
from scorpion.api.games.actions import actions
from scorpion.api.games.advice import advice
from scorpion.api.games.events import events
from scorpion.api.games.routes import games
from scorpion.api.leaderboards import leaderboards
from scorpion.api.players import players
from scorpion.api.records import records
from scorpion.api.service import service
from scorpion.api.webhooks import webhooks

RESOURCES = (games, actions, advice, events, players, records, leaderboards, apps, webhooks, service)
ROUTES = [route for resource in RESOURCES for route in resource.routes]
