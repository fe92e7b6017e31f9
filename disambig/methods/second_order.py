"""Pedersen et al.'s method: a context is the mean of its words' co-occurrence vectors, reduced by SVD.

So two contexts can be alike without sharing a word.
"""

import numpy as np
from scipy.sparse import csr_array

from ...graph.support.arrays import Floats, Hashes
from ...graph.support.hashing import among
from ..language.detection import language_of
from ..pile import Pile
from ..settings import Settings
from ..terms import content_words, count_terms, document_frequencies
from .base import SimilarityMethod

_VOCABULARY = 4000
_REACH = 5
_DIMENSIONS = 100
_POWER_STEPS = 2
_BATCH = 500


class SecondOrder(SimilarityMethod):
    name = "second-order"
    default_threshold = 0.5

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        words = content_words(pile, language_of(pile, settings))
        terms = count_terms(words).shared()
        if not len(terms.hashes):
            return np.zeros((len(pile), len(pile)), np.float32)
        kept = np.sort(np.argsort(-document_frequencies(terms.counts), kind="stable")[:_VOCABULARY])
        vectors = _reduced(_associations(_co_occurrences(words, terms.hashes[kept])), settings.seed)
        contexts = _unit(terms.counts[:, kept].sign() @ _unit(vectors))
        filled = contexts.any(axis=1)
        # All means of many words point much the same way: what tells them apart is the rest.
        contexts[filled] -= contexts.sum(axis=0) / (filled.sum() + 1)
        # The added coordinate turns a cosine c into (1 + c) / 2.
        lifted = _unit(np.column_stack([_unit(contexts), filled]))
        similarity: Floats = lifted @ lifted.T.copy()
        return np.clip(similarity, 0, 1, out=similarity)


def _co_occurrences(documents: list[Hashes], vocabulary: Hashes) -> csr_array:
    """How often two words stand within `_REACH` content words of each other, in either order."""
    shape = (len(vocabulary), len(vocabulary))
    counts = csr_array(shape, dtype=np.float32)
    gap = np.zeros(_REACH, np.uint64)
    for start in range(0, len(documents), _BATCH):
        words = np.concatenate([part for one in documents[start : start + _BATCH] for part in (one, gap)])
        known, numbers = among(words, vocabulary), np.searchsorted(vocabulary, words)
        for distance in range(1, _REACH + 1):
            places = np.flatnonzero(known[:-distance] & known[distance:])
            pairs = numbers[places], numbers[places + distance]
            counts += csr_array((np.ones(len(places), np.float32), pairs), shape=shape)
    return counts + counts.T


def _associations(counts: csr_array) -> csr_array:
    """Positive pointwise mutual information. A word is associated with itself, so that no row is empty."""
    totals = counts.sum(axis=1)
    cells = counts.tocoo()
    cells.data = np.maximum(np.log(cells.data * totals.sum() / totals[cells.row] / totals[cells.col]), 0)
    own = np.arange(len(totals))
    return cells.tocsr() + csr_array((np.ones(len(own), np.float32), (own, own)))


def _reduced(symmetric: csr_array, seed: int) -> Floats:
    """The rows, projected on the leading singular vectors as a randomised SVD finds them."""
    size = symmetric.shape[0]
    dimensions = min(size, max(size // 10, 10), _DIMENSIONS)
    basis = np.random.default_rng(seed % 2**64).standard_normal((size, dimensions), np.float32)
    for _ in range(_POWER_STEPS + 1):
        basis = np.linalg.qr(symmetric @ basis)[0]
    rows: Floats = symmetric @ basis
    return rows


def _unit(rows: Floats) -> Floats:
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return unit
