"""Milne and Witten's relatedness, for single pairs and single concepts. `bulk_relatedness` does matrices.

This module needs no compiled code, which keeps `relate` and `related` quick to start.
"""

from typing import Any

import numpy as np

from ..support.arrays import Floats, Ints, positions_in
from .cache import Cache

_SOURCES_AT_ONCE = 200_000


def from_logs(inlinks_a: Any, inlinks_b: Any, shared: Any, concepts: Any) -> Any:
    """The measure, before it is clamped at 0, from the logarithms of its four counts."""
    distance = (np.maximum(inlinks_a, inlinks_b) - shared) / (concepts - np.minimum(inlinks_a, inlinks_b))
    return np.float32(1) - distance


def milne_witten(inlinks_a: Any, inlinks_b: Any, shared: Any, concepts: int) -> Floats:
    """For pairs of different concepts. A concept's relatedness to itself is 1, even without inlinks."""
    with np.errstate(divide="ignore", invalid="ignore"):
        value = from_logs(np.log(inlinks_a), np.log(inlinks_b), np.log(shared), np.log(concepts))
    return np.where(np.asarray(shared) > 0, np.maximum(value, 0), 0)


def shared_inlinks(cache: Cache, a: int, b: int) -> Ints:
    few, many = sorted((cache.inlinks_of(a), cache.inlinks_of(b)), key=len)
    return few[many.take(np.searchsorted(many, few), mode="clip") == few] if len(few) else few


def shared_inlink_counts(cache: Cache, row: int) -> Ints:
    """How many inlinks each concept shares with this one."""
    sources = cache.inlinks_of(row)
    shared = np.zeros(len(cache), np.int32)
    for start in range(0, len(sources), _SOURCES_AT_ONCE):
        links, _ = positions_in(cache.outlink_offsets, sources[start : start + _SOURCES_AT_ONCE])
        np.add.at(shared, cache.outlinks[links], np.int32(1))
    return shared


def most_related(cache: Cache, row: int, limit: int) -> tuple[Ints, Floats, Ints]:
    """Rows, their relatedness and their shared inlinks, best first, without excluded concepts."""
    shared = shared_inlink_counts(cache, row)
    shared[row] = 0
    rows = np.flatnonzero(shared)
    rows = rows[~cache.excluded[rows]]
    values = milne_witten(len(cache.inlinks_of(row)), cache.inlink_counts(rows), shared[rows], len(cache))
    floor = np.partition(values, -limit)[-limit] if 0 < limit < len(rows) else 0
    best = np.flatnonzero((values >= floor) & (values > 0))
    best = best[np.lexsort((-shared[rows[best]], -values[best]))][:limit]
    return rows[best], values[best], shared[rows[best]]
