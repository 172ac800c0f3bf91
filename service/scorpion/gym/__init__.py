"""Scorpion as a Gymnasium environment. Importing this registers it as `Scorpion-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "scorpion.gym needs Gymnasium: install scorpion-solitaire with its `gym` extra.", name=error.name
    ) from error

from scorpion.gym._environment import ScorpionEnv

__all__ = ["ScorpionEnv"]

gymnasium.register("Scorpion-v0", entry_point="scorpion.gym:ScorpionEnv")
