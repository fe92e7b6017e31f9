"""Compares records: by their co-authors, the author's own name and address, and what they are about."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from ......graph.support.arrays import Bools, Floats, Ints
from .....pile import Pile
from ....linkage import cut, merge_tree
from ...encoders.embedder import Embedder
from ..base import Clues
from ..features import Features
from .comparison import compare_records
from .duplicates import with_duplicates_joined
from .groups import add_groups, years_of
from .quoting import quote
from .reading import MEANING, OWN_FIELDS, SEARCHED, Record, read_records

_TITLE_TOKENS, _TITLE_CHARACTERS = 40, 400
_MOST_LANGUAGES = 3
_FIRM_GROUP = 0.6
_YOUNGEST_AUTHOR = 10
# No labelled set has life dates. In log-odds: about one namesake in fifty shares a given year.
_SAME_YEAR = 4


class RecordClues(Clues[Record]):
    kinds: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "co-authors": ("co-authors", "circle"),
        "written name": ("written name",),
        "affiliation": ("affiliation",),
        "e-mail": ("e-mail",),
        "venue": ("venue",),
        "years": ("years",),
        "keywords": ("keywords",),
        "words": ("title", "wording"),
        "meaning": (MEANING,),
        "your own fields": (OWN_FIELDS,),
    }
    listing = ("co-authors", "keywords", "words")
    searched_view = SEARCHED

    def compare(self, views: Collection[str] | None = None) -> Features:
        same, apart = self.settled()
        return compare_records(self.readings, same | (self._shared_years() > 0), apart)

    def add_company(self, features: Features, chances: Floats) -> None:
        add_groups(features, self.readings, cut(merge_tree(chances), len(self), threshold=_FIRM_GROUP), "group")

    def settled(self) -> tuple[Bools, Bools]:
        return self._settled

    def contradict(self, ours: Ints, theirs: Ints) -> Bools:
        """An ORCID outweighs a name, which may have changed. Nobody publishes as an infant."""
        years = np.where([bool(record.title) for record in self.readings], years_of(self.readings), 0)
        able = np.array([record.identity.born or 0 for record in self.readings]) + _YOUNGEST_AUTHOR
        years[years == 0] = np.inf
        # A record that is at odds with itself has a misprint, and rules out nobody.
        years[years < able] = np.inf
        too_early = (years[ours, None] < able[theirs]) | (years[theirs] < able[ours, None])
        orcids = self._orcids
        both = np.outer(orcids[ours] > 0, orcids[theirs] > 0)
        otherwise = super().contradict(ours, theirs) | too_early
        apart: Bools = np.where(both, orcids[ours, None] != orcids[theirs], otherwise)
        return apart

    def leaning(self) -> Floats:
        return _SAME_YEAR * self._shared_years()

    def views(self) -> set[str]:
        found = {view.partition("/")[0] for record in self.readings for view, terms in record.terms.items() if terms}
        found |= {"co-authors"} if "initialled" in found else set()
        return found | super().views() | {"years" for record in self.readings if record.said.year}

    def detail(self, kind: str, pile: Pile, a: int, b: int) -> str:
        return quote(kind, self.readings[a], self.readings[b])

    def decisive(self, a: int, b: int) -> tuple[str, str] | None:
        quotes = ((kind, quote(kind, self.readings[a], self.readings[b])) for kind in ("ORCID", "life dates"))
        return next((found for found in quotes if found[1]), None)

    @cached_property
    def _settled(self) -> tuple[Bools, Bools]:
        everyone, orcids = np.arange(len(self)), self._orcids
        same = np.eye(len(self), dtype=bool) | ((orcids[:, None] == orcids) & (orcids > 0))
        return same, self.contradict(everyone, everyone) & ~same

    @cached_property
    def _orcids(self) -> Ints:
        """Numbered from 1; 0 for none."""
        return np.unique(["", *(record.said.orcid or "" for record in self.readings)], return_inverse=True)[1][1:]

    def _shared_years(self) -> Floats:
        lives = np.array([(r.identity.born or np.nan, r.identity.died or np.nan) for r in self.readings], np.float32)
        shared: Floats = sum((years[:, None] == years for years in lives.T), np.zeros((len(self),) * 2, np.float32))
        return shared


def record_clues(
    pile: Pile, languages: Sequence[str], embedder: Embedder | None, own_fields: Collection[str] = ()
) -> RecordClues:
    commonest = [language for language, _ in Counter(sorted(languages)).most_common(_MOST_LANGUAGES)]
    records = with_duplicates_joined(read_records(pile, commonest or ["en"], own_fields))
    if embedder:
        headed = [record for record in records if record.text]
        headings = [(record.title or record.text)[:_TITLE_CHARACTERS] for record in headed]
        for record, vector in zip(headed, embedder.embed(headings, _TITLE_TOKENS), strict=True):
            record.vectors[MEANING] = vector
    return RecordClues(records)


def own_fields_in(inputs: Iterable[str]) -> list[str]:
    """The heading keys of the user's columns that a network reads."""
    return sorted({name.split("/")[1] for name in inputs if name.startswith(f"{OWN_FIELDS}/")})
