"""Sentence embeddings of a document's passages."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .....graph.support.arrays import Floats, Ints
from ..evidence.reading import Reading
from .catalogue import ENGLISH, MULTILINGUAL
from .encoder import Encoder

FIRST_TOKEN, LAST_TOKEN, COMMON_TOKENS, TOKEN_COUNT = 101, 102, range(2100, 6600), 30522
"""In BERT's English vocabulary, which lists words by their frequency."""

_SHORT_VIEWS = {"passage": 72, "keywords": 72}
# The multilingual model is twice as deep, and too slow for the long passage.
_MOST_TOKENS = {ENGLISH: {**_SHORT_VIEWS, "surroundings": 200}, MULTILINGUAL: _SHORT_VIEWS}


class Embedder(Encoder[Floats]):
    """Gives vectors of unit length."""

    activity = "Embedding passages"

    def _encode(self, ids: Ints) -> Floats:
        tokens = self._run(input_ids=ids, attention_mask=np.ones_like(ids), token_type_ids=np.zeros_like(ids))
        vector: Floats = tokens.mean(axis=0)
        return vector / np.linalg.norm(vector)


def embed_readings(readings: Sequence[Reading], embedder: Embedder) -> None:
    """An empty passage gets zeros."""
    for reading in readings:
        reading.vectors, reading.embedded_by = {}, embedder.model
    for view, most_tokens in _MOST_TOKENS[embedder.model].items():
        passages = list({reading.passages[view] for reading in readings})
        vectors = dict(zip(passages, embedder(passages, most_tokens), strict=True))
        for reading in readings:
            reading.vectors[view] = vectors[reading.passages[view]] * bool(reading.passages[view])


def embed_again(readings: Sequence[Reading], second: Embedder | None) -> None:
    """Two English models err on different passages. Without the second, the first stands in for it."""
    if second is None:
        vectors = [reading.vectors["passage"] for reading in readings]
    else:
        passages = [f"query: {reading.passages['passage']}" for reading in readings]
        vectors = [one - _usual_vector(second) for one in second(passages, _SHORT_VIEWS["passage"])]
        vectors = [vector / np.linalg.norm(vector) for vector in vectors]
    for reading, vector in zip(readings, vectors, strict=True):
        reading.vectors["second passage"] = vector * bool(reading.passages["passage"])


@cache
def _usual_vector(embedder: Embedder) -> Floats:
    """E5's vectors all point much the same way, which this takes from passages of common words."""
    opening = embedder.pieces("query:")
    passages = [[FIRST_TOKEN, *opening, *COMMON_TOKENS[start::150], LAST_TOKEN] for start in range(0, 150, 10)]
    usual: Floats = np.mean(embedder.of_tokens(passages), axis=0)
    return usual
