"""A method's dendrogram as a run keeps it."""

import numpy as np

from ...graph.runs.model import Run
from ..methods.base import Grouping

_DIGITS = 6
_SAME_HEIGHT = 1e-4


def merge_rows(grouping: Grouping) -> list[list[float]] | None:
    if grouping.merges is None:
        return None
    return [[int(left), int(right), round(height, _DIGITS)] for left, right, height in grouping.merges.tolist()]


def refused_merges(grouping: Grouping, linkage: str) -> list[list[float]]:
    """A method refuses a merge by lowering it, so that a cut passes it by. This measures where it really lies."""
    if grouping.merges is None or grouping.similarity is None or grouping.threshold is None:
        return []
    combine = {"average": np.mean, "single": np.max, "complete": np.min}[linkage]
    members, refused = [[leaf] for leaf in range(len(grouping.labels))], []
    for row, (left, right, height) in enumerate(grouping.merges.tolist()):
        ours, theirs = members[int(left)], members[int(right)]
        members.append(ours + theirs)
        if height < grouping.threshold:
            measured = float(combine(grouping.similarity[np.ix_(ours, theirs)]))  # type: ignore[operator]
            if measured > height + _SAME_HEIGHT:
                refused.append([row, round(measured, _DIGITS)])
    return refused


def cut_height(run: Run) -> float | None:
    """The run's threshold or, if it was made with K, the height at which its dendrogram has K groups."""
    merges, k = run.details.merges, run.settings.get("k")
    if run.details.threshold is not None or not merges or k is None:
        return run.details.threshold
    heights = [1.0, *(row[2] for row in merges), 0.0]
    steps = max(len(merges) + 1 - k, 0)
    return (heights[steps] + heights[steps + 1]) / 2
