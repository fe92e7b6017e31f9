"""Purity, extended B-cubed and accuracy, by the rules of the official WePS-2 scorer.

Documents that the gold does not judge are ignored. Judged documents that a clustering leaves out form one
extra cluster. A document may be in several clusters, on either side.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...graph.errors import InputError
from ...graph.support.arrays import Floats, Ints, offsets_of
from ...graph.support.compiled import kernel

Memberships = Mapping[str, Collection[Hashable]]
"""For each document's id, the clusters that it is in."""

_Lists = tuple[Ints, Ints]
"""Ragged lists of numbers: where each starts, and their items."""


class Scores(NamedTuple):
    """`_f` weighs both sides equally (α = 0.5); `_f02` favours recall (α = 0.2)."""

    b3_f: float
    b3_precision: float
    b3_recall: float
    b3_f02: float
    purity_f: float
    purity: float
    inverse_purity: float
    purity_f02: float
    accuracy: float
    """The share of documents that have their cluster's majority label."""


def score(gold: Memberships, system: Memberships) -> Scores:
    return Scorer(gold, list(gold)).overlapping(system)


def mean_scores(scores: Iterable[Scores]) -> Scores:
    """Every measure is averaged by itself, F too."""
    return Scores(*np.mean(list(scores), axis=0).tolist())


def check_measure(measure: str) -> None:
    if measure not in Scores._fields:
        raise InputError(f"Unknown measure {measure!r}. Choose from {', '.join(Scores._fields)}.")


def f_measure(precision: float, recall: float, alpha: float = 0.5) -> float:
    return 1 / (alpha / precision + (1 - alpha) / recall)


class Scorer:
    """Scores many clusterings of the documents `ids` against one gold."""

    def __init__(self, gold: Memberships, ids: Sequence[str]) -> None:
        self._judged = [document for document, entities in gold.items() if len(entities)]
        if not self._judged:
            raise InputError("There is nothing to score: no document has a gold entity.")
        places = {document: at for at, document in enumerate(ids)}
        self._places = np.array([places.get(document, -1) for document in self._judged])
        self._kinds, self._entities = _distinct(gold[document] for document in self._judged)

    def __call__(self, labels: Ints) -> Scores:
        """`labels` has one cluster number for each of `ids`."""
        judged = np.append(labels, np.max(labels, initial=0) + 1)[self._places]
        found, kinds = np.unique(judged, return_inverse=True)
        return self._score(kinds, (np.arange(len(found) + 1), np.arange(len(found))))

    def overlapping(self, system: Memberships) -> Scores:
        left_out = [object()]
        return self._score(*_distinct(system.get(document) or left_out for document in self._judged))

    def _score(self, kinds: Ints, clusters: _Lists) -> Scores:
        # Documents that agree on both sides are scored once, as a cell.
        width = len(clusters[0])
        cells, sizes = np.unique(self._kinds * width + kinds, return_counts=True)
        gold = _Side(cells // width, sizes, self._entities)
        system = _Side(cells % width, sizes, clusters)
        precision, recall = _agreement(gold.of_cell, system.of_cell, system.cells, sizes)
        b3 = [
            float(np.average(precision / system.company, weights=sizes)),
            float(np.average(recall / gold.company, weights=sizes)),
        ]
        purity, accuracy = _majorities(system.cells, gold.of_cell, sizes)
        inverse, _ = _majorities(gold.cells, system.of_cell, sizes)
        return Scores(
            f_measure(b3[0], b3[1]),
            b3[0],
            b3[1],
            f_measure(b3[0], b3[1], 0.2),
            f_measure(purity, inverse),
            purity,
            inverse,
            f_measure(purity, inverse, 0.2),
            accuracy,
        )


class _Side:
    """One clustering, seen from the cells. A kind is a distinct set of clusters."""

    def __init__(self, kinds: Ints, sizes: Ints, clusters_of_kind: _Lists) -> None:
        starts, items = clusters_of_kind
        membership = csr_array((np.ones(len(items), bool), items, starts))
        self.of_cell = _lists(membership[kinds])
        self.cells = _lists(membership[kinds].T.tocsr())
        self.company = ((membership @ membership.T) @ np.bincount(kinds, sizes))[kinds]
        """How many documents share a cluster with each of a cell's."""


def _lists(matrix: csr_array) -> _Lists:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)


def _distinct(memberships: Iterable[Collection[Hashable]]) -> tuple[Ints, _Lists]:
    numbers: dict[Hashable, int] = {}
    kinds: dict[tuple[int, ...], int] = {}
    of_document = []
    for clusters in memberships:
        kind = sorted({numbers.setdefault(cluster, len(numbers)) for cluster in sorted(clusters, key=str)})
        of_document.append(kinds.setdefault(tuple(kind), len(kinds)))
    items = np.array([number for kind in kinds for number in kind], np.int64)
    return np.array(of_document, np.int64), (offsets_of([len(kind) for kind in kinds]), items)


@kernel
def _agreement(entities: _Lists, clusters: _Lists, members: _Lists, sizes: Ints) -> tuple[Floats, Floats]:
    """Each cell's multiplicity precision and recall (Amigó et al. 2009), summed over all documents."""
    precision, recall = np.zeros(len(sizes)), np.zeros(len(sizes))
    shared_clusters = np.zeros(len(sizes), np.int64)
    met = np.empty(len(sizes), np.int64)
    for cell in range(len(sizes)):
        count = 0
        for cluster in clusters[1][clusters[0][cell] : clusters[0][cell + 1]]:
            for other in members[1][members[0][cluster] : members[0][cluster + 1]]:
                if not shared_clusters[other]:
                    met[count] = other
                    count += 1
                shared_clusters[other] += 1
        for other in met[:count]:
            shared_entities = 0
            for mine in range(entities[0][cell], entities[0][cell + 1]):
                for theirs in range(entities[0][other], entities[0][other + 1]):
                    shared_entities += entities[1][mine] == entities[1][theirs]
            if shared_entities:
                right = sizes[other] * min(shared_entities, shared_clusters[other])
                precision[cell] += right / shared_clusters[other]
                recall[cell] += right / shared_entities
            shared_clusters[other] = 0
    return precision, recall


@kernel
def _majorities(members: _Lists, labels: _Lists, sizes: Ints) -> tuple[float, float]:
    """Purity, and the share of documents that have the majority label of one of their clusters."""
    votes = np.zeros(labels[1].max() + 1, np.int64)
    right = np.zeros(len(sizes), np.int64)
    agreeing = 0
    for cluster in range(len(members[0]) - 1):
        cells = members[1][members[0][cluster] : members[0][cluster + 1]]
        majority = 0
        for cell in cells:
            for label in labels[1][labels[0][cell] : labels[0][cell + 1]]:
                votes[label] += sizes[cell]
                if votes[label] > votes[majority]:
                    majority = label
        agreeing += votes[majority]
        for cell in cells:
            for label in labels[1][labels[0][cell] : labels[0][cell + 1]]:
                votes[label] = 0
                if label == majority:
                    right[cell] = sizes[cell]
    return agreeing / sizes[members[1]].sum(), right.sum() / sizes.sum()
