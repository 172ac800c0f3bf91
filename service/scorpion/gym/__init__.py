"""Scorpion as a Gymnasium environment. Importing this registers it as `Scorpion-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "scorpion.gym needs Gymnasium: install scorpion-solitaire with its `gym` extra.", name=error.name
    ) from error

from scorpion.gym._environment import ScorpionEnv
from scorpion.gym._features import card_features
from scorpion.gym._vector import ScorpionVectorEnv

__all__ = ["ScorpionEnv", "ScorpionVectorEnv", "card_features"]

# No vector_entry_point: with one, `make_vec` would refuse callers that pass `wrappers`.
gymnasium.register("Scorpion-v0", entry_point="scorpion.gym:ScorpionEnv")
