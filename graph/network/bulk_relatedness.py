"""Relatedness of many concepts to many, from the cache.

The columns' inlinks are regrouped by the linking article. One row's shared inlinks with every column then
take a single walk over that row's own inlinks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..support.arrays import Floats, Ints
from ..support.compiled import inlined, kernel
from ..support.threads import in_threads, shares
from .cache import Cache
from .relatedness import from_logs

# Numba checks a signed index for being negative on every use.
Indices = NDArray[np.uint32]

_LEAST_SHARE = 256
_from_logs = inlined(from_logs)


class _Index(NamedTuple):
    inlink_offsets: Ints
    inlinks: Indices
    source_offsets: Indices
    columns: Indices
    """For each linking article, the columns that it links to."""
    concepts: Ints
    concept_logs: Floats
    """The logarithm of each column's inlinks."""
    logs: Floats
    """Of every possible count."""
    total_log: np.float32


class ConceptColumns:
    """Some concepts, by their rows in the cache, made ready to be compared with any others."""

    def __init__(self, cache: Cache, concepts: Ints) -> None:
        concepts = concepts.astype(np.int64)
        counts = np.maximum(cache.inlink_counts(concepts), 1)
        with np.errstate(divide="ignore"):
            logs = np.log(np.arange(counts.max(initial=1) + 1, dtype=np.float32))
        links = (cache.inlink_offsets, cache.inlinks.view(np.uint32))
        total = np.float32(np.log(len(cache)))
        self._index = _Index(*links, *_by_source(*links, concepts), concepts, logs[counts], logs, total)

    def relatedness(self, concepts: Ints) -> Floats:
        """One row for each of `concepts`."""
        matrix = np.empty((len(concepts), len(self._index.concepts)), np.float32)
        rows = concepts.astype(np.int64)
        in_threads(lambda part: _fill(self._index, rows[part], matrix[part]), shares(len(rows), _LEAST_SHARE))
        return matrix

    def sums(self, concepts: Ints, groups: Ints, group_offsets: Ints, members: Ints) -> Floats:
        """For each i, the summed relatedness of `concepts[i]` to the columns of group `groups[i]`.

        `members` holds column numbers, and `group_offsets` cuts it into groups.
        """
        order = np.argsort(concepts)
        sums = np.empty(len(concepts), np.float32)
        concepts, groups = concepts[order].astype(np.int64), groups[order].astype(np.int64)
        offsets, columns = group_offsets.astype(np.uint32), members.astype(np.uint32)

        def add_up(part: slice) -> None:
            sums[order[part]] = _sum(self._index, concepts[part], groups[part], offsets, columns)

        in_threads(add_up, shares(len(concepts), _LEAST_SHARE))
        return sums


def all_pairs(cache: Cache, concepts: Ints) -> Floats:
    return ConceptColumns(cache, concepts).relatedness(concepts)


@kernel
def _by_source(offsets: Ints, inlinks: Indices, concepts: Ints) -> tuple[Indices, Indices]:
    ends = np.zeros(len(offsets) + 1, np.uint32)
    for concept in concepts:
        for link in range(offsets[concept], offsets[concept + 1]):
            ends[inlinks[link] + 2] += 1
    for source in range(2, len(ends)):
        ends[source] += ends[source - 1]
    columns = np.empty(ends[-1], np.uint32)
    for column, concept in enumerate(concepts):
        for link in range(offsets[concept], offsets[concept + 1]):
            columns[ends[inlinks[link] + 1]] = column
            ends[inlinks[link] + 1] += 1
    return ends, columns


@inlined
def _count_shared(index: _Index, concept: int, shared: Indices) -> np.float32:
    """Returns the logarithm of the concept's own inlinks."""
    first, end = index.inlink_offsets[concept], index.inlink_offsets[concept + 1]
    inlinks, offsets, columns = index.inlinks, index.source_offsets, index.columns
    shared[:] = 0
    for link in range(first, end):
        source = inlinks[link]
        for at in range(np.uint64(offsets[source]), np.uint64(offsets[source + 1])):
            shared[columns[at]] += 1
    return np.float32(np.log(max(end - first, 1)))


@kernel
def _fill(index: _Index, concepts: Ints, matrix: Floats) -> None:
    logs, column_logs, column_concepts = index.logs, index.concept_logs, index.concepts
    shared = np.empty(len(column_logs), np.uint32)
    for at, concept in enumerate(concepts):
        own = _count_shared(index, concept, shared)
        row = matrix[at]
        for column in range(len(row)):
            row[column] = logs[shared[column]]
        for column in range(len(row)):
            value = _from_logs(own, column_logs[column], row[column], index.total_log)
            value = value if value > 0 else np.float32(0)
            row[column] = np.float32(1) if column_concepts[column] == concept else value


@kernel
def _sum(index: _Index, concepts: Ints, groups: Ints, group_offsets: Indices, members: Indices) -> Floats:
    logs, column_logs, column_concepts = index.logs, index.concept_logs, index.concepts
    shared = np.empty(len(column_logs), np.uint32)
    sharing = np.empty(len(members) + 1, np.uint32)
    sums = np.zeros(len(concepts))
    own = np.float32(0)
    for at, concept in enumerate(concepts):
        if at == 0 or concept != concepts[at - 1]:
            own = _count_shared(index, concept, shared)
        # Few members share an inlink, unpredictably, so they are picked out without a branch.
        count = 0
        for member in range(np.uint64(group_offsets[groups[at]]), np.uint64(group_offsets[groups[at] + 1])):
            column = sharing[count] = members[member]
            count += (shared[column] > 0) | (column_concepts[column] == concept)
        total = 0.0
        for column in sharing[:count]:
            value = _from_logs(own, column_logs[column], logs[shared[column]], index.total_log)
            total += 1.0 if column_concepts[column] == concept else max(float(value), 0.0)
        sums[at] = total
    return sums
