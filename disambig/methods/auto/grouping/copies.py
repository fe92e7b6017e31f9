"""Judges each document once, in an order that depends on the documents alone, and hands the answer to its copies."""

from typing import Any

import numpy as np

from .....graph.support.arrays import Floats, Ints
from ...base import Grouping
from ..evidence.base import Clues


class Originals:
    """Copies that `labels` put in different entities count as different documents. A negative label is none."""

    def __init__(self, clues: Clues[Any], labels: Ints | None = None) -> None:
        keys = [reading.key for reading in clues.readings]
        given = [-1] * len(keys) if labels is None else labels.tolist()
        placed = {key: label for key, label in reversed(list(zip(keys, given, strict=True))) if label >= 0}
        marks = [(key, label if label >= 0 else placed.get(key, -1)) for key, label in zip(keys, given, strict=True)]
        firsts = {mark: at for at, mark in reversed(list(enumerate(marks)))}
        ranks = {mark: rank for rank, mark in enumerate(sorted(firsts))}
        self.firsts = np.array([firsts[mark] for mark in ranks], np.int64)
        self.places = np.array([ranks[mark] for mark in marks], np.int64)
        """Of each document's original."""
        self.labels = np.array([label for _, label in ranks], np.int64)
        self.clues = clues.part(self.firsts)

    def spread(self, grouping: Grouping) -> Grouping:
        """From an answer about the originals to one about every document."""
        places, flags = self.places, grouping.flags
        return Grouping(
            grouping.labels[places],
            None if grouping.confidence is None else grouping.confidence[places],
            None if grouping.similarity is None else grouping.similarity[np.ix_(places, places)],
            None if grouping.merges is None else self._dendrogram(grouping.merges),
            grouping.threshold,
            {at: list(flags[place]) for at, place in enumerate(places.tolist()) if place in flags},
        )

    def _dendrogram(self, merges: Floats) -> Floats:
        size, tops, rows = len(self.places), self.firsts.copy(), []
        for copy in np.setdiff1d(np.arange(size), self.firsts):
            rows.append((tops[self.places[copy]], copy, 1.0))
            tops[self.places[copy]] = size + len(rows) - 1
        nodes = np.concatenate([tops, size + len(rows) + np.arange(len(merges))])
        joins = np.array(rows).reshape(-1, 3)
        return np.vstack([joins, np.column_stack([nodes[merges[:, :2].astype(int)], merges[:, 2]])])
