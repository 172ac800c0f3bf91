"""The API from outside the browser: to set games up, and to check what the page did to them."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

from tests.support.api import Api

WINNABLE = 5  # a numbered deal of Scorpion


class Referee:
    def __init__(self, http, redis_url=None):
        self._http, self._redis_url = http, redis_url

    def call(self, method, path, player=None, **body):
        headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
        response = self._http.request(method, path, json=body or None, headers=headers)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def sign_up(self, name):
        return self.call("POST", "/players", name=name)

    def start(self, number=1, player=None, **order):
        return self.call("POST", "/games", player, **{"deal": {"number": number}} | order)

    def game(self, game_id, player=None):
        return self.call("GET", f"/games/{game_id}", player)

    def games_of(self, player):
        return self.call("GET", "/players/me/games", player)["items"]

    def act(self, game, *actions, player=None):
        return self.call("POST", f"/games/{game['id']}/actions", player, actions=actions)

    def move(self, game, cards, player=None):
        return self.act(game, *({"type": "move", "card": card} for card in cards.split()), player=player)

    def solution(self, game, player=None):
        solution = self.call("POST", f"/games/{game['id']}/solution", player)
        assert solution["verdict"] == "winnable"
        return solution["actions"]

    def win_secret_game(self, game, player):
        """It looks the cards up in the store, as only the operator can."""
        with closing(Api(self._redis_url)) as api:
            line = api.winning_line(game)
        for action in line:
            self.act(game, action, player=player)

    def any_play(self, game):
        return {"type": "deal"} if game["reserve"]["can_deal"] else game["legal_moves"][0]

    def play_until(self, game, condition):
        while not condition(game):
            game = self.act(game, self.any_play(game))
        return game

    def plainly_won_game(self):
        game = self.start(WINNABLE)
        return self.act(game, *self.solution(game)[:-4])

    def stuck_game(self):
        return self.play_until(self.start(WINNABLE), lambda game: game["status"] == "stuck")

    def lost_game(self):
        return self.act(self.stuck_game(), {"type": "resign"})

    def game_with_30_cards_in_a_column(self):
        return self.move(self.start(76), "JH 3H 7C JD 5D 4C KS 4S 6D")

    def start_round(self, tournament, player, **order):
        return self.start(player=player, deal={"kind": "tournament", "id": tournament["id"]}, **order)

    def player_of(self, app):
        self.call("PUT", "/apps/me/players/7", app, name="Member")
        return self.call("POST", "/apps/me/players/7/tokens", app)

    def tournament(self, maker, seconds=3600, **terms):
        ends_at = (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()
        return self.call("POST", "/tournaments", maker, **{"name": "Cup", "ends_at": ends_at} | terms)


def columns_of(game):
    return [column["cards"] for column in game["columns"]]
