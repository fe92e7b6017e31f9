"""The documents that must not join entities together: those without the name, and lists of its bearers."""

from collections.abc import Sequence

import numpy as np

from .....graph.support.arrays import Bools, Floats, offsets_of
from ..evidence.comparison import term_vectors
from ..evidence.reading import Reading

_CLAIMED = 0.5
_ENTRY_MATCH, _UNRELATED = 0.18, 0.3


def several_bearers(readings: Sequence[Reading], chances: Floats) -> Bools:
    """Those that give the name two middle initials or qualifiers, or whose entries match unrelated documents."""
    several = np.array([max(len(reading.initials), reading.listed_bearers) > 1 for reading in readings], bool)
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


def set_aside(readings: Sequence[Reading], several: Bools) -> Bools:
    """The flagged documents, unless they are most of the pile: then they are all there is to go by."""
    flagged = several | np.array([not reading.mentions for reading in readings], bool)
    aside: Bools = flagged & (2 * flagged.sum() <= len(flagged))
    return aside


def without_glue(chances: Floats, aside: Bools) -> Floats:
    """A document that is set aside follows its closest ordinary one, and is no closer to any other than that."""
    if not aside.any():
        return chances
    everyone, ordinary = np.arange(len(chances)), np.flatnonzero(~aside)
    hosts = np.where(aside, ordinary[chances[:, ordinary].argmax(axis=1)], everyone)
    ties = chances[everyone, hosts]
    followed: Floats = np.minimum(chances[np.ix_(hosts, hosts)], np.minimum.outer(ties, ties))
    unclaimed = np.ix_(ties < _CLAIMED, ties < _CLAIMED)
    followed[unclaimed] = chances[unclaimed]
    np.fill_diagonal(followed, 1)
    return followed
