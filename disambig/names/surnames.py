"""Finds a family name, or a whole name that is no person's, however it is spelt."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...graph.support.hashing import HashIndex
from ...graph.text.tokens import CAPITALISED
from .parsing import Name
from .spelling import is_inflection, plain, same_surname
from .wording import APOSTROPHES, HYPHENS, Wording

_FIRST_LETTERS = ("gqk", "kh", "cts", "iyje", "vw", "fp", "dj")
"""Those that transliterations of one name may start with."""
_NO, _WHOLE, _START, _ALIKE, _INFLECTED = range(5)


class Surname(NamedTuple):
    first: int
    end: int
    exact: bool
    """Else it is transliterated or inflected, and only a given name beside it makes it sure."""


class SurnameFinder:
    def __init__(self, name: Name) -> None:
        self._spellings = {name.family, name.particles + name.family, name.family + name.second_surname}
        self._spellings |= {name.second_surname} - {""}
        self._breaks = set(accumulate(name.family_words))
        self._is_personal = name.is_personal
        letters = {spelling[0] for spelling in self._spellings if spelling}
        letters.update(*(group for group in _FIRST_LETTERS if name.family[:1] in group and len(name.family) > 5))
        self._may_start = np.array([chr(code).lower() in letters for code in range(128)] + [True])
        self._verdicts: dict[int, int] = {}

    def find(self, wording: Wording) -> list[Surname]:
        codes = np.frombuffer(wording.text.encode("utf-32-le", "replace"), np.uint32)
        places = np.flatnonzero(self._may_start[np.minimum(codes[wording.tokens.starts], 128)])
        words = wording.tokens.hashes[places]
        index, verdicts = HashIndex(words), np.zeros(len(places), np.int64)
        firsts, known = index.distinct, self._verdicts
        for at, word in zip(places[firsts].tolist(), distinct := words[firsts].tolist(), strict=True):
            if word not in known:
                known[word] = self._judge(plain(wording.written(at, at + 1)))
        verdicts[firsts] = list(map(known.__getitem__, distinct))
        verdicts = verdicts[index.firsts]
        found: list[Surname] = []
        for at, verdict in zip(places[verdicts != _NO].tolist(), verdicts[verdicts != _NO].tolist(), strict=True):
            if (not found or found[-1].end <= at) and (surname := self._surname(wording, at, verdict)):
                found.append(surname)
        if not all(surname.exact for surname in found):
            found = list(self._grammatical(wording, found))
        return found

    def _judge(self, spelt: str) -> int:
        if not spelt:
            return _NO
        if spelt in self._spellings:
            return _WHOLE
        if any(spelling.startswith(spelt) for spelling in self._spellings):
            return _START
        if not self._is_personal:
            return _NO
        if any(same_surname(spelt, spelling) for spelling in self._spellings):
            return _ALIKE
        inflected = (is_inflection(spelt, spelling) or spelt == f"{spelling}s" for spelling in self._spellings)
        return _INFLECTED if any(inflected) else _NO

    def _surname(self, wording: Wording, at: int, verdict: int) -> Surname | None:
        if verdict != _START:
            return Surname(at, at + 1, True) if verdict == _WHOLE else self._inexact(wording, at)
        spelt = plain(wording.written(at, at + 1))
        for end in range(at + 1, wording.count):
            gap = wording.gap(end)
            if not (gap in HYPHENS or gap in APOSTROPHES or (spelt in self._breaks and gap.count("\n") < 2)):
                break
            spelt += plain(wording.written(end, end + 1))
            if spelt in self._spellings:
                return Surname(at, end + 1, True)
            if not any(spelling.startswith(spelt) for spelling in self._spellings):
                break
        return None

    def _inexact(self, wording: Wording, at: int) -> Surname | None:
        return Surname(at, at + 1, False) if wording.flags[at] & CAPITALISED else None

    def _grammatical(self, wording: Wording, found: list[Surname]) -> Iterator[Surname]:
        """English has no case endings: Williams is not William, nor Martina Martin."""
        for surname in found:
            if self._verdicts[int(wording.tokens.hashes[surname.first])] != _INFLECTED:
                yield surname
            elif re.search("[sS]$", wording.written(surname.first, surname.end)):
                yield from [surname] * wording.is_germanic
            elif not wording.is_english:
                yield surname
