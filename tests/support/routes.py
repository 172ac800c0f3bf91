"""A request that each route accepts, and from whom."""

from scorpion.usecases.webhooks.sending import queue_deliveries
from tests.support.tournaments import after, make, make_series

CALLERS = ("nobody", "owner", "other player", "own app", "other app")

ANYONE = (200, 200, 200, 200, 200)
GAMES_PLAYER = (401, 200, 403, 403, 403)
ANY_PLAYER = (401, 200, 200, 403, 403)
ANY_APP = (401, 403, 403, 200, 200)
OWN_APP = (401, 403, 403, 200, 404)

# By handler: the statuses, where 200 stands for any success, then the body if it needs one.
TABLE = {
    "start_game": ((200, 200, 200, 403, 403),),
    "get_game": (ANYONE,),
    "copy_game": ((200, 200, 200, 403, 403),),
    "delete_game": (GAMES_PLAYER,),
    "get_history": (ANYONE,),
    "get_picture": (ANYONE,),
    "follow_game": (ANYONE,),
    "move": (GAMES_PLAYER, {"card": "7C"}),
    "deal": (GAMES_PLAYER,),
    "undo": (GAMES_PLAYER,),
    "redo": (GAMES_PLAYER,),
    "restart": (GAMES_PLAYER,),
    "resign": (GAMES_PLAYER,),
    "take_actions": (GAMES_PLAYER, {"actions": [{"type": "undo"}]}),
    "get_hint": (GAMES_PLAYER,),
    "get_solution": (GAMES_PLAYER,),
    "get_deck": (GAMES_PLAYER,),
    "get_review": (ANYONE,),
    "get_analysis": (ANYONE,),
    "sign_up": (ANYONE, {"name": "New"}),
    "get_me": (ANY_PLAYER,),
    "change_me": (ANY_PLAYER,),
    "delete_me": ((401, 403, 200, 403, 403),),  # the owner is an app's player
    "get_player": (ANYONE,),
    "add_token": (ANY_PLAYER,),
    "list_tokens": (ANY_PLAYER,),
    "revoke_token": ((401, 200, 404, 403, 403),),
    "make_pairing": (ANY_PLAYER,),
    "redeem_pairing": ((404,) * 5, {"code": "22222222"}),  # whoever has a code that works
    "patch_preferences": (ANY_PLAYER,),
    "list_my_games": (ANY_PLAYER,),
    "list_my_dailies": (ANY_PLAYER,),
    "export_me": (ANY_PLAYER,),
    "get_stats": (ANYONE,),
    "list_achievements": (ANYONE,),
    "list_earned_achievements": (ANYONE,),
    "get_leaderboard": (ANYONE,),
    "get_daily": (ANYONE,),
    "get_daily_leaderboard": (ANYONE,),
    "make_tournament": ((401, 403, 200, 200, 200),),
    "list_tournaments": ((401, 200, 200, 200, 200),),
    "get_tournament": (ANYONE,),
    "delete_tournament": ((401, 403, 403, 200, 403),),
    "get_tournament_leaderboard": (ANYONE,),
    "list_tournament_results": ((401, 403, 403, 200, 403),),
    "make_series": (ANY_APP, {"name": "Daily", "every": "day"}),
    "list_series": ((401, 200, 200, 200, 200),),
    "get_series": (ANYONE,),
    "stop_series": ((401, 403, 403, 200, 403),),
    "list_editions": (ANYONE,),
    "get_series_leaderboard": (ANYONE,),
    "get_app": (ANY_APP,),
    "change_app": (ANY_APP,),
    "list_app_players": (ANY_APP,),
    "keep_app_player": (ANY_APP,),
    "get_app_player": (OWN_APP,),
    "list_app_player_games": (OWN_APP,),
    "export_app_player": (OWN_APP,),
    "delete_app_player": (OWN_APP,),
    "add_app_player_token": (OWN_APP,),
    "revoke_app_player_tokens": (OWN_APP,),
    "list_results": (ANY_APP,),
    "create_webhook": (ANY_APP, {"url": "https://portal.example/hook"}),
    "list_webhooks": (ANY_APP,),
    "get_webhook": (OWN_APP,),
    "change_webhook": (OWN_APP,),
    "rotate_webhook_secret": (OWN_APP,),
    "test_webhook": (OWN_APP,),
    "delete_webhook": (OWN_APP,),
    "list_deliveries": (OWN_APP,),
    "get_delivery": (OWN_APP,),
    "retry_delivery": (OWN_APP,),
    "list_variants": (ANYONE,),
    "get_limits": (ANYONE,),
    "get_health": (ANYONE,),
    "get_readiness": (ANYONE,),
    "get_metrics": (ANYONE,),
}


def stage(api, route, receiver_url="https://portal.example/hook"):
    """The five callers, the route's path to the owner's things, and its body."""
    portal = api.portal()
    owner = api.player_of(portal, "u1")
    game = owner.start(1, reserve="anytime")
    actions = [
        {"card": "7D"},
        {"card": "7C"},
        {"type": "undo"},
        *[{"type": "resign"}] * (route.name in ("get_review", "get_analysis", "copy_game")),
    ]
    owner.act(game, "actions", {"actions": actions})
    ids = {
        "game_id": game["id"],
        "player_id": owner.id,
        "token_id": owner.get("/v1/players/me/tokens")["items"][0]["id"],
        "external_id": "u1",
        "metric": "wins",
        "date": "today",
    }
    if "{tournament_id}" in route.path:
        ids["tournament_id"] = make(portal, starts_at=after(api.clock, seconds=600))["id"]
    if "{series_id}" in route.path:
        ids["series_id"] = make_series(portal)["id"]
    if "{webhook_id}" in route.path:
        ids["webhook_id"] = portal.post("/v1/webhooks", {"url": receiver_url})["id"]
        owner.act(game, "resign")
        queue_deliveries(api.services, api.services.store.webhooks.get(portal.id, ids["webhook_id"]))
        ids["delivery_id"] = portal.get(f"/v1/webhooks/{ids['webhook_id']}/deliveries")["items"][0]["id"]
    _, body, *_ = *TABLE[route.name], None
    if route.name == "make_tournament":
        body = {"name": "Cup", "ends_at": after(api.clock, days=1)}
    return (api, owner, api.player(), portal, api.portal()), route.path.format(**ids), body
