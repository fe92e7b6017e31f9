"""Kozareva & Ravi's method: the topics of Latent Dirichlet Allocation are the name's senses."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import csr_array

from ....graph.errors import InputError, LimitError
from ....graph.support.arrays import Hashes, Ints
from ...language.detection import language_of
from ...pile import Pile
from ...settings import Settings
from ...terms import content_words, count_terms
from ..base import Grouping, Method
from ..linkage import join_or_open
from .chains import Sampling, corpus_of, document_topics, fit, topic_words
from .gibbs import Corpus
from .readout import likeliest, top_words
from .senses import Senses, nearest_words, topic_groups

MOST_SENSES = 2000

_MANY_SENSES = 10
"""From here on, the paper's setting for web search applies."""
_TRIAL_TOPICS = 100
_TRIAL_WORDS = 300
_EVIDENCE = ["topics of the words"]


class Lda(Method):
    name = "lda"
    options: ClassVar[Mapping[str, Any]] = {
        "alpha": None,
        "eta": None,
        "sweeps": None,
        "chains": None,
        "anneal": None,
        "review": None,
        "min_documents": 2,
        "one_sense": False,
    }

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        language = language_of(pile, settings)
        sampling = self._sampling(settings, min(settings.k or _TRIAL_TOPICS, len(pile)))
        corpus, hashes = self._corpus(pile, settings, language)
        topics = fit(corpus, sampling)
        if settings.k is None:
            counts = document_topics(corpus, topics, sampling.k).toarray()
            senses = Senses.of(pile, language, settings.threshold)
            grouping = _by_bonds(senses, senses.merged(topic_groups(counts)))
            words = _sense_words(corpus, grouping.labels)
        else:
            chosen, confidence = likeliest(corpus, topics, sampling, self._reviews(settings))
            used, labels = np.unique(chosen, return_inverse=True)
            grouping = Grouping(labels, confidence, evidence=_EVIDENCE)
            words = topic_words(corpus, topics, sampling.k)[used]
        grouping.top_words = top_words(pile, words, hashes)
        return grouping

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        """Each earlier entity is a sense. As for every method, none is opened where `k` was given."""
        language = language_of(pile, settings)
        corpus, hashes = self._corpus(pile, settings, language)
        if settings.k is None:
            senses = Senses.of(pile, language, settings.threshold)

            def regroup(strangers: Ints) -> Ints:
                sampling = self._sampling(settings, min(_TRIAL_TOPICS, len(pile)))
                counts = document_topics(corpus, fit(corpus, sampling), sampling.k)[strangers].toarray()
                return senses.merged(topic_groups(counts), strangers)

            bonds = senses.bonds(earlier)[len(earlier) :]
            grouping = _by_bonds(senses, join_or_open(earlier, bonds, senses.threshold, regroup))
        else:
            sampling = self._sampling(settings, int(earlier.max()) + 1)
            topics = fit(corpus, sampling, earlier)
            labels, confidence = likeliest(corpus, topics, sampling, self._reviews(settings), len(earlier))
            labels[: len(earlier)] = earlier
            grouping = Grouping(labels, confidence, evidence=_EVIDENCE)
        grouping.top_words = top_words(pile, _sense_words(corpus, grouping.labels), hashes)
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

    def _reviews(self, settings: Settings) -> bool:
        return self._flag(settings, "review", settings.k is not None and settings.k < _MANY_SENSES)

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


def _by_bonds(senses: Senses, labels: Ints) -> Grouping:
    bonds = senses.bonds(labels)
    cells = np.arange(len(labels)), labels
    own = np.maximum(bonds[cells], 1e-9)
    bonds[cells] = 0
    evidence = [*_EVIDENCE, "shared words"]
    return Grouping(labels, own / (own + bonds.max(axis=1)), threshold=senses.threshold, evidence=evidence)


def _sense_words(corpus: Corpus, labels: Ints) -> csr_array:
    return topic_words(corpus, np.repeat(labels, np.diff(corpus.starts)), int(labels.max()) + 1)
