"""What a whole document is about: the weighted mean of its words' vectors. Far cheaper than embedding all its text."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from .....graph.support.arrays import Floats, offsets_of
from .....graph.support.kept_arrays import kept_arrays
from ..evidence.reading import Reading
from .embedding import COMMON_TOKENS, FIRST_TOKEN, LAST_TOKEN, TOKEN_COUNT, Embedder

_TABLE_FORMAT = 1


def add_topics(readings: Sequence[Reading], embedder: Embedder) -> None:
    """For the English model only."""
    table, pieces_of = _token_vectors(embedder), cache(embedder.pieces)
    for reading in readings:
        pieces = list(map(pieces_of, reading.topic_words.split()))
        counts = np.array([len(one) for one in pieces], np.int64)
        tokens = [token for one in pieces for token in one]
        shares = np.repeat(1 / np.maximum(counts, 1), counts).astype(np.float32)
        words = csr_array((shares, tokens, offsets_of(counts)), shape=(len(pieces), TOKEN_COUNT)) @ table
        for view, weights in reading.topic_weights.items():
            vector = np.einsum("w,wd->d", weights, words)
            reading.vectors[view] = vector / max(np.linalg.norm(vector), np.float32(1e-9))


@cache
def _token_vectors(embedder: Embedder) -> Floats:
    """Each token embedded by itself, less what common words share."""

    def work_out() -> list[Floats]:
        table = np.array(embedder.of_tokens([[FIRST_TOKEN, token, LAST_TOKEN] for token in range(TOKEN_COUNT)]))
        table -= table[COMMON_TOKENS].mean(axis=0)
        return [(table / np.linalg.norm(table, axis=1, keepdims=True)).astype(np.float16)]

    (halves,) = kept_arrays(f"embedding/tokens-{embedder.model.revision[:12]}-{_TABLE_FORMAT}.npz", work_out)
    return halves.astype(np.float32)
