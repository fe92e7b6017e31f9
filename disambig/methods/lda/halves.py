"""One Gibbs chain on two cores.

Documents and vocabulary are each cut in two. Two quarters that share neither a document nor a word are sampled at
once, and then the other two. A thread misses only what the other does to the topics' total sizes meanwhile.
"""

from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

import numpy as np

from ....graph.support.arrays import Floats, Hashes, Ints
from .gibbs import Corpus, sample_stretches, topic_lists, whole_documents


def sample_in_halves(
    corpus: Corpus, topics: Ints, k: int, alphas: Floats, etas: Floats, first: int, random: Hashes
) -> None:
    """As `sample_words`. Each half of the vocabulary has its own number in `random`."""
    spans, listed, first_sizes = topic_lists(corpus, topics, k)
    quarters = _quarters(corpus, first)
    inboxes = [SimpleQueue[Floats | None]() for _ in quarters]

    def sample(half: int) -> None:
        sizes, state = first_sizes, random[half:]
        try:
            for alpha, eta in zip(alphas.tolist(), etas.tolist(), strict=True):
                for stretches in quarters[half]:
                    ours = sample_stretches(corpus.words, topics, stretches, spans, listed, sizes, alpha, eta, state)
                    inboxes[1 - half].put(ours)
                    if (theirs := inboxes[half].get()) is None:
                        return
                    sizes = ours + theirs - sizes
        finally:
            # Should this thread fail, the other must not wait for it.
            inboxes[1 - half].put(None)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(sample, (0, 1)))


def _quarters(corpus: Corpus, first: int) -> list[tuple[Ints, Ints]]:
    """For each half of the vocabulary, its stretches in one half of the documents and then in the other."""
    lower, higher = whole_documents(corpus, first), whole_documents(corpus, first)
    counted = np.append(0, np.cumsum(corpus.words < np.median(corpus.words)))
    lower[:, 3] = higher[:, 2] = lower[:, 0] + counted[lower[:, 1]] - counted[lower[:, 0]]
    early = lower[:, 0] + lower[:, 1] < corpus.starts[first] + corpus.starts[-1]
    return [(lower[early], lower[~early]), (higher[~early], higher[early])]
