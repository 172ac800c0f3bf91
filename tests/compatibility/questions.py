"""The requests whose replies must stay the same."""

from itertools import product
from urllib.parse import urlencode

from tests.compatibility.filling import DAYS_AGO, RULE_SETS, day, useful_action
from tests.compatibility.replies import Request


def about_all_that_is_stored(filled):
    """None of these changes anything."""
    yield from (Request("GET", f"/v1/{path}") for path in ("variants", "achievements", "limits"))
    for game_id, owner in filled.games.items():
        for part in ("", "?version=0", "/history?limit=1000"):
            yield Request("GET", f"/v1/games/{game_id}{part}", owner.token)
    for game_id, owner in list(filled.games.items())[::10]:
        yield Request("GET", f"/v1/games/{game_id}")
        yield Request("GET", f"/v1/games/{game_id}", owner.token, accept="text/plain")
        yield Request("GET", f"/v1/games/{game_id}/board.svg", owner.token)
    yield from filled.keyed
    yield from filled.gone
    yield from filled.more_reads
    yield from about_players(filled)
    yield from about_boards(filled)
    yield from _about_apps(filled)


def about_players(filled):
    dailies = f"/dailies?from={day(DAYS_AGO)}&to={day()}"
    for player in filled.players:
        for part in ("", "/tokens", "/games?limit=20", "/games?status=playing,stuck", dailies):
            yield Request("GET", f"/v1/players/me{part}", player.token)
        for part in ("", "/stats", "/achievements"):
            yield Request("GET", f"/v1/players/{player.id}{part}")


def about_boards(filled):
    def board(path, token=None, **query):
        return Request("GET", f"/v1/{path}?{urlencode(query)}", token)

    days, metrics = (day(DAYS_AGO), day()), ("best_game", "wins", "win_rate")
    for rules, kind in product(RULE_SETS, ("human", "bot")):
        yield board("leaderboards/best_game", kind=kind, **rules)
    for metric, period, date, play in product(metrics, ("day", "week", "month"), days, ("any", "clean")):
        yield board(f"leaderboards/{metric}", deal="winnable", period=period, date=date, play=play)
    for metric in metrics:
        path, friends = f"leaderboards/{metric}", f"{filled.human.id},{filled.member.id}"
        yield board(path, deal="winnable", play="any")
        yield board(path, deal="winnable", play="any", limit=1)
        yield board(path, deal="winnable", players=friends)
        yield board(path, filled.human.token, deal="winnable", around="me")
        yield board(path, filled.portal.key, deal="winnable", app=filled.portal.id)
    for date, kind in product(days, ("human", "bot")):
        yield board(f"daily/{date}")
        yield board(f"daily/{date}/leaderboard", kind=kind)


def _about_apps(filled):
    for app in filled.apps:
        for path in ("apps/me", "results?limit=5", "results?limit=200", "webhooks"):
            yield Request("GET", f"/v1/{path}", app.key)
    yield Request("GET", f"/v1/results?cursor={filled.feed_cursor}", filled.portal.key)
    for app, external_id in filled.external_ids:
        yield Request("GET", f"/v1/apps/me/players/{external_id}", app.key)
    for app, webhook in filled.webhooks:
        for part in ("", "/deliveries?limit=5", "/deliveries?limit=200"):
            yield Request("GET", f"/v1/webhooks/{webhook['id']}{part}", app.key)


def next_pages(recording):
    """A cursor that a caller holds must stay good."""
    for request, reply in recording:
        if (
            isinstance(reply["body"], dict)
            and reply["body"].get("next_cursor")
            and "cursor=" not in request.path
        ):
            cursor = urlencode({"cursor": reply["body"]["next_cursor"]})
            yield request._replace(path=f"{request.path}{'&' if '?' in request.path else '?'}{cursor}")


def playing_on(filled, visitor):
    """Takes every game further, and then reads what that did. The refusals on the way count too."""
    for index, (game_id, owner) in enumerate(filled.games.items()):
        path = f"/v1/games/{game_id}"

        def post(route, body=None, path=path, token=owner.token):
            return Request("POST", f"{path}/{route}", token, body)

        yield post("redo", {"steps": 99})
        reply = visitor.reply_to(Request("GET", path, owner.token))
        if reply["status"] != 200 or reply["body"]["end_reason"]:
            continue
        game = reply["body"]
        if game["status"] == "playing":  # a hint with no action is an assist in 1.0, and not since
            yield post("hint")
        yield post("actions", {"actions": [useful_action(game)], "version": game["version"]})
        yield post("deal", {"version": 9999})
        yield post("moves", {"card": "7H", "to": 0})
        yield post("deal")
        yield post("undo", {"steps": 2})
        yield post("resign")
        if index % 10 == 0:
            yield Request("GET", f"{path}/review", owner.token)
    yield from filled.next_steps
    yield from (request for request in filled.more_reads if not request.path.endswith("/export"))
    for player in filled.players:
        yield Request("GET", f"/v1/players/{player.id}/stats")
        yield Request("GET", f"/v1/players/{player.id}/achievements")
    yield from about_boards(filled)
