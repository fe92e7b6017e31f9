"""The interface of a method. Subclass `SimilarityMethod` for a new similarity, else `Method`."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from ...graph.errors import InputError
from ...graph.support.arrays import Floats, Ints
from ..pile import Pile
from ..settings import Settings
from .linkage import affinities, cut, join_or_open, merge_tree

_BLOCK = 1024


@dataclass
class Grouping:
    """A method's answer, in the order of the pile's documents."""

    labels: Ints
    confidence: Floats | None = None
    """For each document, from 0 to 1."""
    similarity: Floats | None = None
    merges: Floats | None = None
    """The dendrogram, as `merge_tree` gives it."""
    threshold: float | None = None
    flags: dict[int, list[str]] = field(default_factory=dict)
    """By a document's position; see `Observation.flags`."""
    top_words: dict[int, list[str]] = field(default_factory=dict)
    """By label, where the method has its own description of a group."""
    evidence: list[str] = field(default_factory=list)
    """The kinds of evidence that were used, in words."""
    model: str | None = None
    """Which trained model judged."""
    state: dict[str, Any] = field(default_factory=dict)
    """JSON that is saved with the run and handed to `assign`."""


class Method(ABC):
    name: ClassVar[str]
    needs_network: ClassVar[bool] = False
    rates_are_probabilities: ClassVar[bool] = False
    options: ClassVar[Mapping[str, Any]] = {}
    """The keys that `Settings.options` may have, with their defaults."""

    def option(self, settings: Settings, key: str) -> Any:
        return settings.options.get(key, self.options[key])

    def check_options(self, settings: Settings) -> None:
        for key, value in settings.options.items():
            if key not in self.options:
                known = ", ".join(self.options) or "none"
                raise InputError(f"The method {self.name} has no option {key!r}. Its options: {known}.")
            default = self.options[key]
            expected = (int, float) if isinstance(default, float) else type(default)
            if default is not None and not isinstance(value, expected):
                raise InputError(f"The option {key} takes a value like {json.dumps(default)}, not {value!r}.")

    @abstractmethod
    def cluster(self, pile: Pile, settings: Settings) -> Grouping: ...

    @abstractmethod
    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        """Labels a pile whose first documents keep the labels `earlier`. Larger labels are new entities."""

    def rate(self, pile: Pile, settings: Settings) -> Floats | None:
        """How alike each pair is, from 0 to 1, where the method rates pairs."""
        return None

    def confidence(self, pile: Pile, settings: Settings, labels: Ints, ratings: Floats | None = None) -> Floats | None:
        """Each document's, under a grouping that a user has corrected. `ratings` spare it a call of `rate`."""
        return None

    def weigh_pair(self, pile: Pile, settings: Settings, a: int, b: int) -> dict[str, Any]:
        """For `explain`: a `similarity`, and `evidence` as a list of {kind, weight, detail}, where known.

        A positive weight speaks for one entity, a negative one against.
        """
        return {}


class SimilarityMethod(Method):
    """Agglomerative clustering on whatever `similarity` returns."""

    default_threshold: ClassVar[float] = 0.5

    @abstractmethod
    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        """A symmetric matrix in [0, 1], one row per document. Its diagonal is ignored."""

    def threshold(self, pile: Pile, settings: Settings, similarity: Floats) -> float:
        """Where merging stops unless the user says."""
        return self.default_threshold

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        similarity = self.similarity(pile, settings)
        merges = merge_tree(similarity, settings.linkage)
        threshold = self._stop(pile, settings, similarity)
        labels = cut(merges, len(pile), threshold=threshold, k=settings.k)
        if settings.k is not None and settings.k < len(pile):
            threshold = float(merges[len(pile) - settings.k - 1, 2])
        return Grouping(labels, margins(similarity, labels, threshold), similarity, merges, threshold)

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        similarity = self.similarity(pile, settings)
        threshold = self._stop(pile, settings, similarity)
        known = len(earlier)
        closeness = affinities(similarity[known:, :known], earlier, settings.linkage)

        def regroup(strangers: Ints) -> Ints:
            merges = merge_tree(similarity[np.ix_(strangers, strangers)], settings.linkage)
            return cut(merges, len(strangers), threshold=threshold)

        labels = join_or_open(earlier, closeness, threshold if settings.k is None else None, regroup)
        return Grouping(labels, margins(similarity, labels, threshold), similarity, threshold=threshold)

    def rate(self, pile: Pile, settings: Settings) -> Floats:
        return self.similarity(pile, settings)

    def confidence(self, pile: Pile, settings: Settings, labels: Ints, ratings: Floats | None = None) -> Floats:
        similarity = self.similarity(pile, settings) if ratings is None else ratings
        return margins(similarity, np.unique(labels, return_inverse=True)[1], self._stop(pile, settings, similarity))

    def weigh_pair(self, pile: Pile, settings: Settings, a: int, b: int) -> dict[str, Any]:
        return {"similarity": float(self.similarity(pile, settings)[a, b])}

    def _stop(self, pile: Pile, settings: Settings, similarity: Floats) -> float:
        return self.threshold(pile, settings, similarity) if settings.threshold is None else settings.threshold


def margins(similarity: Floats, labels: Ints, threshold: float) -> Floats:
    """A document's closeness to its own entity as a share of that plus its closeness to the next best.

    It ranks the doubtful documents, but is no probability. A lone document's own closeness is `threshold`.
    """
    sizes = np.bincount(labels)[labels]
    shares = np.empty(len(labels))
    for start in range(0, len(labels), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(labels)))
        closeness = affinities(similarity[rows], labels)
        cells = (rows - start, labels[rows])
        others = (closeness[cells] * sizes[rows] - similarity[rows, rows]) / np.maximum(sizes[rows] - 1, 1)
        own = np.maximum(np.where(sizes[rows] > 1, others, threshold), 1e-9)
        closeness[cells] = 0
        shares[rows] = own / (own + closeness.max(axis=1))
    return shares
