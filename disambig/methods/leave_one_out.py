"""Improves a split: each document moves to the entity that all the others predict for it."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import inv
from scipy.special import softmax

from ...graph.support.arrays import Floats

_RIDGE, _SHARPNESS, _SIZE_WEIGHT = 0.5, 2, 0.5
_TINY = 1e-9


def reviewed(shares: Floats, verdict: Callable[[Floats], Floats], rounds: int, settled: int = 0) -> Floats:
    """One row a document, one column an entity. `verdict` turns the present shares into logits.

    The first `settled` documents keep their shares.
    """
    shares = shares.copy()
    for _ in range(rounds):
        shares[settled:] = (shares + softmax(verdict(shares), axis=1))[settled:] / 2
    return shares


def for_even_sizes(predicted: Floats, _shares: Floats) -> Floats:
    """Predictions are centred, so about as many documents lie on either side."""
    logits: Floats = _SHARPNESS * predicted / (predicted.std() + _TINY)
    return logits


def for_any_sizes(predicted: Floats, shares: Floats) -> Floats:
    """By the entity whose mean prediction is nearest, with a lead for the larger ones."""
    centres = shares.T @ predicted / (shares.sum(axis=0)[:, None] + _TINY)
    nearness = predicted @ centres.T - (centres**2).sum(axis=1) / 2
    spread = (nearness - nearness.mean(axis=1, keepdims=True)).std(axis=0).mean()
    logits: Floats = _SHARPNESS * nearness / (spread + _TINY) + _SIZE_WEIGHT * np.log(shares.mean(axis=0) + _TINY)
    return logits


def leave_one_out(kernel: Floats) -> Floats:
    """Row i, times all answers, is what a regression fitted without document i predicts for it."""
    inverse = inv(kernel + _RIDGE * np.eye(len(kernel)))
    sway: Floats = np.eye(len(kernel)) - inverse / inverse.diagonal()[:, None]
    return sway
