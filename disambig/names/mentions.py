"""Where a bearer is mentioned among a document's words, and how far each word is from there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Ints

FAR = 10_000


class Mentions(NamedTuple):
    """Mention i covers tokens `firsts[i]` up to `ends[i]`. It is `full` unless it is a part of the name alone.

    They are in order, and never overlap.
    """

    firsts: Ints
    ends: Ints
    full: Bools

    def only(self, chosen: Bools | Ints | slice) -> "Mentions":
        return Mentions(self.firsts[chosen], self.ends[chosen], self.full[chosen])

    @property
    def surest(self) -> "Mentions":
        """The full mentions, if there are any."""
        return self.only(self.full) if self.full.any() else self


def distances(mentions: Mentions, count: int, walls: Sequence[int] | Ints = ()) -> Ints:
    """For each of `count` tokens: 0 inside a mention, 1 beside it and so on, up to `FAR`.

    `walls` are the tokens at which another field starts, such as the title. Nothing is near across one.
    """
    if not len(mentions.firsts):
        return np.full(count, FAR, np.int64)
    places = np.arange(count)
    line = places + FAR * np.searchsorted(np.asarray(walls, np.int64), places, "right")
    firsts, lasts = line[mentions.firsts], line[mentions.ends - 1]
    following = np.searchsorted(lasts, line)
    ahead = np.append(firsts, line[-1] + FAR)[following] - line
    behind = line - np.append(-FAR, lasts)[following]
    nearest: Ints = np.minimum(ahead, behind).clip(0, FAR)
    return nearest
