"""Agglomerative clustering over a matrix of similarities in [0, 1]."""

from collections.abc import Callable

import numpy as np

from ...graph.support.arrays import Bools, Floats, Ints

_ROUNDING = 1e-6
_FORBIDDEN = 1e9


def merge_tree(similarity: Floats, link: str = "average", apart: Bools | None = None) -> Floats:
    """Rows of (left, right, similarity), most similar first. Row i makes node n + i, as in SciPy.

    Groups that hold a pair that is `apart` merge last, at 0. Single link cannot promise that.
    """
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    if len(similarity) < 2:
        return np.empty((0, 3))
    distances = squareform(similarity, checks=False).astype(np.float64, copy=False)
    np.subtract(1, distances, out=distances)
    if apart is not None:
        distances[squareform(apart, checks=False)] = _FORBIDDEN
    merges: Floats = linkage(distances, link)[:, :3]
    merges[:, 2] = np.maximum(1 - merges[:, 2], 0)
    return merges


def cut(merges: Floats, size: int, *, threshold: float | None = None, k: int | None = None) -> Ints:
    """Labels from 0 for `size` documents: `k` clusters if given, else all merges that reach `threshold`."""
    steps = max(size - k, 0) if k else int(np.count_nonzero(merges[:, 2] >= (threshold or 0) - _ROUNDING))
    roots = list(range(size + steps))
    for step, (left, right) in reversed(list(enumerate(merges[:steps, :2].astype(int).tolist()))):
        roots[left] = roots[right] = roots[size + step]
    labels: Ints = np.unique(np.array(roots[:size], np.int64), return_inverse=True)[1]
    return labels


def join_or_open(earlier: Ints, closeness: Floats, threshold: float | None, regroup: Callable[[Ints], Ints]) -> Ints:
    """All labels, once each new document has joined its closest entity: one row a document, one column an entity.

    Those that reach `threshold` with none open new entities, as `regroup` labels them by their positions.
    """
    labels = np.concatenate([earlier, closeness.argmax(axis=1)])
    if threshold is not None and len(strangers := len(earlier) + np.flatnonzero(closeness.max(axis=1) < threshold)):
        labels[strangers] = earlier.max() + 1 + regroup(strangers)
    return labels


def affinities(similarity: Floats, labels: Ints, link: str = "average") -> Floats:
    """How close each row is to each cluster of columns. `labels` uses every number up to its largest."""
    order = np.argsort(labels, kind="stable")
    sizes = np.bincount(labels)
    combine = {"average": np.add, "single": np.maximum, "complete": np.minimum}[link]
    combined: Floats = combine.reduceat(similarity[:, order], np.cumsum(sizes) - sizes, axis=1)
    return combined / sizes if link == "average" else combined
