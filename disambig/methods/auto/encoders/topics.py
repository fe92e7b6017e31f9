"""What a whole document is about: the weighted mean of its words' vectors. Far cheaper than embedding all its text."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from .....graph.support.arrays import Floats
from .....graph.support.kept_arrays import kept_arrays
from ....terms import unit_length
from .encoder import COMMON_TOKENS, FIRST_TOKEN, LAST_TOKEN, TOKEN_COUNT, Encoder

_TABLE_FORMAT = 1


class WordVectors:
    """For the English model only."""

    def __init__(self, encoder: Encoder) -> None:
        self._table, self._pieces = _token_vectors(encoder), cache(encoder.pieces)

    def means(self, words: Sequence[str], weights: Sequence[Floats]) -> Floats:
        """One vector of unit length for each weighting of the words."""
        pieces = list(map(self._pieces, words))
        counts = np.fromiter(map(len, pieces), np.int64, len(pieces))
        shares = np.repeat(np.array(weights) / np.maximum(counts, 1), counts, axis=1).astype(np.float32)
        return unit_length(shares @ self._table[np.fromiter(chain.from_iterable(pieces), np.int64)])


@cache
def _token_vectors(encoder: Encoder) -> Floats:
    """Each token embedded by itself, less what common words share."""

    def work_out() -> list[Floats]:
        table = encoder.of_tokens([[FIRST_TOKEN, token, LAST_TOKEN] for token in range(TOKEN_COUNT)])
        return [unit_length(table - table[COMMON_TOKENS].mean(axis=0)).astype(np.float16)]

    (halves,) = kept_arrays(f"embedding/tokens-{encoder.model.revision[:12]}-{_TABLE_FORMAT}.npz", work_out)
    return halves.astype(np.float32)
