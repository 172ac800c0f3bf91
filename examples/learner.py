"""Learns Scorpion from its own wins and losses in about a minute, with NumPy alone.

A small network scores each action that the mask allows, and REINFORCE makes the choices of good games
likelier. It trains on winnable deals below 1,000,001, and is tested on the evaluation set.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from scorpion.gym import ScorpionVectorEnv, card_features
from scorpion.sim import winnable_deals

DEALS, TRIES = 32, 8  # an update compares the tries of one deal, which takes the deal's luck out
COLUMNS, HIDDEN, LEARNING_RATE = 7, 48, 0.01

Array = NDArray[np.floating]
random = np.random.default_rng(1)


def options_in(observations: dict, masks: NDArray, games: NDArray) -> tuple[NDArray, NDArray, Array]:
    """For each move that these games allow: its place in `games`, its number, and the network's input."""
    rows, actions = np.divmod(np.flatnonzero(masks[games]), masks.shape[1])
    features = card_features({name: part[games] for name, part in observations.items()})
    # The card that moves, the one that it fits on, and the one that fits on it.
    around = [features[rows, (actions // COLUMNS + step) % 52, :12] for step in (0, 1, -1)]
    return rows, actions, np.hstack([*around, np.ones((len(rows), 1), np.float32)])


def play(envs: ScorpionVectorEnv, weights: list[Array], explore: bool) -> tuple[Array, list]:
    """One game in each environment. Gives which were won, and what `gradients` needs of each choice."""
    observations, infos = envs.reset()
    playing, won, steps = np.ones(envs.num_envs, bool), np.zeros(envs.num_envs), []
    while playing.any():
        masks = infos["action_mask"].view(bool)
        actions = masks.argmax(axis=1)  # for the games that have no choice
        if (games := np.flatnonzero(playing & (masks.sum(axis=1) > 1))).size:
            rows, options, inputs = options_in(observations, masks, games)
            hidden = np.maximum(inputs @ weights[0], 0)
            scores = hidden @ weights[1]
            noisy = scores + random.gumbel(size=len(rows)) * explore  # the highest is a draw from the softmax
            chosen = np.lexsort((noisy, rows))[np.bincount(rows).cumsum() - 1]
            odds = np.exp(scores - scores[chosen][rows])
            slopes = -odds / np.bincount(rows, odds)[rows]  # of the log of the choice's chance, by each score
            slopes[chosen] += 1
            steps.append((games[rows], inputs, hidden, slopes))
            actions[games] = options[chosen]
        observations, rewards, terminated, truncated, infos = envs.step(actions)
        won += rewards * playing
        playing &= ~(terminated | truncated)
    return won, steps


def gradients(weights: list[Array], won: Array, steps: list) -> list[Array]:
    games, inputs, hidden, slopes = map(np.concatenate, zip(*steps, strict=True))
    by_deal = won.reshape(DEALS, TRIES)
    slopes = (slopes * (by_deal - by_deal.mean(axis=1, keepdims=True)).ravel()[games]).astype(np.float32)
    return [inputs.T @ (np.outer(slopes, weights[1]) * (hidden > 0)), slopes @ hidden]


def train(updates: int) -> list[Array]:
    weights = [random.normal(0, 0.2, shape).astype(np.float32) for shape in ((37, HIDDEN), HIDDEN)]
    squares = [np.zeros_like(part) for part in weights]
    deals = winnable_deals(min(updates * DEALS, 5000))
    for update in range(updates):
        envs = ScorpionVectorEnv(
            DEALS * TRIES, deals=random.choice(deals, DEALS).repeat(TRIES), idle_moves=False
        )
        won, steps = play(envs, weights, explore=True)
        rate = LEARNING_RATE * (1 - update / updates)
        for part, square, gradient in zip(weights, squares, gradients(weights, won, steps), strict=True):
            square += (gradient**2 - square) / min(update + 1, 100)  # RMSProp
            part += rate * gradient / (np.sqrt(square) + 1e-8)
    return weights


if __name__ == "__main__":
    trained = train(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
    evaluation = ScorpionVectorEnv(1000, deals=winnable_deals(1000, first=1_000_001), idle_moves=False)
    print(f"Won {play(evaluation, trained, explore=False)[0].sum():.0f} of 1000 deals of the evaluation set.")
