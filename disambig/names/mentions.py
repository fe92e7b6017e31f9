"""Where a bearer is mentioned among a document's words, and how far each word is from there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Ints
from ...graph.support.compiled import kernel

FAR = 10_000


class Mentions(NamedTuple):
    """Mention i covers tokens `firsts[i]` up to `ends[i]`. It is `full` unless it is a part of the name alone.

    They are in order, and never overlap.
    """

    firsts: Ints
    ends: Ints
    full: Bools

    def only(self, chosen: Bools | Ints | slice) -> Mentions:
        return Mentions(self.firsts[chosen], self.ends[chosen], self.full[chosen])

    @property
    def surest(self) -> Mentions:
        """The full mentions, if there are any."""
        return self.only(self.full) if self.full.any() else self


def distances(mentions: Mentions, count: int, walls: Sequence[int] | Ints = ()) -> Ints:
    """For each of `count` tokens: 0 inside a mention, 1 beside it and so on, up to `FAR`.

    `walls` are the tokens at which another field starts, such as the title. Nothing is near across one.
    """
    nearest = np.full(count, FAR, np.int64)
    if len(mentions.firsts):
        places = (mentions.firsts, mentions.ends, [0, *walls, count])
        _lower(nearest, *(np.array(part, np.int64) for part in places))
    return nearest


@kernel
def _lower(nearest: Ints, firsts: Ints, ends: Ints, walls: Ints) -> None:
    for mention in range(len(firsts)):
        for at in range(firsts[mention], ends[mention]):
            nearest[at] = 0
    for field in range(len(walls) - 1):
        for at in range(walls[field] + 1, walls[field + 1]):
            nearest[at] = min(nearest[at], nearest[at - 1] + 1)
        for at in range(walls[field + 1] - 2, walls[field] - 1, -1):
            nearest[at] = min(nearest[at], nearest[at + 1] + 1)
