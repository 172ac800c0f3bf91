"""One episode is one game, without undo. It is played as a vector of one."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from scorpion.gym._arguments import chosen_deal
from scorpion.gym._encoding import Observation, check_action, of_game
from scorpion.gym._vector import METADATA, ScorpionVectorEnv
from scorpion.rules.deals import Difficulty
from scorpion.rules.variants import ReserveRule, RunsRule
from scorpion.sim import Action, Position


class _LongNumber(int):
    """Gymnasium's vectors put an `int` in an array of 64 bits, and anything else in one of objects."""


class ScorpionEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """Action `card * columns + column` moves a card; the last two deal the reserve and concede.

    `deals` is "random"; "winnable" for only those that the solver has proved can be won, of a `difficulty`
    if that is given; or deal numbers, which are played in order, from the first again after a new seed.
    `reward` is "win" (1 for the winning step) or "score" (each step's change in score, over 52).
    An action outside the mask changes nothing. After `max_steps` steps the episode is truncated.
    """

    metadata = METADATA

    def __init__(
        self,
        *,
        variant: str = "scorpion",
        reserve: ReserveRule = "when_stuck",
        completed_runs: RunsRule = "stay",
        deals: str | Sequence[int] | NDArray[np.integer[Any]] = "random",
        difficulty: Difficulty | None = None,
        reward: str = "win",
        idle_moves: bool = True,
        max_steps: int = 500,
        render_mode: str | None = None,
    ) -> None:
        arguments = {name: value for name, value in locals().items() if name != "self"}
        self._game, self._in_play = ScorpionVectorEnv(1, **arguments), False
        self.render_mode = render_mode
        self.observation_space = self._game.single_observation_space
        self.action_space = self._game.single_action_space

    __copy__ = deepcopy  # or both would play one game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Shuffle, or with `options={"deal": 5}` lay out that numbered deal."""
        super().reset(seed=seed)
        chosen_deal(options or {})  # refuses the options that only a vector has
        observations, infos = self._game._restart(options or {}, [self.np_random], seed is not None)
        self._in_play = True
        return of_game(observations, 0), _info(infos)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._in_play:
            raise ResetNeeded("No game is in play: call reset().")
        check_action(self.action_space, action)
        # The vector's own `step` would check the action again, and look for games to deal.
        observations, rewards, ended, cut_short, infos = self._game._step(
            int(action).to_bytes(2, "little"), b""
        )
        terminated, truncated = ended.item(), cut_short.item()
        self._in_play = not (terminated or truncated)
        return of_game(observations, 0), rewards.item(), terminated, truncated, _info(infos)

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` as booleans, under the name that sb3-contrib's MaskablePPO looks for."""
        return self._game.action_masks().ravel()

    def render(self) -> Any:
        self._game.render_mode = self.render_mode
        return self._game.render()[0]

    @property
    def position(self) -> Position:
        """The table as the player sees it."""
        return self._game.position(0)

    def encode(self, action: Action) -> int:
        """The number of one of the client's actions. A resignation is the action that concedes."""
        return self._game.encode(action)

    def decode(self, number: int | np.integer[Any]) -> Action:
        return self._game.decode(number)


def _info(infos: dict[str, Any]) -> dict[str, Any]:
    info = {name: infos[name].item() for name in ("score", "is_success", "illegal_action")}
    if (deals := infos.get("deal")) is not None:
        info["deal"] = _LongNumber(deals[0]) if deals.dtype == object else deals.item()
    return {"action_mask": infos["action_mask"][0], **info}
