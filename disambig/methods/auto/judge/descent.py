"""Gradient descent for the small networks of the default method."""

from collections.abc import Callable, Sequence

import numpy as np

from .....graph.support.arrays import Floats

_MOMENTUM, _MEMORY = 0.9, 0.99


def descend(weights: Sequence[Floats], gradients: Callable[[], Sequence[Floats]], steps: int, rate: float) -> None:
    """Adam, in place, at a rate that falls to nothing. `gradients` draws a batch, and gives one for each array."""
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    for step in range(1, steps + 1):
        pace = rate * (1 - (step - 1) / steps) * (1 - _MEMORY**step) ** 0.5 / (1 - _MOMENTUM**step)
        for array, gradient, mean, square in zip(weights, gradients(), means, squares, strict=True):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient * gradient - square)
            array -= pace * mean / (np.sqrt(square) + 1e-8)
