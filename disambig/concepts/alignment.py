"""Han & Zhao's similarity of concept vectors (section 4.2), for all pairs of documents at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ...graph.support.arrays import Floats, Ints, offsets_of
from ...graph.support.compiled import kernel
from ...graph.support.progress import task
from ...graph.support.threads import in_threads

Relate = Callable[[Ints], Floats]
"""Given some concepts, their relatedness to each of some documents' distinct concepts."""

LEAST_WEIGHT = 1e-4
"""A document's only concept weighs 0 by the paper's formula, yet is all that there is to compare."""
_LANES = 64
_BLOCK_CELLS = 1 << 21
_BAND_CELLS = 1 << 26
_STRIP = 256


class Weighted(Protocol):
    """Concepts, heaviest first."""

    @property
    def rows(self) -> Ints: ...
    @property
    def weights(self) -> Floats: ...


class Alignment(NamedTuple):
    """Each concept of one document, with the position of its best match in the other."""

    targets: Ints
    relatedness: Floats


def align(relatedness: Floats) -> Alignment:
    """From one row per source concept. Of equally related targets the first, so the heaviest, is taken."""
    return Alignment(relatedness.argmax(axis=1), relatedness.max(axis=1))


def directed_relatedness(documents: Sequence[Weighted], relate_to: Callable[[Ints], Relate]) -> Floats:
    """SR from each row's document to each column's.

    The columns are worked out in bands, so that the sums need little room beside the result. `relate_to` is called
    once for each band, with its documents' distinct concepts.
    """
    size = len(documents)
    matrix = np.zeros((size, size), np.float32)
    if not any(len(document.rows) for document in documents):
        return matrix
    concepts, (offsets, members, weights) = _concatenated(documents)
    order = np.argsort(members, kind="stable")
    holder_offsets = offsets_of(np.bincount(members))
    holders = (np.repeat(np.arange(size), np.diff(offsets))[order], weights[order])
    width = max(_BAND_CELLS // size, 1)
    bands = [slice(start, start + width) for start in range(0, size, width)]
    with task("Aligning concepts", len(concepts) * len(bands)) as advance:
        for band in bands:
            targets, by_document = _concatenated(documents[band])
            numerators, denominators = np.zeros((2, size, len(documents[band])), np.float32)
            relate = relate_to(targets)
            step = max(_BLOCK_CELLS // len(concepts) // _LANES, 8) * _LANES
            for start in range(0, len(concepts), step):
                block = relate(concepts[start : start + step])
                products, aligned = _aligned(block, by_document)
                _add_up(
                    holder_offsets[start : start + step + 1], holders, (products, numerators), (aligned, denominators)
                )
                advance(len(block))
            np.divide(numerators, denominators, out=matrix[:, band], where=denominators > 0)
            del numerators, denominators
    return matrix


def similarity(documents: Sequence[Weighted], relate_to: Callable[[Ints], Relate]) -> Floats:
    """SIM: the mean of SR in both directions. A document without concepts scores 0."""
    matrix = directed_relatedness(documents, relate_to)
    for start in range(0, len(matrix), _STRIP):
        strip = slice(start, start + _STRIP)
        mean = (matrix[strip, start:] + matrix[start:, strip].T) / 2
        matrix[strip, start:], matrix[start:, strip] = mean, mean.T
    return matrix


def _concatenated(documents: Sequence[Weighted]) -> tuple[Ints, tuple[Ints, Ints, Floats]]:
    """The distinct concepts; and the documents' offsets, their concepts' places among those, and the weights."""
    concepts, members = np.unique(np.concatenate([d.rows for d in documents]), return_inverse=True)
    weights = np.maximum(np.concatenate([d.weights for d in documents]), LEAST_WEIGHT).astype(np.float32)
    return concepts, (offsets_of([len(document.rows) for document in documents]), members, weights)


def _aligned(block: Floats, by_document: tuple[Ints, Ints, Floats]) -> tuple[Floats, Floats]:
    shape = (len(block), len(by_document[0]) - 1)
    products, aligned = np.empty(shape, np.float32), np.empty(shape, np.float32)
    parts = [slice(start, start + _LANES) for start in range(0, len(block), _LANES)]
    in_threads(lambda part: _best_matches(block[part], *by_document, products[part], aligned[part]), parts)
    return products, aligned


def _add_up(offsets: Ints, holders: tuple[Ints, Floats], *jobs: tuple[Floats, Floats]) -> None:
    in_threads(lambda job: _accumulate(offsets, *holders, *job), jobs)


@kernel
def _best_matches(
    block: Floats, offsets: Ints, members: Ints, weights: Floats, products: Floats, aligned: Floats
) -> None:
    """For each of the block's concepts and each document: its best match's weight, and that times sr."""
    # With the block's concepts side by side in memory, the inner loop runs in vector registers.
    lanes = np.empty((block.shape[1], _LANES), np.float32)
    lanes[:, len(block) :] = 0
    for column in range(block.shape[1]):
        for lane in range(len(block)):
            lanes[column, lane] = block[lane, column]
    best, weight = np.empty(_LANES, np.float32), np.empty(_LANES, np.float32)
    for document in range(len(offsets) - 1):
        best[:] = -1
        weight[:] = 0
        for member in range(offsets[document], offsets[document + 1]):
            column, own = members[member], weights[member]
            for lane in range(_LANES):
                value, leading, its_weight = lanes[column, lane], best[lane], weight[lane]
                weight[lane] = own if value > leading else its_weight
                best[lane] = value if value > leading else leading
        for lane in range(len(block)):
            aligned[lane, document] = weight[lane]
            products[lane, document] = weight[lane] * best[lane]


@kernel
def _accumulate(offsets: Ints, holders: Ints, weights: Floats, terms: Floats, sums: Floats) -> None:
    for concept in range(len(terms)):
        row = terms[concept]
        for holding in range(offsets[concept], offsets[concept + 1]):
            total, weight = sums[holders[holding]], weights[holding]
            for other in range(len(row)):
                total[other] += weight * row[other]
