"""Reads the answer off a chain: each document's sense, and each sense's words."""

import numpy as np
from scipy.sparse import csr_array

from ....graph.support.arrays import Floats, Hashes, Ints
from ...pile import Pile
from ...terms import spellings
from ..leave_one_out import reviewed
from .chains import Sampling, document_topics
from .gibbs import Corpus

_TOP_WORDS = 10
_SMOOTHING = 0.3
_REVIEWS = 5
_LEAST_MEMBERS = 20
"""A smaller sense has too few other documents to judge one of its own by."""


def likeliest(corpus: Corpus, topics: Ints, sampling: Sampling, review: bool, settled: int = 0) -> tuple[Ints, Floats]:
    """Each document's most probable topic, and its probability. Without words, that is the largest topic.

    The first `settled` documents are not reviewed.
    """
    counts = document_topics(corpus, topics, sampling.k).toarray()
    lengths = counts.sum(axis=1, keepdims=True)
    shares = (counts + sampling.alpha / sampling.k) / (lengths + sampling.alpha)
    has_words = lengths[:, 0] > 0
    if review and np.bincount(shares[has_words].argmax(axis=1), minlength=sampling.k).min() >= _LEAST_MEMBERS:
        shares = _reviewed(corpus, np.eye(sampling.k, dtype=np.float32)[shares.argmax(axis=1)], settled)
    return np.where(has_words, shares.argmax(axis=1), counts.sum(axis=0).argmax()), shares.max(axis=1)


def _reviewed(corpus: Corpus, shares: Floats, settled: int) -> Floats:
    """Weighs each document against the senses as the other documents describe them.

    One sample with a sparse prior puts a doubtful document wholly on one side, and its own words keep it there.
    """
    uses = document_topics(corpus, corpus.words, corpus.vocabulary).sign()
    documents, words = uses.nonzero()
    lengths = uses.sum(axis=1)

    def verdict(shares: Floats) -> Floats:
        scores = np.empty(shares.shape)
        for sense, members in enumerate(shares.T):
            counts = members @ uses
            totals = counts.sum() - members * lengths + _SMOOTHING * corpus.vocabulary
            logs = np.log(np.maximum(counts[words] - members[documents], 0) + _SMOOTHING)
            scores[:, sense] = np.bincount(documents, logs, len(shares)) - lengths * np.log(totals)
        return scores

    return reviewed(shares, verdict, _REVIEWS, settled)


def top_words(pile: Pile, counts: csr_array, hashes: Hashes) -> dict[int, list[str]]:
    """A sense's words, by their count there times the share of their uses that it has."""
    totals = counts.sum(axis=0)
    tops = []
    for start, end in zip(counts.indptr[:-1], counts.indptr[1:], strict=True):
        words = counts.indices[start:end]
        order = np.argsort(-(counts.data[start:end] ** 2) / totals[words], kind="stable")
        tops.append(hashes[words[order[: 3 * _TOP_WORDS]]])
    spelt = spellings(pile, np.concatenate(tops))
    return {
        label: [spelt[word] for word in top.tolist() if not spelt[word].isdigit()][:_TOP_WORDS]
        for label, top in enumerate(tops)
    }
