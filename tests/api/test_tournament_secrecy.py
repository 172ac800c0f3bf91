"""Every route in the spec, called by everyone: no unseen card, and no second try, until the secrecy ends.

The walk is made from the spec and its examples, so it covers a new route by itself.
"""

import re
from itertools import product

import pytest

from scorpion.api.openapi.spec import build_spec
from scorpion.rules.cards import DECK
from scorpion.words.cards import name_of
from tests.support.tournaments import make, make_series, start_round

SPEC = build_spec()
DATE = "2026-12-26"
CARD = re.compile(r"\b[A2-9TJQK][CDHS]\b")


class Scene:
    """One player has turned up cards and goes on, one has finished, and a rival has only started.

    An app's tournament is an edition of its series. After ten minutes the time limit has ended every game.
    """

    def __init__(self, api, by_app, assists):
        self.api = api
        self.maker = api.portal() if by_app else api.player()
        entrants = [api.player_of(self.maker, f"u{n}") if by_app else api.player() for n in range(3)]
        terms = {"rounds": 1, "variant": "wasp", "assists": assists, "time_limit": 600}
        self.series = make_series(self.maker, duration=3600, **terms) if by_app else {"id": "0" * 32}
        self.cup = self.series["current"] if by_app else make(self.maker, **terms)
        self.games = {entrant: self.start(entrant) for entrant in entrants}
        self.playing, self.finished, self.rival = entrants
        for entrant in (self.playing, self.finished):
            game = self.games[entrant]
            for action in api.winning_line(game):
                if any(change["type"] == "flipped" for change in entrant.play(game, action)["changes"]):
                    break
        self.finished.act(self.games[self.finished], "resign")
        self.deal = api.stored(self.games[self.rival]).setup.deal
        self.callers = {"player": self.playing, "finisher": self.finished, "rival": self.rival}
        self.callers |= {
            "maker": self.maker,
            "stranger": api.player(),
            "another app": api.portal(),
            "nobody": api,
        }
        self.by_app = by_app
        self._dumps = {key: api.redis.dump(key) for key in api.redis.scan_iter()}

    def start(self, entrant):
        return start_round(entrant, self.cup)

    def restore(self):
        self.api.redis.flushall()
        pipeline = self.api.redis.pipeline()
        for key, dump in self._dumps.items():
            pipeline.restore(key, 0, dump)
        pipeline.execute()

    def may_know(self, caller):
        """An app may see what its players have."""
        own = [
            game
            for entrant, game in self.games.items()
            if caller is entrant or (self.by_app and caller is self.maker)
        ]
        return {card for game in own if (stored := self.api.stored(game)) for card in stored.seen_cards()}

    def requests(self, path, operation):
        """Each as its path, query and body."""
        values = {
            "game_id": [self.games[self.playing]["id"], self.games[self.finished]["id"]],
            "player_id": [self.playing.id, "me"],
            "tournament_id": [self.cup["id"]],
            "series_id": [self.series["id"]],
            "tournament": [self.cup["id"]],
            "external_id": ["u0", "u1"],
            "date": ["today", DATE],
            "player": ["u0"],
            "variant": ["wasp"],
            "metric": ["best_game"],
            "version": [1],
        }
        names = re.findall(r"{(\w+)}", path)
        paths = [
            path.format(**dict(zip(names, chosen, strict=True)))
            for chosen in product(*(values.get(name, ["0" * 16]) for name in names))
        ]
        queries = [{}] + [
            {parameter["name"]: value}
            for parameter in operation.get("parameters", [])
            for value in values.get(parameter["name"], [])
            if parameter["in"] == "query"
        ]
        queries += [{"accept": "text/csv"}] * ("text/csv" in str(operation["responses"]))
        return product(paths, queries, self._bodies(operation))

    def _bodies(self, operation):
        if "requestBody" not in operation:
            return [None]
        media = next(iter(operation["requestBody"]["content"].values()))
        schema = SPEC["components"]["schemas"].get(media["schema"].get("$ref", "").rpartition("/")[2], {})
        bodies = [{}, *schema.get("examples", [])]
        if "deal" in schema.get("properties", {}):
            deal = {"kind": "tournament", "id": self.cup["id"], "round": 1}
            bodies += [{"deal": deal}, {"deal": deal, "ranked": False}]
            bodies += [{"deal": deal | {"kind": "series", "id": self.series["id"]}}]
        return bodies


class DailyScene(Scene):
    def start(self, entrant):
        return entrant.start({"kind": "daily", "date": DATE}, variant="wasp")


def leaks(scene):
    found = []
    for path, methods in SPEC["paths"].items():
        for (method, operation), (who, caller) in product(methods.items(), scene.callers.items()):
            for target, query, body in scene.requests(path, operation):
                if fault := fault_in(scene, caller, method, target, query, body):
                    found.append(f"{who}: {method} {path}: {fault}")
    return found


def fault_in(scene, caller, method, path, query, body):
    accept = {"Accept": query.get("accept", "*/*")}
    query = {name: value for name, value in query.items() if name != "accept"}
    with caller.send(method.upper(), path, body, accept, query_string=query) as response:
        endless = response.mimetype == "text/event-stream"
        text = next(response.iter_encoded()).decode() if endless else response.text
        reply = response.get_json(silent=True) or {}
    assert response.status_code < 500, text
    shown = set(CARD.findall(text)) | {card for card in DECK if name_of(card) in text}
    # A refusal may repeat the card that the request named.
    unseen = shown - scene.may_know(caller) - set(CARD.findall(str(body))) if shown else set()
    if response.status_code >= 400:
        unseen -= {
            DECK[DECK.index(card) + 1] for card in CARD.findall(str(body))
        }  # and the card that it fits
    fault = None
    if response.status_code == 201 and "columns" in reply:  # a new game shows its own cards
        same_cards = scene.api.stored(reply).setup.deal.deck == scene.deal.deck
        entering = caller not in scene.games and reply["deal"]["kind"] == "tournament"
        fault = "a second try" if same_cards and not entering else None
    elif scene.deal.salt in text:
        fault = "the salt"
    elif unseen:
        fault = "unseen cards"
    elif response.status_code < 300 and "verdict" in reply:
        fault = "a verdict"
    if method != "get" and response.status_code < 300:
        scene.restore()
    return fault


@pytest.mark.parametrize(
    ("by_app", "assists", "seconds"), [(True, "allowed", 0), (True, "none", 601), (False, "none", 3659)]
)
def test_nobody_gets_an_unseen_card_or_a_second_try(api, by_app, assists, seconds):
    scene = Scene(api, by_app, assists)
    api.clock.advance(seconds=seconds)
    assert leaks(scene) == []


@pytest.mark.parametrize("now", ["2026-12-25T10:00", "2026-12-27T11:59:59"])
def test_a_daily_is_as_secret_from_its_first_moment_to_its_last(api, now):
    api.clock.set("2026-12-25T10:00")
    scene = DailyScene(api, by_app=True, assists="allowed")
    api.clock.set(now)
    assert leaks(scene) == []


def test_the_walk_finds_all_that_opens_when_the_secrecy_ends(api):
    scene = Scene(api, by_app=False, assists="none")
    scene.callers = {"rival": scene.rival}
    api.clock.advance(seconds=3660)
    assert set(leaks(scene)) >= {
        "rival: get /v1/games/{game_id}: the salt",
        "rival: get /v1/games/{game_id}/history: unseen cards",
        "rival: get /v1/games/{game_id}/board.svg: unseen cards",
        "rival: get /v1/games/{game_id}/events: the salt",
        "rival: post /v1/games/{game_id}/copy: a second try",
    }
