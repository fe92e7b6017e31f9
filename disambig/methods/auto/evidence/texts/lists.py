"""Finds the documents that list several bearers of the name."""

from collections.abc import Sequence

import numpy as np

from ......graph.support.arrays import Bools, Floats, offsets_of
from ..features import term_vectors
from .reading import TextReading

_ENTRY_MATCH, _UNRELATED = 0.18, 0.3


def several_bearers(readings: Sequence[TextReading], chances: Floats) -> Bools:
    """Those that give the name two qualifiers, or whose entries match unrelated documents."""
    several = np.array([reading.listed_bearers > 1 for reading in readings], bool)
    entries = [entry for reading in readings for entry in reading.entries]
    if not entries:
        return several
    vectors = term_vectors(entries + [reading.bags["around"] for reading in readings])
    matches = (vectors[: len(entries)] @ vectors[len(entries) :].T).toarray()
    starts = offsets_of([len(reading.entries) for reading in readings])
    matches[:, [bool(reading.entries) or not reading.mentions for reading in readings]] = 0
    for at in np.flatnonzero(np.diff(starts)):
        found = matches[starts[at] : starts[at + 1]]
        witnesses = found.argmax(axis=1)[found.max(axis=1) >= _ENTRY_MATCH]
        several[at] |= (chances[np.ix_(witnesses, witnesses)] < _UNRELATED).any()
    return several
