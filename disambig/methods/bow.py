"""The bag-of-words baseline: the cosine of TF-IDF vectors over words and named entities."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...graph.support.arrays import Floats, Hashes
from ..language.detection import language_of
from ..pile import Pile
from ..settings import Settings
from ..terms import content_words, cosines, count_terms, named_entities, spellings, tf_idf
from .base import SimilarityMethod

_SHOWN = 10


class BagOfWords(SimilarityMethod):
    name = "bow"
    default_threshold = 0.018

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        return cosines(_vectors(pile, settings)[0])

    def weigh_pair(self, pile: Pile, settings: Settings, a: int, b: int) -> dict[str, Any]:
        vectors, hashes = _vectors(pile, settings)
        shared = vectors[[a]] * vectors[[b]]
        order = np.argsort(-shared.data, kind="stable")
        terms, weights = hashes[shared.indices[order]], shared.data[order]
        spelt = spellings(Pile(pile.name, [pile.documents[a]]), terms)
        is_word = np.array([term in spelt for term in terms.tolist()], bool)
        words = ", ".join(spelt[term] for term in terms[is_word][:_SHOWN].tolist())
        evidence = [
            {"kind": "shared words", "weight": float(weights[is_word].sum()), "detail": words},
            {"kind": "shared names", "weight": float(weights[~is_word].sum()), "detail": f"{sum(~is_word)} in both"},
        ]
        return {"similarity": float(weights.sum()), "evidence": [item for item in evidence if item["weight"]]}


def _vectors(pile: Pile, settings: Settings) -> tuple[csr_array, Hashes]:
    language = language_of(pile, settings)
    parts = zip(content_words(pile, language), named_entities(pile, language), strict=True)
    terms = count_terms([np.concatenate(both) for both in parts])
    return tf_idf(terms.counts), terms.hashes
