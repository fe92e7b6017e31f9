"""Fits a `Chooser` to questions whose right candidate is known, or that have none."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Floats, Ints
from ..concepts.choice import Chooser, Features, table_of

_STEPS = 150


class Questions(NamedTuple):
    """One item a candidate."""

    features: Features
    numbers: Ints
    right: Bools
    weights: Floats | float = 1.0
    """The same for all of a question's candidates."""


def fit_chooser(sets: Sequence[Questions], units: int, penalty: float, rising: Collection[str] = ()) -> Chooser:
    """Maximises the likelihood of the right answers, less `penalty` times half the squared weights.

    A score never falls as an input in `rising` grows, also far beyond what the questions show, as in another wiki.
    """
    inputs = list(sets[0].features)
    table = np.concatenate([table_of(one.features, inputs) for one in sets])
    shapes = ((len(inputs), units), units, units, len(inputs), 1)
    random = np.random.default_rng(0)
    weights = (random.normal(0, 0.1, shape) for shape in shapes)
    start = Chooser(inputs, table.mean(axis=0), table.std(axis=0) + np.float32(0.05), *weights)
    return _descend(start, sets, penalty, rising, anchored=False)


def adapt_chooser(start: Chooser, sets: Sequence[Questions], penalty: float, rising: Collection[str] = ()) -> Chooser:
    """The penalty is on the distance from `start`, so that a few labels shift what it knows and do not replace it."""
    return _descend(start, sets, penalty, rising, anchored=True)


def _descend(
    start: Chooser, sets: Sequence[Questions], penalty: float, rising: Collection[str], *, anchored: bool
) -> Chooser:
    from scipy.optimize import Bounds, minimize

    inputs, means, scales, *arrays = start
    rows = (np.concatenate([table_of(one.features, inputs) for one in sets]) - means) / scales
    keys = np.concatenate([one.numbers.astype(np.int64) * len(sets) + at for at, one in enumerate(sets)])
    _, firsts, questions = np.unique(keys, return_index=True, return_inverse=True)
    weights = np.concatenate([np.broadcast_to(one.weights, len(one.numbers)) for one in sets])[firsts]
    right = np.concatenate([one.right for one in sets]) * weights[questions]
    initial = np.concatenate([array.ravel() for array in arrays], dtype=np.float64)
    ends = np.cumsum([array.size for array in arrays[:-1]])

    def unpacked(flat: Floats) -> Chooser:
        hidden, *others = np.split(flat.astype(np.float32), ends)
        return Chooser(inputs, means, scales, hidden.reshape(start.hidden.shape), *others)

    def loss(flat: Floats) -> tuple[float, Floats]:
        model = unpacked(flat)
        active = np.tanh(rows @ model.hidden + model.hidden_bias)
        scores = np.minimum(active @ model.output + rows @ model.direct + model.bias, 60).astype(np.float64)
        odds = np.exp(scores)
        totals = 1 + np.bincount(questions, odds)
        slopes = (odds * (weights / totals)[questions] - right).astype(np.float32)
        inner = (1 - active**2) * model.output * slopes[:, np.newaxis]
        gradient = [(rows.T @ inner).ravel(), inner.sum(axis=0), slopes @ active, slopes @ rows, [slopes.sum()]]
        away = flat - initial * anchored
        value = weights @ np.log(totals) - right @ scores + penalty * (away @ away) / 2
        return float(value), np.concatenate(gradient) + penalty * away

    lows = np.array([0 if name in rising else -np.inf for name in inputs])
    units = len(start.output)
    bounds = Bounds(np.concatenate([np.repeat(lows, units), np.full(units, -np.inf), np.zeros(units), lows, [-np.inf]]))
    return unpacked(
        minimize(
            loss, initial.clip(bounds.lb), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": _STEPS}
        ).x
    )
