"""The collapsed Gibbs samplers: one topic a word (LDA), and one topic a document.

Both change `topics` in place, take an α (per topic) and an η for each sweep, and leave the words before
document `first` as they are. `random` holds the generator's state, so a chain can be run in parts.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....graph.support.arrays import Floats, Hashes, Ints
from ....graph.support.compiled import inlined, kernel

_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_ONE = np.uint32(1)

Unsigned = NDArray[np.uint32]


class Corpus(NamedTuple):
    words: Ints
    """Every document's words, back to back, as numbers below `vocabulary`. Each document's ascend."""
    starts: Ints
    vocabulary: int


@inlined
def _uniform(state: np.uint64) -> tuple[np.uint64, float]:
    state = state * _MULTIPLIER + _INCREMENT
    return state, float(np.int64(state >> np.uint64(11))) * 2.0**-53


@kernel
def sample_words(
    corpus: Corpus, topics: Ints, k: int, alphas: Floats, etas: Floats, first: int, random: Hashes
) -> None:
    spans, listed, sizes = topic_lists(corpus, topics, k)
    stretches = whole_documents(corpus, first)
    for sweep in range(len(etas)):
        alpha, eta = alphas[sweep], etas[sweep]
        sizes = sample_stretches(corpus.words, topics, stretches, spans, listed, sizes, alpha, eta, random)


@kernel
def whole_documents(corpus: Corpus, first: int) -> Ints:
    """A stretch is a row: where a document starts and ends, and where its words to be drawn do."""
    starts, ends = corpus.starts[first:-1], corpus.starts[first + 1 :]
    return np.stack((starts, ends, starts, ends), axis=1)


@kernel
def sample_stretches(
    all_words: Ints,
    topics: Ints,
    stretches: Ints,
    spans: Unsigned,
    listed: Unsigned,
    sizes: Floats,
    alpha: float,
    eta: float,
    random: Hashes,
) -> Floats:
    """Draws each word's topic once, and returns the topics' new sizes.

    Each word lists only the topics that it has, so a draw costs far less than k (Yao et al. 2009). Indices are
    unsigned, which spares Numba's check for negative ones.
    """
    words, assigned, k = all_words.view(np.uint32), topics.view(np.uint32), len(sizes)
    in_document, weights, smoothed = np.zeros(k), np.zeros(k), sizes + len(spans) * eta
    state = random[0]
    for stretch in stretches.view(np.uint64):
        in_document[:] = alpha
        for at in range(stretch[0], stretch[1]):
            in_document[assigned[at]] += 1
        total = 0.0
        for topic in range(k):
            weights[topic] = in_document[topic] / smoothed[topic]
            total += weights[topic]
        for at in range(stretch[2], stretch[3]):
            word, old = words[at], assigned[at]
            low, high = spans[word, 0], spans[word, 1]
            before = weights[old]
            weights[old] = without = (in_document[old] - 1) / (smoothed[old] - 1)
            own, others = low, 0.0
            for slot in range(low, high):
                topic = listed[slot, 0]
                own = slot if topic == old else own
                others += 0.0 if topic == old else listed[slot, 1] * weights[topic]
            # The draw falls on the old topic, on the word's other topics, or on the smoothing.
            mass = (listed[own, 1] - 1.0) * without
            state, draw = _uniform(state)
            draw = draw * (mass + others + eta * (total + without - before)) - mass
            new = old
            if draw >= others:
                draw = (draw - others) / eta
                for topic in range(k):
                    new = np.uint32(topic)
                    draw -= weights[new]
                    if draw < 0:
                        break
            elif draw >= 0:
                for slot in range(low, high):
                    new = listed[slot, 0]
                    draw -= 0.0 if new == old else listed[slot, 1] * weights[new]
                    if draw < 0:
                        break
            if new == old:
                weights[old] = before
                continue
            assigned[at] = new
            in_document[old] -= 1
            in_document[new] += 1
            smoothed[old] -= 1
            smoothed[new] += 1
            total += without - before - weights[new]
            weights[new] = in_document[new] / smoothed[new]
            total += weights[new]
            listed[own, 1] -= _ONE
            if listed[own, 1] == 0:
                spans[word, 1] -= _ONE
                last = spans[word, 1]
                listed[own, 0], listed[own, 1] = listed[last, 0], listed[last, 1]
            _count(spans, listed, word, new)
    random[0] = state
    return np.rint(smoothed - len(spans) * eta)


@inlined
def _count(spans: Unsigned, listed: Unsigned, word: int, topic: int) -> None:
    for slot in range(spans[word, 0], spans[word, 1]):
        if listed[slot, 0] == topic:
            listed[slot, 1] += _ONE
            return
    listed[spans[word, 1], 0], listed[spans[word, 1], 1] = topic, _ONE
    spans[word, 1] += _ONE


@kernel
def topic_lists(corpus: Corpus, topics: Ints, k: int) -> tuple[Unsigned, Unsigned, Floats]:
    """Each word's span of (topic, count) rows, and each topic's size."""
    room = np.zeros(corpus.vocabulary, np.int64)
    for word in corpus.words:
        room[word] = min(room[word] + 1, k)
    spans = np.empty((corpus.vocabulary, 2), np.uint32)
    spans[:, 0] = spans[:, 1] = np.cumsum(room) - room
    listed = np.zeros((room.sum(), 2), np.uint32)
    sizes = np.zeros(k)
    for at in range(len(topics)):
        _count(spans, listed, corpus.words[at], topics[at])
        sizes[topics[at]] += 1
    return spans, listed, sizes


@kernel
def sample_documents(
    corpus: Corpus, topics: Ints, k: int, alphas: Floats, etas: Floats, first: int, random: Hashes
) -> None:
    """A mixture of multinomials (Yin & Wang 2014): a document's words all move together."""
    counts = np.zeros((corpus.vocabulary, k), np.int32)
    sizes, members, scores = np.zeros(k), np.zeros(k), np.zeros(k)
    starts = corpus.starts
    for document in range(len(starts) - 1):
        if starts[document] < starts[document + 1]:
            words = corpus.words[starts[document] : starts[document + 1]]
            _move(words, topics[starts[document]], 1, counts, sizes, members)
    commonest = np.bincount(corpus.words).max()
    state = random[0]
    for sweep in range(len(etas)):
        logs = np.log(np.arange(commonest + 1) + etas[sweep])
        smoothing = corpus.vocabulary * etas[sweep]
        for document in range(first, len(starts) - 1):
            words = corpus.words[starts[document] : starts[document + 1]]
            if not len(words):
                continue
            _move(words, topics[starts[document]], -1, counts, sizes, members)
            for topic in range(k):
                size = sizes[topic] + smoothing
                scores[topic] = math.log(members[topic] + alphas[sweep])
                scores[topic] += math.lgamma(size) - math.lgamma(size + len(words))
            repeat = 0
            for at in range(len(words)):
                repeat = repeat + 1 if at and words[at] == words[at - 1] else 0
                for topic in range(k):
                    scores[topic] += logs[counts[words[at], topic] + repeat]
            running = np.cumsum(np.exp(scores - scores.max()))
            state, draw = _uniform(state)
            new = min(int(np.searchsorted(running, draw * running[-1], "right")), k - 1)
            topics[starts[document] : starts[document + 1]] = new
            _move(words, new, 1, counts, sizes, members)
    random[0] = state


@inlined
def _move(words: Ints, topic: int, step: int, counts: Ints, sizes: Floats, members: Floats) -> None:
    for word in words:
        counts[word, topic] += step
    sizes[topic] += step * len(words)
    members[topic] += step
