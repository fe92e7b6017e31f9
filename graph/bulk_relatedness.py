"""Relatedness of many concepts to many, from the cache.

The columns' inlinks are regrouped by the linking article. One row's shared inlinks with every column then
take a single walk over that row's own inlinks.
"""

import numpy as np

from .arrays import Floats, Ints
from .cache import Cache
from .compiled import inlined, kernel
from .relatedness import from_logs
from .threads import in_threads, shares

_LEAST_SHARE = 256
_from_logs = inlined(from_logs)


class Columns:
    """Some concepts, by their rows in the cache, made ready to be compared with any others."""

    def __init__(self, cache: Cache, concepts: Ints) -> None:
        self._cache = cache
        self.concepts = concepts.astype(np.int64)
        counts = cache.inlink_counts(self.concepts)
        with np.errstate(divide="ignore"):
            logs = np.log(np.arange(max(counts.max(initial=0), 1) + 1, dtype=np.float32))
        self._arrays = (
            cache.inlink_offsets,
            cache.inlinks,
            *_by_source(cache.inlink_offsets, cache.inlinks, self.concepts),
            self.concepts,
            logs[np.maximum(counts, 1)],
            logs,
        )

    def relatedness(self, concepts: Ints) -> Floats:
        """One row for each of `concepts`."""
        matrix = np.empty((len(concepts), len(self.concepts)), np.float32)
        rows = concepts.astype(np.int64)
        in_threads(lambda part: _fill(*self._arrays, rows[part], matrix[part]), shares(len(rows), _LEAST_SHARE))
        return matrix

    def sums(self, concepts: Ints, groups: Ints, group_offsets: Ints, members: Ints) -> Floats:
        """For each i, the summed relatedness of `concepts[i]` to the columns of group `groups[i]`.

        `members` holds column numbers, and `group_offsets` cuts it into groups.
        """
        order = np.argsort(concepts)
        sums = np.empty(len(concepts), np.float32)
        concepts, groups = concepts[order].astype(np.int64), groups[order].astype(np.int64)
        grouping = (group_offsets.astype(np.int64), members.astype(np.uint32))

        def add_up(part: slice) -> None:
            sums[order[part]] = _sum(*self._arrays, concepts[part], groups[part], *grouping)

        in_threads(add_up, shares(len(concepts), _LEAST_SHARE))
        return sums


def all_pairs(cache: Cache, concepts: Ints) -> Floats:
    return Columns(cache, concepts).relatedness(concepts)


@kernel
def _by_source(offsets: Ints, inlinks: Ints, concepts: Ints) -> tuple[Ints, Ints]:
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
    return ends, columns  # type: ignore[return-value]


@inlined
def _count_shared(offsets: Ints, inlinks: Ints, starts: Ints, columns: Ints, concept: int, shared: Ints) -> float:
    """Returns the logarithm of the concept's own inlinks."""
    shared[:] = 0
    for link in range(offsets[concept], offsets[concept + 1]):
        source = inlinks[link]
        for column in columns[starts[source] : starts[source + 1]]:
            shared[column] += 1
    return np.float32(np.log(max(offsets[concept + 1] - offsets[concept], 1)))  # type: ignore[return-value]


@kernel
def _fill(
    offsets: Ints,
    inlinks: Ints,
    starts: Ints,
    columns: Ints,
    column_concepts: Ints,
    column_logs: Floats,
    logs: Floats,
    concepts: Ints,
    matrix: Floats,
) -> None:
    total = np.float32(np.log(len(offsets) - 1))
    shared = np.empty(len(column_logs), np.uint32)
    for at, concept in enumerate(concepts):
        own = _count_shared(offsets, inlinks, starts, columns, concept, shared)
        row = matrix[at]
        for column in range(len(row)):
            row[column] = logs[shared[column]]
        for column in range(len(row)):
            value = _from_logs(own, column_logs[column], row[column], total)
            value = value if value > 0 else np.float32(0)
            row[column] = np.float32(1) if column_concepts[column] == concept else value


@kernel
def _sum(
    offsets: Ints,
    inlinks: Ints,
    starts: Ints,
    columns: Ints,
    column_concepts: Ints,
    column_logs: Floats,
    logs: Floats,
    concepts: Ints,
    groups: Ints,
    group_offsets: Ints,
    members: Ints,
) -> Floats:
    total = np.float32(np.log(len(offsets) - 1))
    shared = np.empty(len(column_logs), np.uint32)
    sums = np.zeros(len(concepts))
    own = 0.0
    for at, concept in enumerate(concepts):
        if at == 0 or concept != concepts[at - 1]:
            own = _count_shared(offsets, inlinks, starts, columns, concept, shared)
        found = 0.0
        for column in members[group_offsets[groups[at]] : group_offsets[groups[at] + 1]]:
            if column_concepts[column] == concept:
                found += 1
            elif shared[column]:
                found += max(_from_logs(own, column_logs[column], logs[shared[column]], total), 0)
        sums[at] = found
    return sums
