"""Runs several Gibbs chains side by side, and keeps the likeliest."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from ....graph.support.arrays import Floats, Ints, offsets_of
from ....graph.support.progress import task
from ....graph.support.threads import thread_count
from .gibbs import Corpus, sample_documents, sample_words
from .halves import sample_in_halves

_DRAWS_A_ROUND = 30_000_000
"""Between rounds a run can report progress, or be stopped."""
_DRAWS_IN_ALL = 100_000_000
_MOST_CHAINS = 16
_LEAST_TO_HALVE = 30_000


@dataclass(frozen=True)
class Sampling:
    k: int
    alpha: float
    """Summed over the topics, as in MALLET."""
    eta: float
    sweeps: int
    chains: int | None
    """By default from 2 to 16, fewer for more text."""
    anneal: bool
    """Start from flat priors, under which a chain can leave a poor split, and tighten them."""
    one_sense: bool
    seed: int

    def schedule(self, final: float) -> Floats:
        cooling = self.sweeps * 3 // 4 if self.anneal else 0
        return np.append(np.geomspace(max(final, 1), final, cooling), np.full(self.sweeps - cooling, final))


def corpus_of(counts: csr_array) -> Corpus:
    counts = counts.sorted_indices()
    repeats = counts.data.astype(np.int64)
    words = np.repeat(counts.indices.astype(np.int32), repeats)
    return Corpus(words, offsets_of(repeats)[counts.indptr], counts.shape[1])


def fit(corpus: Corpus, sampling: Sampling, earlier: Ints | None = None) -> Ints:
    """Each word's topic. All words of the first documents stay in the topics `earlier`, one a document."""
    if not len(corpus.words):
        return np.empty(0, np.int32)
    earlier = np.empty(0, np.int32) if earlier is None else earlier
    draws = max(len(corpus.words) - int(corpus.starts[len(earlier)]), 1)
    count = sampling.chains or min(max(_DRAWS_IN_ALL // (len(corpus.words) * sampling.sweeps), 2), _MOST_CHAINS)
    seeds = np.random.SeedSequence(sampling.seed % 2**64).spawn(count)
    chains = [_Chain(corpus, sampling, earlier, seed) for seed in seeds]
    step = max(_DRAWS_A_ROUND // draws, 20)
    with ThreadPoolExecutor(thread_count()) as pool, task("Sampling topics", count * sampling.sweeps) as advance:
        for start in range(0, sampling.sweeps, step):
            for done in pool.map(_Chain.run, chains, [slice(start, start + step)] * count):
                advance(done)
        fits = list(pool.map(lambda chain: log_likelihood(corpus, chain.topics, sampling), chains))
    return chains[int(np.argmax(fits))].topics


def document_topics(corpus: Corpus, topics: Ints, k: int) -> csr_array:
    """How many of each document's words each topic has."""
    ones = np.ones(len(topics), np.float32)
    counts = csr_array((ones, topics, corpus.starts), shape=(len(corpus.starts) - 1, k), copy=True)
    counts.sum_duplicates()
    return counts


def topic_words(corpus: Corpus, topics: Ints, k: int) -> csr_array:
    return csr_array((np.ones(len(topics), np.float32), (topics, corpus.words)), shape=(k, corpus.vocabulary))


def log_likelihood(corpus: Corpus, topics: Ints, sampling: Sampling) -> float:
    """ln P(words, topics), with all proportions integrated out."""
    k = sampling.k
    choices = document_topics(corpus, topics, k)
    if sampling.one_sense:
        choices = csr_array(np.bincount(choices.indices)[np.newaxis])
    of_words = _evidence(topic_words(corpus, topics, k), sampling.eta, sampling.eta * corpus.vocabulary)
    return of_words + _evidence(choices, sampling.alpha / k, sampling.alpha)


def _evidence(counts: csr_array, prior: float, summed_prior: float) -> float:
    """Of rows that are each drawn from a multinomial with a symmetric Dirichlet prior."""
    cells = gammaln(counts.data.astype(float) + prior) - gammaln(prior)
    rows = gammaln(counts.sum(axis=1, dtype=float) + summed_prior) - gammaln(summed_prior)
    return float(cells.sum() - rows.sum())


class _Chain:
    def __init__(self, corpus: Corpus, sampling: Sampling, earlier: Ints, seed: np.random.SeedSequence) -> None:
        self._corpus, self._sampling, self._first = corpus, sampling, len(earlier)
        generator = np.random.default_rng(seed)
        lengths = np.diff(corpus.starts)
        if sampling.one_sense:
            self.topics = np.repeat(generator.integers(sampling.k, size=len(lengths), dtype=np.int32), lengths)
        else:
            self.topics = generator.integers(sampling.k, size=len(corpus.words), dtype=np.int32)
        self.topics[: corpus.starts[self._first]] = np.repeat(earlier, lengths[: self._first])
        # Several chains keep the cores busy by themselves.
        halved = sampling.chains == 1 and len(corpus.words) >= _LEAST_TO_HALVE
        self._sample = sample_documents if sampling.one_sense else sample_in_halves if halved else sample_words
        self._random = generator.integers(2**64, size=2, dtype=np.uint64)

    def run(self, sweeps: slice) -> int:
        sampling = self._sampling
        alphas = sampling.schedule(sampling.alpha / sampling.k)[sweeps]
        etas = sampling.schedule(sampling.eta)[sweeps]
        self._sample(self._corpus, self.topics, sampling.k, alphas, etas, self._first, self._random)
        return len(etas)
