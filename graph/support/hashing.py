"""Finds hashes among hashes in constant time each, where sorting and searching would take most of a pile's reading."""

import numpy as np

from .arrays import Bools, Hashes, Ints
from .compiled import kernel

MIXER = np.uint64(0x9E3779B97F4A7C15)
"""Spreads one hash before the next is added, for a run of words."""
ABSENT = -1


class HashIndex:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = _plain(hashes)
        self._slots = np.full(2 * len(hashes) + 1, ABSENT, np.int32)
        self.firsts = _probe(self._hashes, self._slots, self._hashes, True)
        """For each of the hashes, the first place that has it."""

    @property
    def distinct(self) -> Ints:
        """The first place of each hash, ascending."""
        return np.flatnonzero(self.firsts == np.arange(len(self.firsts)))

    def find(self, wanted: Hashes) -> Ints:
        """The first place of each, or `ABSENT`."""
        return _probe(self._hashes, self._slots, _plain(wanted), False)


def among(hashes: Hashes, known: Hashes) -> Bools:
    """As `np.isin`."""
    return HashIndex(known).find(hashes) > ABSENT


def _plain(hashes: Hashes) -> Hashes:
    """Each other layout would be compiled by itself."""
    return np.require(hashes, np.uint64, ["C", "W"])


@kernel
def _probe(known: Hashes, slots: Ints, wanted: Hashes, entering: bool) -> Ints:
    places = np.empty(len(wanted), np.int64)
    for at in range(len(wanted)):
        slot = np.int64((wanted[at] * MIXER >> np.uint64(32)) * np.uint64(len(slots)) >> np.uint64(32))
        while slots[slot] != ABSENT and known[slots[slot]] != wanted[at]:
            slot = slot + 1 if slot + 1 < len(slots) else np.int64(0)
        if entering and slots[slot] == ABSENT:
            slots[slot] = at
        places[at] = slots[slot]
    return places
