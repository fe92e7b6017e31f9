"""Improves a split: each document moves to the entity that a ridge regression on all the others predicts for it."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import inv
from scipy.special import softmax

from ...graph.support.arrays import Floats, Ints

_ROUNDS, _RIDGE, _SHARPNESS, _SIZE_WEIGHT = 20, 0.5, 2, 0.5
_TINY = 1e-9

Verdict = Callable[[Floats, Floats], Floats]
"""From the predictions and the present shares to logits: one row a document, one column an entity."""


def reviewed(shares: Floats, sway: Floats, verdict: Verdict) -> Ints:
    """`sway` is from `leave_one_out`."""
    for _ in range(_ROUNDS):
        predicted = sway @ (shares - shares.mean(axis=0))
        shares = (shares + softmax(verdict(predicted, shares), axis=1)) / 2
    labels: Ints = shares.argmax(axis=1)
    return labels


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
