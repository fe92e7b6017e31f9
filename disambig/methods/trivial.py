"""The two baselines that read nothing."""

from typing import Any

import numpy as np

from ...graph.support.arrays import Ints
from ..pile import Pile
from ..settings import Settings
from .base import Grouping, Method


class OneInOne(Method):
    """Every document is an entity of its own."""

    name = "one-in-one"

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        return Grouping(np.arange(len(pile)))

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        return Grouping(np.concatenate([earlier, earlier.max() + 1 + np.arange(len(pile) - len(earlier))]))


class AllInOne(Method):
    """All documents are one entity."""

    name = "all-in-one"

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        return Grouping(np.zeros(len(pile), np.int64))

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        # A user's corrections may have split the one entity.
        largest = np.bincount(earlier).argmax()
        return Grouping(np.concatenate([earlier, np.full(len(pile) - len(earlier), largest)]))
