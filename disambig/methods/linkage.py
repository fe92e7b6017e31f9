"""Agglomerative clustering over a matrix of similarities in [0, 1]."""

import numpy as np

from ...graph.support.arrays import Floats, Ints

_ROUNDING = 1e-6


def merge_tree(similarity: Floats, link: str = "average") -> Floats:
    """Rows of (left, right, similarity), most similar first. Row i makes node n + i, as in SciPy."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    if len(similarity) < 2:
        return np.empty((0, 3))
    distances = squareform(similarity, checks=False).astype(np.float64, copy=False)
    np.subtract(1, distances, out=distances)
    merges: Floats = linkage(distances, link)[:, :3]
    merges[:, 2] = 1 - merges[:, 2]
    return merges


def cut(merges: Floats, size: int, *, threshold: float | None = None, k: int | None = None) -> Ints:
    """Labels from 0 for `size` documents: `k` clusters if given, else all merges that reach `threshold`."""
    steps = max(size - k, 0) if k else int(np.count_nonzero(merges[:, 2] >= (threshold or 0) - _ROUNDING))
    roots = list(range(size + steps))
    for step, (left, right) in reversed(list(enumerate(merges[:steps, :2].astype(int).tolist()))):
        roots[left] = roots[right] = roots[size + step]
    labels: Ints = np.unique(np.array(roots[:size], np.int64), return_inverse=True)[1]
    return labels


def affinities(similarity: Floats, labels: Ints, link: str = "average") -> Floats:
    """How close each row is to each cluster of columns. `labels` uses every number up to its largest."""
    order = np.argsort(labels, kind="stable")
    sizes = np.bincount(labels)
    combine = {"average": np.add, "single": np.maximum, "complete": np.minimum}[link]
    combined: Floats = combine.reduceat(similarity[:, order], np.cumsum(sizes) - sizes, axis=1)
    return combined / sizes if link == "average" else combined
