"""The default method, with what an archive adds to it: there, a full name nearly always means one person."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ...graph.support.arrays import Floats, Ints
from ..methods.auto.method import Auto
from ..methods.base import Grouping, Method
from ..methods.linkage import affinities
from ..pile import Pile
from ..settings import Settings
from .keys import is_of_authors, is_of_people
from .prior import BY_NAME
from .sorting import Sorting


class Archivist(Method):
    """Groups the pile of one surname, organisation or place."""

    name = Auto.name
    rates_are_probabilities = True
    options = Auto.options

    def __init__(self, sought: Collection[str] = ()) -> None:
        """The documents were collected for the `sought` piles' names, so those may well have many bearers."""
        self._judge, self._sought = Auto(), frozenset(sought)

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        return self._grouped(pile, settings, 0)

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        """Newcomers go where `cluster` would have put them. Of several entities there, they join the closest."""
        known = len(earlier)
        grouping = self._grouped(pile, settings, known)
        labels = np.concatenate([earlier, earlier.max() + 1 + grouping.labels[known:]])
        for group in np.unique(grouping.labels[known:]):
            items = np.flatnonzero(grouping.labels == group)
            old, new = items[items < known], items[items >= known]
            entities, compact = np.unique(earlier[old], return_inverse=True)
            if len(entities) == 1:
                labels[new] = entities[0]
            elif len(entities):
                ratings = self.rate(pile.subset(items), settings)[len(old) :, : len(old)]
                labels[new] = entities[affinities(ratings, compact).argmax(axis=1)]
        grouping.labels = np.unique(labels, return_inverse=True)[1]
        return grouping

    def rate(self, pile: Pile, settings: Settings) -> Floats:
        return self._judge.rate(pile, settings)

    def _grouped(self, pile: Pile, settings: Settings, known: int) -> Grouping:
        if needs_no_judge(pile):
            return Grouping(np.zeros(len(pile), np.int64), np.full(len(pile), BY_NAME if len(pile) > 1 else 1.0))
        trusts_names = not (is_of_authors(pile.name) or pile.name in self._sought)
        return Sorting(self._judge, pile, settings, trusts_names, known).grouping()


def needs_no_judge(pile: Pile) -> bool:
    """The texts about one place or organisation are about all sorts of things, which the judge would part."""
    return len(pile) == 1 or not is_of_people(pile.name)
