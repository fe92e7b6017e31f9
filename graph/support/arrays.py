"""Array types, and the few operations on ragged arrays that several modules need."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Hashes = NDArray[np.uint64]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def offsets_of(lengths: Ints | list[int]) -> Ints:
    """Where each of some back-to-back runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def positions_in(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The positions of all items of `rows` in a ragged array, and how many each row has."""
    lengths = offsets[rows + 1] - offsets[rows]
    starts = offsets_of(lengths)
    return np.repeat(offsets[rows] - starts[:-1], lengths) + np.arange(starts[-1]), lengths
