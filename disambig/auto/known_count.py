"""Splits a pile into a known number of entities. The dendrogram's top branches are often stray documents."""

import numpy as np
from scipy.linalg import eigh, qr

from ...graph.arrays import Floats, Ints
from ..linkage import affinities, cut
from .comparison import Features
from .stopping import best_threshold

_UNDECIDED, _MANY_EACH = 0.35, 30
_VIEWS = {"stems": 1, "page": 0.5, "names": 0.5, "near": 0.5, "beside": 0.3, "passage": 1, "keywords": 1}
_ROUNDS = 20


def split_into(k: int, features: Features, chances: Floats, merges: Floats) -> Ints:
    size = len(chances)
    if k > 1 and size >= _MANY_EACH * k and (4 * chances * (1 - chances)).mean() > _UNDECIDED:
        labels = _spectral(k, features)
        if len(np.unique(labels)) == k:
            return labels
    natural = cut(merges, size, threshold=best_threshold(chances, merges))
    if natural.max() < k:
        return cut(merges, size, k=k)
    largest = np.argsort(-np.bincount(natural), kind="stable")[:k]
    closeness = affinities(chances, natural)[:, largest] + (natural[:, None] == largest)
    joined: Ints = closeness.argmax(axis=1)
    return joined


def _spectral(k: int, features: Features) -> Ints:
    """Where no single pair is telling, many weak likenesses together still are."""
    likeness = np.full((features.size, features.size), 1e-4)
    for view, weight in _VIEWS.items():
        if (similarity := features.of_pairs.get(f"{view}/similarity")) is not None:
            similarity = similarity.clip(0) ** (2 if view in ("passage", "keywords") else 1)
            likeness += weight * similarity / (similarity.mean() + 1e-6)
    degrees = likeness.sum(axis=1)
    degrees += 0.1 * degrees.mean()
    likeness /= np.sqrt(np.outer(degrees, degrees))
    points = eigh(likeness, subset_by_index=(features.size - k, features.size - 1))[1]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    # k-means, from the points that are furthest from each other's span: no seed is needed.
    centres = points[qr(points.T, mode="r", pivoting=True)[1][:k]]
    for _ in range(_ROUNDS):
        labels: Ints = (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        members = labels == np.arange(k)[:, None]
        centres = members @ points / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return labels
