"""Finds a name as people write it: "Michael I. Jordan", "Jordan, Michael", "M. Jordan", "JORDAN"."""

from typing import NamedTuple

import numpy as np

from ..graph.arrays import Bools, Ints
from ..graph.text import words
from ..graph.tokens import AFTER_BLANK_LINE, AFTER_PUNCTUATION, CAPITALISED, Tokens, tokenise

_MOST_MIDDLE_NAMES = 2
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "inc", "ltd", "llc", "plc"})


class Mentions(NamedTuple):
    """Mention i covers tokens `firsts[i]` up to `ends[i]`. It is `full` unless it is the last word alone."""

    firsts: Ints
    ends: Ints
    full: Bools


def name_words(name: str) -> list[str]:
    """The folded words of a name, in speaking order and without a suffix such as "Jr."."""
    before, _, after = name.partition(",")
    spoken = [word for word in words(after) if word not in _SUFFIXES] + words(before)
    return spoken[:-1] if len(spoken) > 1 and spoken[-1] in _SUFFIXES else spoken


class NameFinder:
    def __init__(self, name: str) -> None:
        spoken = name_words(name)
        self.words: list[int] = tokenise(" ".join(spoken)).hashes.tolist()
        self._initial = int(tokenise(spoken[0][0]).hashes[0]) if spoken else 0

    def find(self, tokens: Tokens) -> Mentions:
        lasts = np.flatnonzero(tokens.hashes == np.uint64(self.words[-1])).tolist() if self.words else []
        found = np.array([self._around(tokens, last) for last in lasts], np.int64).reshape(-1, 2)
        firsts, ends = found[:, 0], found[:, 1]
        return Mentions(firsts, ends, (ends - firsts > 1) | (len(self.words) == 1))

    def _around(self, tokens: Tokens, last: int) -> tuple[int, int]:
        hashes, flags = tokens.hashes, tokens.flags
        start = last + 1 - len(self.words)
        if start >= 0 and hashes[start : last + 1].tolist() == self.words:
            return start, last + 1
        for first in range(last - 1, max(last - 2 - _MOST_MIDDLE_NAMES, -1), -1):
            if flags[first + 1] & AFTER_BLANK_LINE:
                break
            if int(hashes[first]) == self.words[0]:
                return first, last + 1
            is_initial = tokens.ends[first] - tokens.starts[first] == 1
            like_a_name = flags[first] & CAPITALISED or not flags[last] & CAPITALISED
            if like_a_name and int(hashes[first]) == self._initial:
                return first, last + 1
            if not like_a_name or (flags[first + 1] & AFTER_PUNCTUATION and not is_initial):
                break
        follows = last + 1 < len(hashes) and not flags[last + 1] & AFTER_BLANK_LINE
        if follows and int(hashes[last + 1]) in (self.words[0], self._initial):
            return last, last + 2
        return last, last + 1
