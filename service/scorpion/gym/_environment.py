"""One episode is one game, without undo."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from scorpion.gym._arguments import check_choice, check_count, chosen_deal, listed_deals
from scorpion.gym._encoding import (
    TOP_SCORE,
    Observation,
    action_of,
    mask_of,
    number_of,
    observation_space,
    observe,
    plays_of,
    table_of,
)
from scorpion.gym._rendering import RENDER_MODES, render
from scorpion.rules.cards import DECK, Cards
from scorpion.rules.deals import Difficulty, numbered_deck
from scorpion.rules.legal import is_won
from scorpion.rules.play import play
from scorpion.rules.table import Table, lay_out
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, ReserveRule, Rules, RunsRule
from scorpion.rules.view import view_of
from scorpion.sim import Action, Position
from scorpion.solver.winnable import winnable_deck


class _LongNumber(int):
    """Gymnasium's vectors put an `int` in an array of 64 bits, and anything else in one of objects."""


class ScorpionEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """Action `card * columns + column` moves a card; the last two deal the reserve and concede.

    `deals` is "random"; "winnable" for only those that the solver has proved can be won, of a `difficulty`
    if that is given; or deal numbers, which are played in order, from the first again after a new seed.
    `reward` is "win" (1 for the winning step) or "score" (each step's change in score, over 52).
    An action outside the mask changes nothing. After `max_steps` steps the episode is truncated.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012 (Gymnasium's own convention)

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
        check_choice("variant", variant, VARIANTS)
        check_choice("reserve", reserve, RESERVE_RULES)
        check_choice("completed_runs", completed_runs, RUNS_RULES)
        check_choice("reward", reward, ("win", "score"))
        check_choice("render_mode", render_mode, (None, *RENDER_MODES))
        check_count("max_steps", max_steps)
        self._rules = Rules(VARIANTS[variant], reserve, completed_runs)
        self._numbers, self._turn = listed_deals(deals, difficulty), 0
        self._has_long_deals = max(self._numbers, default=0) >= 2**63
        self._winnable, self._difficulty = not self._numbers and deals == "winnable", difficulty
        self._reward, self._idle_moves, self._max_steps = reward, idle_moves, max_steps
        self._plays = plays_of(self._rules.variant)
        self._steps_left = 0
        self._dealt = False
        self.render_mode = render_mode
        self.observation_space = observation_space(self._rules.variant)
        self.action_space = gymnasium.spaces.Discrete(len(self._plays))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Shuffle, or with `options={"deal": 5}` lay out that numbered deal."""
        super().reset(seed=seed)
        if seed is not None:
            self._turn = 0
        self._deal = chosen_deal(options or {}) or self._next_listed()
        self._has_long_deals |= (self._deal or 0) >= 2**63
        if self._deal and self._has_long_deals:
            self._deal = _LongNumber(self._deal)
        self._put(lay_out(self._rules, numbered_deck(self._deal) if self._deal else self._draw()))
        self._steps_left, self._dealt = self._max_steps, True
        return observe(self._view), self._info(illegal=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._steps_left:
            raise ResetNeeded("No game is in play: call reset().")
        self._check_action(action)
        score, illegal, chosen = self._view.score, not self._mask[action], self._plays[action]
        if not illegal and chosen is not None:
            self._put(play(self._rules, self._table, chosen)[0])
        terminated = self._won or self._view.stuck
        self._steps_left = 0 if terminated else self._steps_left - 1
        truncated = not terminated and not self._steps_left
        reward = float(self._won) if self._reward == "win" else (self._view.score - score) / TOP_SCORE
        return observe(self._view), reward, terminated, truncated, self._info(illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` as booleans, under the name that sb3-contrib's MaskablePPO looks for."""
        self._check_dealt()
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        self._check_dealt()
        return render(self.render_mode, observe(self._view), self._view.score, self._rules)

    @property
    def position(self) -> Position:
        """The table as the player sees it."""
        self._check_dealt()
        return Position(self._rules, table_of(observe(self._view)))

    def encode(self, action: Action) -> int:
        """The number of one of the client's actions. A resignation is the action that concedes."""
        return number_of(action, self._rules.variant)

    def decode(self, number: int | np.integer[Any]) -> Action:
        self._check_action(number)
        return action_of(int(number), self._rules.variant)

    def _check_action(self, action: int | np.integer[Any]) -> None:
        if not self.action_space.contains(action):
            raise ValueError(f"An action is a whole number from 0 to {len(self._plays) - 1}, not {action!r}.")

    def _check_dealt(self) -> None:
        if not self._dealt:
            raise ResetNeeded("No cards have been dealt: call reset().")

    def _next_listed(self) -> int | None:
        if not self._numbers:
            return None
        self._turn += 1
        return self._numbers[(self._turn - 1) % len(self._numbers)]

    def _draw(self) -> Cards:
        return (
            winnable_deck(self._rules, self._difficulty, self._shuffle) if self._winnable else self._shuffle()
        )

    def _shuffle(self) -> Cards:
        return tuple(DECK[index] for index in self.np_random.permutation(len(DECK)).tolist())

    def _put(self, table: Table) -> None:
        self._table = table
        self._view = view_of(self._rules, table)
        self._won = is_won(self._rules, table)
        self._mask = mask_of(self._view, self._idle_moves)

    def _info(self, illegal: bool) -> dict[str, Any]:
        return {
            "action_mask": self._mask.copy(),
            "score": self._view.score,
            "is_success": self._won,
            "illegal_action": illegal,
            **({"deal": self._deal} if self._deal else {}),
        }
