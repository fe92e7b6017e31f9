"""Where to stop merging, and what the chances say of each document's place."""

import numpy as np

from .....graph.support.arrays import Floats, Ints
from ...linkage import affinities

STANDING = ["precision", "recall", "own group", "next group", "closest outsider", "size", "alone", "pile size"]

_JUST_UNDER = 1e-3


def best_threshold(chances: Floats, merges: Floats) -> float:
    """The cut of the dendrogram with the highest expected B-cubed F, given each pair's chance."""
    return _best_cut(merges, _expected(chances, merges))


def best_stop(chances: Floats, merges: Floats) -> tuple[Floats, float]:
    """The best threshold, and a dendrogram in which the merges that do a group more harm than good lie under it.

    One height seldom suits all groups: a loose bearer needs a low one, at which tight ones would run together.
    """
    size, expected = len(chances), _expected(chances, merges)
    threshold, children = _best_cut(merges, expected), merges[:, :2].astype(int)
    worth, kept = expected.sum(axis=1), merges[:, 2] >= threshold
    for step, pair in enumerate(children):
        kept[step] &= worth[size + step] >= worth[pair].sum()
        if not kept[step]:
            worth[size + step] = worth[pair].sum()
    for step in reversed(range(len(merges))):
        kept[children[step][children[step] >= size] - size] |= kept[step]
    heights = np.where(kept, merges[:, 2], np.minimum(merges[:, 2], threshold - _JUST_UNDER))
    order = np.argsort(-heights, kind="stable")
    nodes = np.concatenate([np.arange(size), size + np.argsort(order)])
    return np.column_stack([nodes[children[order]], heights[order]]), threshold


def _expected(chances: Floats, merges: Floats) -> Floats:
    """For each node as a group, its documents' expected precision and recall, summed."""
    size, everyone = len(chances), chances.sum(axis=1)
    members = {node: np.array([node]) for node in range(size)}
    together, expected = np.ones(size), np.ones((size + len(merges), 2))
    expected[:size, 1] = 1 / everyone
    for step, pair in enumerate(merges[:, :2].astype(int).tolist()):
        left, right = map(members.pop, pair)
        across = chances[np.ix_(left, right)]
        together[left] += across.sum(axis=1)
        together[right] += across.sum(axis=0)
        members[size + step] = joined = np.concatenate([left, right])
        expected[size + step] = together[joined].mean(), (together[joined] / everyone[joined]).sum()
    return expected


def _best_cut(merges: Floats, expected: Floats) -> float:
    size = len(expected) - len(merges)
    changes = expected[size:] - expected[merges[:, :2].astype(int)].sum(axis=1)
    precision, recall = np.vstack([expected[:size].sum(axis=0), changes]).cumsum(axis=0).T
    steps = int(np.argmax(precision * recall / (precision + recall)))
    return float(np.concatenate([[1], merges[:, 2], [0]])[steps : steps + 2].mean())


def standing(chances: Floats, labels: Ints) -> Floats:
    """One row a document, one column for each of `STANDING`."""
    labels = np.unique(labels, return_inverse=True)[1]
    closeness = affinities(chances, labels)
    cells = np.arange(len(labels)), labels
    sizes = np.bincount(labels)[labels]
    precision = closeness[cells]
    closeness[cells] = 0
    columns = [
        precision,
        precision * sizes / chances.sum(axis=1),
        (precision * sizes - 1) / np.maximum(sizes - 1, 1),
        closeness.max(axis=1),
        np.where(labels[:, None] == labels, 0, chances).max(axis=1),
        np.log(np.minimum(sizes, 100)) / 2,
        sizes == 1,
        np.full(len(labels), np.log(min(len(labels), 100)) / 2),
    ]
    return np.array(columns, np.float32).T
