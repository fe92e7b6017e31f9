"""The documents that must not join entities together."""

from collections.abc import Sequence

import numpy as np

from ...graph.arrays import Bools, Floats
from .reading import Reading

_CLAIMED = 0.5


def flags_of(reading: Reading) -> list[str]:
    if not reading.mentions:
        return ["name-absent"]
    return ["several-bearers"] if len(reading.initials) >= 3 else []


def set_aside(readings: Sequence[Reading]) -> Bools:
    """The flagged documents, unless they are most of the pile: then they are all there is to go by."""
    flagged = np.array([bool(flags_of(reading)) for reading in readings], bool)
    return flagged & (2 * flagged.sum() <= len(flagged))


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
