"""Observations as numbers that a network can learn from. Trained agents depend on every column here."""

import numpy as np
from numpy.typing import NDArray

from scorpion.gym._encoding import FACE_DOWN, Observation
from scorpion.rules.cards import DECK, RANKS, SUITS
from scorpion.rules.variants import MAX_COLUMNS

_CARDS, _RUN = len(DECK), len(RANKS)
_RANK = np.arange(_CARDS) % _RUN
_IS_KING = _RANK == _RUN - 1
_SCALE = np.float32(1 / _RUN)


def card_features(observations: Observation) -> NDArray[np.float32]:
    """A row of 22 numbers for each card, in the shape `(..., 52, 22)`. It takes one game's or a vector's.

    A card's code in an observation is only a name, which a network would take for a size. These say where
    the card lies. docs/guides/gymnasium.md lists them.
    """
    *batch, width, _ = np.shape(observations["columns"])
    columns = np.reshape(observations["columns"], (-1, width, _CARDS))
    features = np.zeros((len(columns), _CARDS, 12 + MAX_COLUMNS), np.float32)

    places = np.flatnonzero((columns != 0) & (columns != FACE_DOWN))
    pile, depth = np.divmod(places, _CARDS)
    game, column = np.divmod(pile, width)
    codes = columns.ravel()
    card = codes[places].astype(np.intp) - 1
    beneath = np.where(depth > 0, codes[places - 1], 0).astype(np.intp)
    face_up = np.bincount(pile, minlength=len(columns) * width)[pile]
    hidden = depth[np.searchsorted(pile, pile)]  # the depth of its column's first face-up card
    above = hidden + face_up - depth - 1

    # By code: whether the card that fits on it is face up.
    awaited = np.zeros((len(columns), FACE_DOWN + 1), np.bool_)
    awaited[game, card + 2] = ~_IS_KING[card]
    shown = [
        above == 0,
        np.where(_IS_KING[card], depth == 0, beneath == card + 2),
        beneath == FACE_DOWN,
        awaited[game, beneath],
        above * _SCALE,
        depth * _SCALE,
        hidden * np.float32(1 / 3),
    ]
    features[game, card, 0] = 1
    features[game, card, 3:10] = np.stack(shown, axis=1, dtype=np.float32)
    features[game, card, 12 + column] = 1

    reserves = np.reshape(observations["reserve"], (len(columns), -1))
    game, place = np.nonzero((reserves != 0) & (reserves != FACE_DOWN))
    features[game, reserves[game, place] - 1, 1] = 1
    features[:, :, 2] = np.reshape(observations["completed"], (-1, len(SUITS))).repeat(_RUN, axis=1)
    features[:, :, 10] = _RANK / (_RUN - 1)
    features[:, :, 11] = _IS_KING
    return features.reshape(*batch, *features.shape[1:])
