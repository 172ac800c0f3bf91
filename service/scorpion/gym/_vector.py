"""Many games at once, stepped in the solver's compiled core."""

from collections.abc import Sequence
from copy import deepcopy
from numbers import Integral
from typing import Any, Self, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from scorpion.gym._arguments import check_count, chosen_deal
from scorpion.gym._decks import ListedDeals, Shuffles
from scorpion.gym._encoding import TOP_SCORE, Observation, table_of
from scorpion.gym._environment import ScorpionEnv
from scorpion.gym._rendering import render
from scorpion.rules.cards import DECK
from scorpion.rules.scoring import POINTS
from scorpion.sim import Action, Position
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

# What is the same for all the games.
_ALIKE = ("encode", "decode", "observation_space", "action_space", "render_mode", "metadata", "spec")


class ScorpionVectorEnv(VectorEnv[Observation, Array, Array]):
    """`num_envs` games with the arguments of `ScorpionEnv`, and its results for the same seeds and actions.

    A game that has ended is dealt again by the next step, which ignores its action. A list of `deals` is
    shared: each game takes the next as it starts.
    """

    metadata = {**ScorpionEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int, **arguments: Any) -> None:
        check_count("num_envs", num_envs)
        single = ScorpionEnv(**arguments)
        self.num_envs, self.render_mode = int(num_envs), single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.action_space = batch_space(single.action_space, self.num_envs)

        self._single, self._reward = single, single._reward  # it is never played, and only holds the settings
        self._columns, self._last_action = single._rules.variant.columns, len(single._plays) - 1
        self._listed = ListedDeals(single._numbers) if single._numbers else None
        self._shuffles = Shuffles(
            self.num_envs, single._rules if single._winnable else None, single._difficulty
        )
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

    def __copy__(self) -> Self:
        """A shallow copy would share the shuffles, so that playing one changed the other's deals."""
        return deepcopy(self)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Game `i` gets `seed + i`, or `seed[i]`. The options are `deal` and Gymnasium's `reset_mask`."""
        options = dict(options or {})
        restarts = self._games_to_reset(options.pop("reset_mask", None))
        deal, seeds, games = chosen_deal(options), self._seeds(seed), np.flatnonzero(restarts)
        first_seed = next((one for one in seeds if one is not None), None)
        super().reset(seed=first_seed)
        for game in () if self._listed else games.tolist():
            self._shuffles.seed(game, seeds[game])
        if self._listed and first_seed is not None and restarts.all():
            self._listed.turn = 0
        decks = self._deal(games, ListedDeals([deal]) if deal else self._listed)
        self._ended, self._dealt = self._ended & ~restarts, True
        return self._play(b"", restarts, decks)[:2]

    def step(self, actions: Array) -> tuple[Observation, Array, Flags, Flags, dict[str, Any]]:
        self._check_dealt()
        restarts, scores = self._ended, self._scores
        chosen = self._checked(actions)
        decks = self._deal(restarts.nonzero()[0], self._listed)
        observation, info, flags = self._play(chosen, restarts, decks)
        terminated, truncated = flags[ROW_TERMINATED], flags[ROW_TRUNCATED]
        self._ended = terminated | truncated
        if self._reward == "win":
            rewards = flags[ROW_WON].astype(np.float64)
        else:
            rewards = (self._scores - scores) * ~restarts / TOP_SCORE
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """`info["action_mask"]` as booleans."""
        return self._look()[1]["action_mask"].astype(np.bool_)  # type: ignore[no-any-return]

    def render(self) -> tuple[Any, ...]:
        return tuple(
            render(self.render_mode, observation, score, self._single._rules)
            for observation, score in zip(self._observations(), self._scores.tolist(), strict=True)
        )

    def position(self, game: int) -> Position:
        """That game's table, as the player sees it."""
        if game not in range(-self.num_envs, self.num_envs):
            raise IndexError(f"The games are numbered from 0 to {self.num_envs - 1}, not {game!r}.")
        return Position(self._single._rules, table_of(_of_game(self._look()[0], game)))

    def encode(self, action: Action) -> int:
        return self._single.encode(action)

    def decode(self, number: int | np.integer[Any]) -> Action:
        return self._single.decode(number)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, what a single environment's method or attribute of that name gives."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name == "position":
            return tuple(Position(self._single._rules, table_of(it)) for it in self._observations())
        if name not in _ALIKE:
            known = ", ".join(("action_masks", "render", "position", *_ALIKE))
            raise AttributeError(f"The games of a vector offer {known}; not {name!r}.")
        found = getattr(self._single, name)
        return (found(*args, **kwargs) if callable(found) else found,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def _new_episodes(self) -> Episodes:
        single, variant = self._single, self._single._rules.variant
        return backend.core.Episodes(
            tuple(empty_board(single._rules) for _ in range(self.num_envs)),
            variant.column_height,
            bytes(variant.face_down),
            bytes(POINTS),
            bool(single._idle_moves),
            int(single._max_steps),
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
            self._numbers = np.zeros(self.num_envs, np.int64)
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
        return [_of_game(observations, game) for game in range(self.num_envs)]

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


def _of_game(observations: Observation, game: int) -> Observation:
    return {name: rows[game] for name, rows in observations.items()}
