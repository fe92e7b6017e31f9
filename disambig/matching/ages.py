"""What an age beside a mention says of a subject whose year of birth is known.

It only sways a match: a story may look back, and reporters get ages wrong.
"""

import re
from datetime import date
from typing import NamedTuple

from ..document import Document
from ..names.bearers import Bearer
from ..names.life import DATE
from ..readers.fields import evidence_of

_AFTER = re.compile(r",\s(?:(\d\d)(?=,\s[a-z]|\.(?:\s|$))|aged?\s(\d\d)\b)|\s\(aged?\s(\d\d)\)")
_BEFORE = re.compile(r"\b(\d\d)-year-old\s(?:(?!(?:and|by|of|to|with|for)\s)[a-z]+(?<!ed)\s)?$")
_REACH, _MOST_MENTIONS = 40, 40
_SLACK = 2
_FITS, _CANNOT_FIT, _SEEMS_TOO_LATE = 1.5, -4.0, -2.5


class AgeClue(NamedTuple):
    weight: float
    """In log-odds."""
    detail: str


class StatedAges(NamedTuple):
    ages: list[int]
    written: int | None
    """The document's year, if a field gives it."""
    latest: int
    """The last year that the text names, of those that have begun."""

    @classmethod
    def of(cls, document: Document, bearer: Bearer) -> StatedAges:
        text = document.content
        found = (
            _AFTER.match(text, end) or _BEFORE.search(text, max(start - _REACH, 0), start)
            for start, end in bearer.spans[:_MOST_MENTIONS]
        )
        if not (ages := [int(next(filter(None, age.groups()))) for age in found if age]):
            return cls([], None, 0)
        years = (int(named[-4:]) for named in DATE.findall(text))
        latest = max((year for year in years if year <= date.today().year), default=0)
        return cls(ages, evidence_of(document).year, latest)

    def clue(self, born: int | None) -> AgeClue | None:
        """Of several ages, the one that fits best."""
        if not (born and self.ages):
            return None
        clues = [self._clue(born, age) for age in self.ages]
        return max(clues, key=lambda clue: clue.weight if clue else 0)

    def _clue(self, born: int, age: int) -> AgeClue | None:
        then = born + age
        if self.written:
            weight = _FITS if 0 <= self.written - then <= 1 else _CANNOT_FIT * (abs(self.written - then) > _SLACK)
            return AgeClue(weight, f"{age} in {self.written}, and the subject was born in {born}") if weight else None
        if then > date.today().year + _SLACK:
            return AgeClue(_CANNOT_FIT, f"{age}, which the subject will not be until {then}")
        if then < self.latest - _SLACK:
            return AgeClue(_SEEMS_TOO_LATE, f"{age}, which the subject was in {then}, but it speaks of {self.latest}")
        return None
