"""Chooses LDA's number of senses: there are too many topics at first, and those of one entity are merged.

Two groups' bond is the mean TF-IDF cosine between their documents, times the fourth root of the product of
their sizes. So two large groups need less in common per pair than two lone documents do.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from ....graph.support.arrays import Floats, Hashes, Ints
from ....graph.support.hashing import among
from ...pile import Pile
from ...terms import content_words, cosines, count_terms, ignored_words, tf_idf, unit_rows

MOST_GROUPS = 1000

_DOMINANT_SHARE = 0.4
_CLOSE_WORDS = 50
_SIZE_POWER = 0.25
_FULL_PILE = 100
_FULL_TEXT = 80
_SHORTEST_TEXT = 5
_THRESHOLD = 0.07


def nearest_words(pile: Pile, language: str, most: int) -> list[Hashes]:
    """Each document's content words that are nearest to the name, or its first if the name is absent."""
    ignored = ignored_words(pile.name, language)
    nearest = []
    for tokens, mentions in zip(pile.tokens, pile.mentions, strict=True):
        places = np.flatnonzero(~among(tokens.hashes, ignored))
        if len(mentions.firsts) and len(places) > most:
            firsts = np.sort(mentions.firsts)
            after = np.searchsorted(firsts, places)
            around = firsts.take([after - 1, after], mode="clip")
            places = places[np.argsort(np.abs(around - places).min(axis=0), kind="stable")]
        nearest.append(tokens.hashes[places[:most]])
    return nearest


def topic_groups(counts: Floats) -> Ints:
    """A document is in the topic that dominates it. One that has none stands alone, while there is room."""
    labels = counts.argmax(axis=1)
    shares = counts.max(axis=1) / np.maximum(counts.sum(axis=1), 1)
    alone = np.argsort(shares, kind="stable")[: min(np.count_nonzero(shares <= _DOMINANT_SHARE), MOST_GROUPS)]
    labels[alone] = counts.shape[1] + np.arange(len(alone))
    return np.unique(labels, return_inverse=True)[1]


@dataclass
class Senses:
    vectors: csr_array
    """Half of a cosine comes from the whole documents, and half from the words close to the name."""
    threshold: float

    @classmethod
    def of(cls, pile: Pile, language: str, threshold: float | None) -> Senses:
        views = content_words(pile, language), nearest_words(pile, language, _CLOSE_WORDS)
        vectors = unit_rows(hstack([tf_idf(count_terms(words).counts) for words in views], format="csr"))
        if threshold is None:
            # In a small pile, whatever two documents share has a low IDF. Short texts share little.
            length = max(float(np.median([len(words) for words in views[0]])), _SHORTEST_TEXT)
            threshold = _THRESHOLD * min(len(pile) / _FULL_PILE, 1) ** 0.5 * min(length / _FULL_TEXT, 1) ** 0.75
        return cls(vectors, threshold)

    def merged(self, groups: Ints, documents: slice | Ints = slice(None)) -> Ints:
        """Labels from 0 for `documents`, after merging their `groups` while any bond reaches the threshold."""
        sums = self._sums(groups, documents)
        lengths = np.sqrt(sums.power(2).sum(axis=1))
        totals = cosines(unit_rows(sums)) * np.outer(lengths, lengths)
        sizes = np.bincount(groups)
        owners = np.arange(len(sizes))
        scales = self._scales(sizes)
        np.fill_diagonal(totals, -np.inf)
        bonds = totals * np.outer(scales, scales)
        while bonds.flat[best := int(bonds.argmax())] >= self.threshold:
            kept, gone = divmod(best, len(sizes))
            owners[owners == gone] = kept
            sizes[kept] += sizes[gone]
            scales = self._scales(sizes)
            totals[kept] = totals[:, kept] = totals[kept] + totals[gone]
            totals[gone] = totals[:, gone] = bonds[gone] = bonds[:, gone] = -np.inf
            bonds[kept] = bonds[:, kept] = totals[kept] * scales * scales[kept]
        return np.unique(owners[groups], return_inverse=True)[1]

    def bonds(self, labels: Ints) -> Floats:
        """Of every document to each group of the first `len(labels)`, leaving the document itself out."""
        known = np.arange(len(labels))
        sizes = np.bincount(labels)
        totals = (self.vectors @ self._sums(labels, known).T).toarray()
        own = totals[known, labels] - self.vectors.power(2).sum(axis=1)[known]
        bonds: Floats = totals * self._scales(sizes).astype(np.float32)
        others = sizes[labels] - 1
        bonds[known, labels] = np.where(others, own * self._scales(np.maximum(others, 1)), self.threshold)
        return bonds

    def _sums(self, groups: Ints, documents: slice | Ints) -> csr_array:
        members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
        return members @ self.vectors[documents]

    def _scales(self, sizes: Ints) -> Floats:
        # Sizes count as in a pile of a hundred, or all groups of a large pile would merge.
        relative = np.maximum(sizes * min(_FULL_PILE / self.vectors.shape[0], 1), 1)
        scales: Floats = relative**_SIZE_POWER / sizes
        return scales
