"""Many games at once, stepped in the solver's compiled core."""

from collections.abc import Sequence
from copy import deepcopy
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from scorpion.gym._arguments import check_choice, chosen_deal, listed_deals
from scorpion.gym._decks import ListedDeals, Shuffles
from scorpion.gym._encoding import (
    TOP_SCORE,
    Observation,
    action_of,
    check_action,
    number_of,
    observation_space,
    of_game,
    table_of,
)
from scorpion.gym._rendering import RENDER_MODES, render
from scorpion.rules.cards import DECK
from scorpion.rules.deals import Difficulty
from scorpion.rules.scoring import POINTS
from scorpion.rules.variants import RESERVE_RULES, RUNS_RULES, VARIANTS, ReserveRule, Rules, RunsRule
from scorpion.sim import Action, Position
from scorpion.sim._checks import whole_number
from scorpion.solver import backend
from scorpion.solver.boards import empty_board
from scorpion.solver.core.episodes import (
    ROW_ILLEGAL,
    ROW_SCORE,
    ROW_TERMINATED,
    ROW_TRUNCATED,
    ROW_WON,
    SUMMARY_ROWS,
    Episodes,
)

Array: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]

METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 4}


class ScorpionVectorEnv(VectorEnv[Observation, Array, Array]):
    """`num_envs` games with the arguments of `ScorpionEnv`, and its results for the same seeds and actions.

    A game that has ended is dealt again by the next step, which ignores its action. A list of `deals` is
    shared: each game takes the next as it starts.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        *,
        variant: str = "scorpion",
        reserve: ReserveRule = "when_stuck",
        completed_runs: RunsRule = "stay",
        deals: str | Sequence[int] | Array = "random",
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
        self.num_envs, self.render_mode = whole_number("num_envs", num_envs), render_mode
        self._rules = rules = Rules(VARIANTS[variant], reserve, completed_runs)
        self._reward, self._idle_moves = reward, bool(idle_moves)
        self._max_steps = whole_number("max_steps", max_steps)
        self._columns, self._last_action = rules.variant.columns, len(DECK) * rules.variant.columns + 1
        self.single_observation_space = observation_space(rules.variant)
        self.single_action_space = Discrete(self._last_action + 1)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        numbers = listed_deals(deals, difficulty)
        self._listed = ListedDeals(numbers) if numbers else None
        is_winnable = not numbers and deals == "winnable"
        self._shuffles = Shuffles(self.num_envs, rules if is_winnable else None, difficulty)
        self._episodes = self._new_episodes()
        self._present = np.ones((4, self.num_envs), np.bool_)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._scores = np.zeros(self.num_envs, np.int8)
        self._numbers: Array | None = None  # each game's deal, or 0; None until one is numbered
        self._dealt = False

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_episodes": self._episodes.save() if self._dealt else []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._episodes = self._new_episodes()
        self._episodes.load(state["_episodes"])

    __copy__ = deepcopy  # or playing one would change the other's deals

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Game `i` gets `seed + i`, or `seed[i]`. The options are `deal` and Gymnasium's `reset_mask`."""
        seeds = self._seeds(seed)
        first_seed = next((one for one in seeds if one is not None), None)
        super().reset(seed=first_seed)
        generators = [None if one is None or self._listed else seeding.np_random(one)[0] for one in seeds]
        return self._restart(dict(options or {}), generators, first_seed is not None)

    def step(self, actions: Array) -> tuple[Observation, Array, Flags, Flags, dict[str, Any]]:
        self._check_dealt()
        chosen = self._checked(actions)
        return self._step(chosen, self._deal(self._ended.nonzero()[0], self._listed))

    def action_masks(self) -> Flags:
        """`info["action_mask"]` as booleans."""
        return self._look()[1]["action_mask"].astype(np.bool_)  # type: ignore[no-any-return]

    def render(self) -> tuple[Any, ...]:
        return tuple(
            render(self.render_mode, observation, score, self._rules)
            for observation, score in zip(self._observations(), self._scores.tolist(), strict=True)
        )

    def position(self, game: int) -> Position:
        """That game's table, as the player sees it."""
        if game not in range(-self.num_envs, self.num_envs):
            raise IndexError(f"The games are numbered from 0 to {self.num_envs - 1}, not {game!r}.")
        return Position(self._rules, table_of(of_game(self._look()[0], game)))

    def encode(self, action: Action) -> int:
        return number_of(action, self._rules.variant)

    def decode(self, number: int | np.integer[Any]) -> Action:
        check_action(self.single_action_space, number)
        return action_of(int(number), self._rules.variant)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, what a single environment's method or attribute of that name gives."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name == "position":
            return tuple(Position(self._rules, table_of(it)) for it in self._observations())
        alike = {it: getattr(self, it) for it in ("encode", "decode", "render_mode", "spec")}
        alike |= {it: getattr(self, f"single_{it}") for it in ("observation_space", "action_space")}
        if (found := (alike | {"metadata": METADATA}).get(name, self)) is self:
            known = ", ".join(("action_masks", "render", "position", *alike, "metadata"))
            raise AttributeError(f"The games of a vector offer {known}; not {name!r}.")
        return (found(*args, **kwargs) if callable(found) else found,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def _restart(
        self, options: dict[str, Any], generators: Sequence[np.random.Generator | None], is_seeded: bool
    ) -> tuple[Observation, dict[str, Any]]:
        restarts = self._games_to_reset(options.pop("reset_mask", None))
        deal, games = chosen_deal(options), np.flatnonzero(restarts)
        for game in () if self._listed else games.tolist():
            self._shuffles.seed(game, generators[game])
        if self._listed and is_seeded and restarts.all():
            self._listed.turn = 0
        decks = self._deal(games, ListedDeals([deal]) if deal else self._listed)
        self._ended, self._dealt = self._ended & ~restarts, True
        return self._play(b"", restarts, decks)[:2]

    def _step(self, actions: bytes, decks: bytes) -> tuple[Observation, Array, Flags, Flags, dict[str, Any]]:
        """It checks nothing. There is a deck for each game that has ended."""
        restarts, scores = self._ended, self._scores
        observation, info, flags = self._play(actions, restarts, decks)
        terminated, truncated = flags[ROW_TERMINATED], flags[ROW_TRUNCATED]
        self._ended = terminated | truncated
        if self._reward == "win":
            rewards = flags[ROW_WON].astype(np.float64)
        else:
            rewards = (self._scores - scores) * ~restarts / TOP_SCORE
        return observation, rewards, terminated, truncated, info

    def _new_episodes(self) -> Episodes:
        variant = self._rules.variant
        return backend.core.Episodes(
            tuple(empty_board(self._rules) for _ in range(self.num_envs)),
            variant.column_height,
            bytes(variant.face_down),
            bytes(POINTS),
            self._idle_moves,
            self._max_steps,
        )

    def _deal(self, games: NDArray[np.intp], listed: ListedDeals | None) -> bytes:
        """A deck for each of these games. It notes their numbers."""
        if listed is None:
            if self._numbers is not None:
                self._numbers[games] = 0
                self._numbers = self._numbers if self._numbers.any() else None
            return self._shuffles.draw(games).tobytes()
        decks, numbers = listed.draw(len(games))
        if self._numbers is None:
            self._numbers = np.zeros(self.num_envs, (self._listed or listed).numbers.dtype)
        if numbers.dtype == object:  # past 63 bits
            self._numbers = self._numbers.astype(object)
        self._numbers[games] = numbers
        return decks.tobytes()

    def _play(
        self, actions: bytes, restarts: Flags, decks: bytes
    ) -> tuple[Observation, dict[str, Any], Array]:
        """Every array is new, so a caller may keep or change it."""
        count = self.num_envs
        columns, reserves, completed, masks, summary = self._episodes.step(actions, restarts.tobytes(), decks)
        flags: Array = np.ndarray((SUMMARY_ROWS, count), np.bool_, summary)
        self._scores = np.ndarray(count, np.int8, summary, ROW_SCORE * count)
        observation: Observation = {
            "columns": np.ndarray((count, self._columns, len(DECK)), np.int8, columns),
            "completed": np.ndarray((count, len(completed) // count), np.int8, completed),
            "reserve": np.ndarray((count, len(reserves) // count), np.int8, reserves),
        }
        present = self._present.copy()  # Gymnasium's convention: beside each entry, which games have it
        info = {
            "action_mask": np.ndarray((count, self._last_action + 1), np.int8, masks),
            "_action_mask": present[0],
            "score": self._scores.astype(np.int64),
            "_score": present[1],
            "is_success": flags[ROW_WON],
            "_is_success": present[2],
            "illegal_action": flags[ROW_ILLEGAL],
            "_illegal_action": present[3],
        }
        if self._numbers is not None:
            info["deal"], info["_deal"] = self._numbers.copy(), self._numbers.astype(np.bool_)
        return observation, info, flags

    def _observations(self) -> list[Observation]:
        observations, _ = self._look()
        return [of_game(observations, game) for game in range(self.num_envs)]

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        self._check_dealt()
        return self._play(b"", np.zeros(self.num_envs, np.bool_), b"")[:2]

    def _check_dealt(self) -> None:
        if not self._dealt:
            raise ResetNeeded("No cards have been dealt: call reset().")

    def _checked(self, given: Array) -> bytes:
        """The core trusts what this returns."""
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"Expected {self.num_envs} whole numbers, one action for each game; "
                f"not {actions.dtype} in the shape {actions.shape}."
            )
        wrong = actions.astype(np.uint64) > self._last_action  # as unsigned, negative ones are too large too
        if np.count_nonzero(wrong) and (games := np.flatnonzero(wrong & ~self._ended)).size:
            raise ValueError(
                f"An action is a whole number from 0 to {self._last_action}, "
                f"not {actions[games[0]]} (game {games[0]})."
            )
        return actions.astype("<u2").tobytes()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | Integral):
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"Expected one seed, or {self.num_envs}: one for each game; not {len(seed)}.")
        return seed

    def _games_to_reset(self, mask: Array | None) -> Flags:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        mask = np.asarray(mask)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask is {self.num_envs} booleans, one for each game.")
        if not mask.all():
            self._check_dealt()
        return mask
