"""Agglomerative clustering over a matrix of similarities in [0, 1]."""

from collections.abc import Callable

import numpy as np

from ...graph.support.arrays import Bools, Floats, Ints
from ...graph.support.compiled import inlined, kernel

_ROUNDING = 1e-6
_FORBIDDEN = -1e9
_LINKS = ("average", "single", "complete")
_AVERAGE, _SINGLE = range(2)


def merge_tree(similarity: Floats, link: str = "average", apart: Bools | None = None) -> Floats:
    """Rows of (left, right, similarity), most similar first. Row i makes node n + i, as in SciPy.

    Groups that hold a pair that is `apart` merge last, at 0. Single link cannot promise that.
    SciPy's `linkage` gives the same, but holds five times the memory: 4 GB for 20,000 documents.
    """
    size = len(similarity)
    if size < 2:
        return np.empty((0, 3))
    if apart is not None:
        similarity = np.where(apart, _FORBIDDEN, similarity)
    found = _chain_of_nearest(np.require(similarity, np.float32, ["C", "W"]), _LINKS.index(link))
    nodes, rows = list(range(size)), []
    for step, (gone, kept, height) in enumerate(found[np.argsort(-found[:, 2], kind="stable")].tolist(), size):
        rows.append((*sorted((nodes[int(gone)], nodes[int(kept)])), max(height, 0)))
        nodes[int(kept)] = step
    return np.array(rows, np.float64)


@inlined
def _cell(size: int, a: int, b: int) -> int:
    low, high = min(a, b), max(a, b)
    return low * (2 * size - low - 3) // 2 + high - 1


@kernel
def _chain_of_nearest(similarity: Floats, link: int) -> Floats:
    """Follows nearest neighbours until two are each other's, and merges those (Müllner, 2011).

    Rows of (gone, kept, similarity), in which a group goes by the document that it kept.
    """
    size = len(similarity)
    cells = np.empty(size * (size - 1) // 2, np.float32)
    for a in range(size):
        for b in range(a + 1, size):
            if not np.isfinite(similarity[a, b]):
                raise ValueError("A similarity is not a finite number.")
            cells[_cell(size, a, b)] = similarity[a, b]
    members, chain, merges = np.ones(size, np.int64), np.zeros(size + 1, np.int64), np.empty((size - 1, 3))
    length = first_left = 0
    for step in range(size - 1):
        while not members[first_left]:
            first_left += 1
        if not length:
            chain[0], length = first_left, 1
        while True:
            last, nearest, best = chain[length - 1], -1, -np.inf
            if length > 1:
                nearest = chain[length - 2]
                best = cells[_cell(size, last, nearest)]
            for other in range(size):
                if members[other] and other != last and cells[_cell(size, last, other)] > best:
                    nearest, best = other, cells[_cell(size, last, other)]
            if length > 1 and nearest == chain[length - 2]:
                break
            chain[length], length = nearest, length + 1
        gone, kept, length = min(last, nearest), max(last, nearest), length - 2
        merges[step, 0], merges[step, 1], merges[step, 2] = gone, kept, best
        total = members[gone] + members[kept]
        share, members[gone], members[kept] = members[gone] / total, 0, total
        for other in range(size):
            if members[other] and other != kept:
                ours, theirs = cells[_cell(size, gone, other)], cells[_cell(size, kept, other)]
                if link == _AVERAGE:
                    cells[_cell(size, kept, other)] = share * ours + (1 - share) * theirs
                else:
                    cells[_cell(size, kept, other)] = max(ours, theirs) if link == _SINGLE else min(ours, theirs)
    return merges


def meetings(merges: Floats) -> Floats:
    """For each pair of documents, the similarity at which their groups merge."""
    size = len(merges) + 1
    sizes, children = [1] * size, merges[:, :2].astype(int).tolist()
    for left, right in children:
        sizes.append(sizes[left] + sizes[right])
    # In the order of the dendrogram's leaves, every group is a stretch.
    starts, heights = [0] * len(sizes), np.ones((size, size), np.float32)
    for step, (left, right) in reversed(list(enumerate(children))):
        start = starts[left] = starts[size + step]
        middle = starts[right] = start + sizes[left]
        ours, theirs = slice(start, middle), slice(middle, middle + sizes[right])
        heights[ours, theirs] = heights[theirs, ours] = merges[step, 2]
    return heights[np.ix_(starts[:size], starts[:size])]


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
