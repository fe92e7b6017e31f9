"""Picks the documents of a large pile that are worth comparing in full."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .....graph.support.arrays import Bools, Ints
from ....terms import document_frequencies
from ..evidence.base import Clues
from ..evidence.features import Bag, term_vectors

_TERMS = 100
_NEAREST = 3


class Candidates:
    def __init__(self, clues: Clues[Any]) -> None:
        self._clues = clues

    def for_newcomers(self, new: Ints, placed: Ints, labels: Ints, room: int) -> Ints:
        """At most `room` of `placed`: each newcomer's nearest, and then a fair sample of their entities."""
        if len(placed) <= room:
            return placed
        similarity = (self._vectors[new] @ self._vectors[placed].T).toarray()
        chosen: Bools = np.zeros(len(placed), bool)
        for _ in range(_NEAREST):
            nearest = similarity.argmax(axis=1)
            similarity[np.arange(len(new)), nearest] = -1
            if chosen.any() and len(np.union1d(nearest, np.flatnonzero(chosen))) > room * 2 // 3:
                break
            chosen[nearest] = True
        related = np.isin(labels[placed], labels[placed[chosen]])
        return placed[np.sort(np.lexsort((~related, ~chosen))[:room])]

    @cached_property
    def _vectors(self) -> csr_array:
        bags = [reading.bags[self._clues.searched_view] for reading in self._clues.readings]
        heaviest = [np.sort(np.argsort(-bag.weights, kind="stable")[:_TERMS]) for bag in bags]
        vectors = term_vectors([Bag(b.terms[at], b.weights[at]) for b, at in zip(bags, heaviest, strict=True)])
        return vectors[:, np.flatnonzero(document_frequencies(vectors) > 1)]
