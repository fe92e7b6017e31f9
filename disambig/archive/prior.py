"""How much more it takes to part one name in an archive than in the results of a search."""

import numpy as np

from ...graph.support.arrays import Floats, Ints
from ..methods.linkage import affinities

BY_NAME = 0.97
"""The confidence of a mention that is placed by its name alone."""
BY_SURNAME = 0.85
"""The most for one that has no given name. The judge takes any two Williamses of one rugby team for one."""
SAMPLE = 24

_BARS = np.array([0.15, 0.25, 0.35, 0.45, 0.5])
"""The mean rating under which two groups stay apart, by the size of the smaller: one odd article proves little."""
_FULL_NAME, _SURNAME, _FAME, _STRAY = 10.0, 2.0, 0.5, 0.5


def joined_by_prior(labels: Ints, ratings: Floats) -> tuple[Ints, Floats]:
    """Joins the judge's groups unless they are far apart, and says how sure each item then is."""
    while True:
        labels = np.unique(labels, return_inverse=True)[1]
        sizes = np.bincount(labels)
        bars = _BARS[np.minimum(np.minimum.outer(sizes, sizes), len(_BARS)) - 1]
        margins = affinities(affinities(ratings, labels).T, labels) / bars
        np.fill_diagonal(margins, 0)
        if margins.max() < 1:
            return labels, _confidence(labels, ratings)
        kept, gone = np.unravel_index(margins.argmax(), margins.shape)
        labels = np.where(labels == gone, kept, labels)


def chances_with_prior(ratings: Floats, sizes: Ints, named: bool, strays: int) -> Floats:
    """The chances of belonging to each of some entities. One that is in many documents is likelier in another.

    The more `strays` bear the surname in just one document, the likelier this is yet another.
    """
    odds = _odds(ratings) * sizes**_FAME * (_FULL_NAME if named else _SURNAME / (1 + _STRAY * strays))
    chances: Floats = odds / (1 + odds.sum())
    return chances


def spread_evenly(items: Ints, count: int) -> Ints:
    return items[np.unique(np.linspace(0, len(items) - 1, min(count, len(items))).round().astype(np.int64))]


def _odds(ratings: Floats) -> Floats:
    odds: Floats = ratings / np.maximum(1 - ratings, 0.01)
    return odds


def _confidence(labels: Ints, ratings: Floats) -> Floats:
    """An item may belong to its own group, to another or to none."""
    everyone, sizes = np.arange(len(labels)), np.bincount(labels)
    closeness = affinities(ratings - np.diag(ratings.diagonal()), labels)
    closeness[everyone, labels] *= sizes[labels] / np.maximum(sizes[labels] - 1, 1)
    odds = _odds(closeness) * _FULL_NAME
    own = np.where(sizes[labels] > 1, odds[everyone, labels], 1)
    confidence: Floats = own / (1 + odds.sum(axis=1))
    return confidence
