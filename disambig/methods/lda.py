"""Kozareva & Ravi's method: the topics of Latent Dirichlet Allocation are the name's senses."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import csr_array

from ...graph.arrays import Floats, Hashes, Ints
from ...graph.errors import InputError, LimitError
from ..language import language_of
from ..pile import Pile
from ..settings import Settings
from ..terms import content_words, count_terms, spellings
from .base import Grouping, Method
from .lda_chains import Sampling, corpus_of, document_topics, fit, topic_words
from .lda_gibbs import Corpus
from .lda_senses import Senses, nearest_words, topic_groups

MOST_SENSES = 2000

_MANY_SENSES = 10
"""From here on, the paper's setting for web search applies."""
_TRIAL_TOPICS = 100
_TRIAL_WORDS = 300
_TOP_WORDS = 10
_EVIDENCE = ["topics of the words"]


class Lda(Method):
    name = "lda"
    options: ClassVar[Mapping[str, Any]] = {
        "alpha": None,
        "eta": None,
        "sweeps": None,
        "chains": None,
        "anneal": None,
        "min_documents": 2,
        "one_sense": False,
    }

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        language = language_of(pile, settings)
        sampling = self._sampling(settings, min(settings.k or _TRIAL_TOPICS, len(pile)))
        corpus, hashes = self._corpus(pile, settings, language)
        topics = fit(corpus, sampling)
        counts = document_topics(corpus, topics, sampling.k).toarray()
        if settings.k is None:
            senses = Senses.of(pile, language, settings.threshold)
            grouping = _by_bonds(senses, senses.merged(topic_groups(counts)))
            words = _sense_words(corpus, grouping.labels)
        else:
            likeliest, confidence = _likeliest(counts, sampling)
            used, labels = np.unique(likeliest, return_inverse=True)
            grouping = Grouping(labels, confidence, evidence=_EVIDENCE)
            words = topic_words(corpus, topics, sampling.k)[used]
        grouping.top_words = _top_words(pile, words, hashes)
        return grouping

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        """Each earlier entity is a sense. As for every method, none is opened where `k` was given."""
        language = language_of(pile, settings)
        corpus, hashes = self._corpus(pile, settings, language)
        if settings.k is None:
            senses = Senses.of(pile, language, settings.threshold)
            bonds = senses.bonds(earlier)[len(earlier) :]
            labels = np.concatenate([earlier, bonds.argmax(axis=1)])
            strangers = len(earlier) + np.flatnonzero(bonds.max(axis=1) < senses.threshold)
            if len(strangers):
                sampling = self._sampling(settings, min(_TRIAL_TOPICS, len(pile)))
                counts = document_topics(corpus, fit(corpus, sampling), sampling.k)[strangers].toarray()
                labels[strangers] = earlier.max() + 1 + senses.merged(topic_groups(counts), strangers)
            grouping = _by_bonds(senses, labels)
        else:
            sampling = self._sampling(settings, int(earlier.max()) + 1)
            counts = document_topics(corpus, fit(corpus, sampling, earlier), sampling.k).toarray()
            labels, confidence = _likeliest(counts, sampling)
            labels[: len(earlier)] = earlier
            grouping = Grouping(labels, confidence, evidence=_EVIDENCE)
        grouping.top_words = _top_words(pile, _sense_words(corpus, grouping.labels), hashes)
        return grouping

    def _corpus(self, pile: Pile, settings: Settings, language: str) -> tuple[Corpus, Hashes]:
        if settings.k is None:
            # Each word counts once, or a long page's repeats would earn it topics of its own.
            words = [np.unique(nearest) for nearest in nearest_words(pile, language, _TRIAL_WORDS)]
        else:
            words = content_words(pile, language)
        terms = count_terms(words).shared(self._whole(settings, "min_documents") or 1)
        return corpus_of(terms.counts), terms.hashes

    def _sampling(self, settings: Settings, k: int) -> Sampling:
        if k > MOST_SENSES:
            raise LimitError(f"lda takes at most {MOST_SENSES:,} senses, not {k:,}.")
        if settings.k is None:
            alpha, eta, sweeps, anneal = 0.05 * k, 0.05, 100, False
        elif settings.k < _MANY_SENSES:
            alpha, eta, sweeps, anneal = 0.1, 0.01, 400, True
        else:
            alpha, eta, sweeps, anneal = 50.0, 0.01, 400, False
        one_sense = self._flag(settings, "one_sense", False)
        return Sampling(
            k,
            self._positive(settings, "alpha") or alpha,
            self._positive(settings, "eta") or eta,
            self._whole(settings, "sweeps") or (sweeps // 4 if one_sense else sweeps),
            self._whole(settings, "chains") or (2 if settings.k is None else None),
            self._flag(settings, "anneal", anneal),
            one_sense,
            settings.seed,
        )

    def _positive(self, settings: Settings, key: str) -> float | None:
        value = self.option(settings, key)
        if value is not None and not (type(value) in (int, float) and 1e-6 <= value <= 1e6):
            raise InputError(f"The option {key} must be a number from 0.000001 to 1,000,000, not {value!r}.")
        return None if value is None else float(value)

    def _whole(self, settings: Settings, key: str) -> int | None:
        value = self.option(settings, key)
        most = 1000 if key == "chains" else 1_000_000
        if value is not None and not (type(value) is int and 1 <= value <= most):
            raise InputError(f"The option {key} must be a whole number from 1 to {most:,}, not {value!r}.")
        return None if value is None else int(value)

    def _flag(self, settings: Settings, key: str, default: bool) -> bool:
        value = self.option(settings, key)
        if value not in (None, True, False):
            raise InputError(f"The option {key} must be true or false, not {value!r}.")
        return default if value is None else bool(value)


def _likeliest(counts: Floats, sampling: Sampling) -> tuple[Ints, Floats]:
    """Each document's most probable topic, and its probability. Without words, that is the largest topic."""
    lengths = counts.sum(axis=1)
    labels = np.where(lengths > 0, counts.argmax(axis=1), counts.sum(axis=0).argmax())
    return labels, (counts.max(axis=1) + sampling.alpha / sampling.k) / (lengths + sampling.alpha)


def _by_bonds(senses: Senses, labels: Ints) -> Grouping:
    bonds = senses.bonds(labels)
    cells = np.arange(len(labels)), labels
    own = np.maximum(bonds[cells], 1e-9)
    bonds[cells] = 0
    evidence = [*_EVIDENCE, "shared words"]
    return Grouping(labels, own / (own + bonds.max(axis=1)), threshold=senses.threshold, evidence=evidence)


def _sense_words(corpus: Corpus, labels: Ints) -> csr_array:
    return topic_words(corpus, np.repeat(labels, np.diff(corpus.starts)), int(labels.max()) + 1)


def _top_words(pile: Pile, counts: csr_array, hashes: Hashes) -> dict[int, list[str]]:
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
