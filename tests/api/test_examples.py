"""The requests that /docs fills in, sent as they are, and what they make put to use."""

import pytest

from scorpion.api.route_table import ROUTES
from tests.support.tournaments import start_edition, start_round

BODIES = {route.name: route for route in ROUTES if route.body}


class Reader:
    """Somebody at /docs."""

    def __init__(self, api):
        self.schemas, self.tried = api.get("/openapi.json")["components"]["schemas"], set()

    def sends(self, caller, name, expect=None, **ids):
        route = BODIES[name]
        self.tried.add(name)
        (example,) = self.schemas[route.body.__name__.removesuffix("Schema")]["examples"]
        return caller.call(route.method, route.path.format(**ids), example, expect=expect)


@pytest.mark.parametrize("years", [0, 30])
def test_every_example_runs_and_what_it_makes_can_be_used(api, years):
    api.clock.advance(days=365 * years)
    reader, portal = Reader(api), api.portal()
    sends = reader.sends

    player = api.as_(api)
    player.token = sends(api, "sign_up")["token"]
    player.token = sends(player, "add_token")["token"]
    for name in ("change_me", "patch_preferences"):
        sends(player, name)
    code = sends(player, "make_pairing")["code"]
    assert sends(api, "redeem_pairing", expect=404)["code"] == "not_found"  # its code is made up
    assert api.post(BODIES["redeem_pairing"].path, {"code": code})["token"]

    game = sends(player, "start_game")
    in_turn = [
        "take_actions",
        "move",
        "undo",
        "redo",
        "get_hint",
        "deal",
        "get_solution",
        "restart",
        "resign",
    ]
    for name in in_turn:
        sends(player, name, game_id=game["id"])
    assert sends(player, "move", game_id=sends(player, "copy_game", game_id=game["id"])["id"])["moves"] == 1
    assert player.play_one(start_round(player, sends(player, "make_tournament")))["version"] == 1

    sends(portal, "change_app")
    sends(portal, "keep_app_player", external_id="u1")
    player.token = sends(portal, "add_app_player_token", external_id="u1")["token"]
    assert player.play_one(start_edition(player, sends(portal, "make_series")))["version"] == 1
    assert sends(portal, "change_webhook", webhook_id=sends(portal, "create_webhook")["id"])["enabled"]
    assert reader.tried == set(BODIES)
