"""The API from outside the browser: to set games up, and to check what the page did to them."""

from scorpion.rules.cards import DECK

WINNABLE = 5  # a numbered deal of Scorpion


class Referee:
    def __init__(self, http):
        self._http = http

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

    def solution(self, game, player=None):
        solution = self.call("POST", f"/games/{game['id']}/solution", player)
        assert solution["verdict"] == "winnable"
        return solution["actions"]

    def play_until(self, game, condition):
        """Takes the first move each time, or else the deal."""
        while not condition(game):
            game = self.act(game, {"type": "deal"} if game["reserve"]["can_deal"] else game["legal_moves"][0])
        return game

    def game_with_25_cards_in_a_column(self):
        placed = {(4, 6): "9S", (5, 0): "8S", (5, 6): "9H", (6, 0): "8H", (6, 6): "9C", (0, 3): "8C"}
        others = (card for card in DECK if card not in placed.values())
        deck = [placed.get((place % 7, place // 7)) or next(others) for place in range(52)]
        moves = [{"type": "move", "card": card, "to": 4} for card in ("8S", "8H", "8C")]
        return self.act(self.start(deal={"deck": deck}), *moves)


def columns_of(game):
    return [column["cards"] for column in game["columns"]]
