"""Han & Zhao's method: documents are alike as far as their Wikipedia concepts are related."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from ...graph.arrays import Floats
from ...graph.bulk_relatedness import Columns
from ...graph.cache import Cache
from ..alignment import Weighted, similarity
from ..concepts import MIN_WEIGHT
from ..pile import Pile
from ..settings import Settings
from .base import SimilarityMethod


def ws_similarity(pile: Pile, min_weight: float = MIN_WEIGHT) -> Floats:
    return vector_similarity(pile.required_network.cache, [v.pruned(min_weight) for v in pile.concepts])


def vector_similarity(cache: Cache, vectors: Sequence[Weighted]) -> Floats:
    return similarity(vectors, lambda concepts: Columns(cache, concepts).relatedness)


class WikipediaSemantics(SimilarityMethod):
    name = "ws"
    needs_network = True
    options: ClassVar[Mapping[str, Any]] = {"prune": MIN_WEIGHT}
    default_threshold = 0.6

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        return ws_similarity(pile, self.option(settings, "prune"))


class SameWeight(SimilarityMethod):
    """Without weighting or pruning."""

    name = "ws-same-weight"
    needs_network = True
    default_threshold = 0.5

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        vectors = [vector._replace(weights=np.ones_like(vector.weights)) for vector in pile.concepts]
        return vector_similarity(pile.required_network.cache, vectors)
