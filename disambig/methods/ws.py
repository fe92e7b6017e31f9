"""Han & Zhao's method: documents are alike as far as their Wikipedia concepts are related."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from ...graph.network.bulk_relatedness import ConceptColumns
from ...graph.network.cache import Cache
from ...graph.support.arrays import Floats
from ..concepts.alignment import Weighted, similarity
from ..concepts.recognition import HUB_SHARE, MIN_KEYPHRASENESS, MIN_WEIGHT, ConceptVector, Spots, recognise, weigh
from ..pile import Pile
from ..settings import Settings
from .base import SimilarityMethod

_CHANCE_ARTICLES = 48


def vector_similarity(cache: Cache, vectors: Sequence[Weighted]) -> Floats:
    return similarity(vectors, lambda concepts: ConceptColumns(cache, concepts).relatedness)


class WikipediaSemantics(SimilarityMethod):
    name = "ws"
    needs_network = True
    options: ClassVar[Mapping[str, Any]] = {
        "keyphraseness": MIN_KEYPHRASENESS,
        "prune": MIN_WEIGHT,
        "hubs": HUB_SHARE,
        "repeats": True,
    }
    above_chance: ClassVar[float] = 0.23
    """How far the default threshold lies above the similarity of unrelated texts."""

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        cache = pile.required_network.cache
        return vector_similarity(cache, self._prepared(cache, settings, self._recognised(pile, settings)))

    def threshold(self, pile: Pile, settings: Settings, similarity: Floats) -> float:
        """SIM between strangers grows with the length of the texts and moves with the wiki, so it is measured."""
        cache = pile.required_network.cache
        sizes = [len(vector.rows) for vector in self._recognised(pile, settings) if len(vector.rows)]
        strangers = self._prepared(cache, settings, _random_articles(cache, int(np.median(sizes or [1]))))
        pairs = vector_similarity(cache, strangers)[np.triu_indices(len(strangers), 1)]
        return min((float(pairs.mean()) if len(pairs) else 0) + self.above_chance, 1)

    def _recognised(self, pile: Pile, settings: Settings) -> list[ConceptVector]:
        least = self.option(settings, "keyphraseness")
        if least == MIN_KEYPHRASENESS:
            return pile.concepts
        return recognise(pile.required_network, pile.tokens, pile.mentions, least)

    def _prepared(self, cache: Cache, settings: Settings, vectors: list[ConceptVector]) -> list[ConceptVector]:
        limits = (self.option(settings, "prune"), self.option(settings, "hubs"))
        pruned = [vector.pruned(cache, *limits) for vector in vectors]
        return [vector.by_mentions() for vector in pruned] if self.option(settings, "repeats") else pruned


class SameWeight(WikipediaSemantics):
    """Without weighting or pruning."""

    name = "ws-same-weight"
    options: ClassVar[Mapping[str, Any]] = {"keyphraseness": MIN_KEYPHRASENESS}

    def _prepared(self, cache: Cache, settings: Settings, vectors: list[ConceptVector]) -> list[ConceptVector]:
        return [vector._replace(weights=np.ones_like(vector.weights)) for vector in vectors]


def _random_articles(cache: Cache, size: int) -> list[ConceptVector]:
    """Up to `size` of the links of some articles, as if they were the concepts of documents."""
    links = np.linspace(0, len(cache.outlinks), _CHANCE_ARTICLES + 2)[1:-1].astype(np.int64)
    articles = np.unique(np.searchsorted(cache.outlink_offsets, links[links < len(cache.outlinks)], "right") - 1)
    random = np.random.default_rng(0)
    concepts = [random.permutation(cache.outlinks_of(article))[:size] for article in articles]
    return weigh(cache, [Spots(rows, rows, rows) for rows in concepts], concepts)
