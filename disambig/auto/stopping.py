"""Where to stop merging, and what the chances say of each document's place."""

import numpy as np

from ...graph.arrays import Floats, Ints
from ..linkage import affinities

STANDING = ["precision", "recall", "own group", "next group", "closest outsider", "size", "alone"]


def best_threshold(chances: Floats, merges: Floats) -> float:
    """The cut of the dendrogram with the highest expected B-cubed F, given each pair's chance."""
    size = len(chances)
    members = {node: np.array([node]) for node in range(size)}
    together, sizes, everyone = np.ones(size), np.ones(size), chances.sum(axis=1)
    expected = []
    for step in range(size):
        precision, recall = (together / sizes).mean(), (together / everyone).mean()
        expected.append(precision * recall / (precision + recall))
        if step < len(merges):
            left, right = members.pop(int(merges[step, 0])), members.pop(int(merges[step, 1]))
            across = chances[np.ix_(left, right)]
            together[left] += across.sum(axis=1)
            together[right] += across.sum(axis=0)
            members[size + step] = joined = np.concatenate([left, right])
            sizes[joined] = len(joined)
    heights = np.concatenate([[1], merges[:, 2], [0]])
    steps = int(np.argmax(expected))
    return float(heights[steps : steps + 2].mean())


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
    ]
    return np.array(columns, np.float32).T
