"""Games with no server. The service's own code reads each action, plays it and shows the game."""

import operator
import secrets
import time
from collections.abc import Sequence

import msgspec
from marshmallow import ValidationError

from scorpion import client
from scorpion.api.http.problems import document, flatten, invalid
from scorpion.api.resources.games.action_input import BatchRequestSchema
from scorpion.api.resources.games.present import present_game, present_step
from scorpion.api.schema.fields import instance_of
from scorpion.model.actions import Action, Resign
from scorpion.model.game import Deal, Game, Setup
from scorpion.model.referee import act_in_batch, count_hint, start
from scorpion.model.time import DAY
from scorpion.refusals import Refusal
from scorpion.rules.deals import numbered_deck
from scorpion.rules.play import DealReserve, Move, play
from scorpion.rules.variants import Rules
from scorpion.rules.view import as_remembered
from scorpion.solver.hints import hint

_LIFETIME = DAY  # only shown: nothing expires here
_DEAL, _RESIGN = client.Action("deal"), client.Action("resign")


class OfflineReferee:
    """One game at a time. It gives the client's games, and raises the client's errors."""

    _game: Game

    def start(self, rules: Rules, number: int) -> client.Game:
        deal = Deal("numbered", numbered_deck(number), number=number)
        game_id = secrets.token_hex(17)
        return self._show(
            start(Setup(game_id, rules, deal, None, False, "end", _now(), _LIFETIME, _LIFETIME))
        )

    def act(self, game: client.Game, *actions: client.Action) -> client.Game:
        try:
            return self._show(act_in_batch(self._game, _read(game, actions), _now())[-1])
        except Refusal as refusal:
            problem = document(refusal)
            raise client.ApiError.of(problem["status"], problem) from None

    def resign(self, game: client.Game) -> client.Game:
        return self.act(game, _RESIGN)

    def hinted_action(self, _: client.Game) -> client.Action | None:
        game = self._game = count_hint(self._game)
        rules = game.setup.rules
        advised = hint(rules, as_remembered(game.table, game.seen_cards())).play
        if advised is None:
            return None
        return msgspec.convert(present_step(play(rules, game.table, advised)[1]), client.Action)

    def _show(self, game: Game) -> client.Game:
        self._game = game
        return msgspec.convert(present_game(game, game.acted_at), client.Game)


def _read(game: client.Game, actions: Sequence[client.Action]) -> list[Action]:
    """Most strategies return one of the game's own actions, which needs no checking."""
    if len(actions) == 1:
        action = actions[0]
        for move in game.legal_moves:
            if move is action and move.card:
                return [Move(move.card, move.to)]
        if action in (_DEAL, _RESIGN):
            return [DealReserve() if action == _DEAL else Resign()]
    try:
        given = {"actions": msgspec.to_builtins(list(actions), enc_hook=operator.index)}
        return list(instance_of(BatchRequestSchema).load(given).actions)
    except ValidationError as error:
        raise invalid(flatten(error.messages)) from None


def _now() -> int:
    return time.time_ns() // 1_000_000
