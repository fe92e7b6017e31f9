"""The words that a masked language model would put in the name's place. They differ with who or what is meant."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from .....graph.support.arrays import Floats, Ints
from ....settings import Settings
from ....terms import cosines
from ..evidence.comparison import term_vectors
from ..evidence.reading import Bag, Reading
from .catalogue import SUBSTITUTES_BESIDE
from .encoder import Encoder, if_available

_MASK, _MASK_ID = "[MASK]", 103
_MOST_TOKENS, _LIKELIEST = 128, 200


class Substituter(Encoder[Bag]):
    """Gives the likeliest tokens for a passage's masks, each weighed by the root of its probability."""

    activity = "Finding substitutes for the name"

    def _encode(self, ids: Ints) -> Bag:
        masks = ids == _MASK_ID
        if not masks.any():
            return Bag(np.zeros(0, np.uint64), np.zeros(0, np.float32))
        chances = softmax(self._run(input_ids=ids, shares=(masks / masks.sum()).astype(np.float32))[0])
        tokens = np.sort(np.argpartition(chances, -_LIKELIEST)[-_LIKELIEST:])
        return Bag(tokens.astype(np.uint64), np.sqrt(chances[tokens]))


def compare_substitutes(readings: Sequence[Reading], settings: Settings) -> Floats | None:
    """Cosines with 0 on the diagonal; None for a pile that goes without language models."""
    embedded_by = readings[0].embedded_by
    substituter = if_available(Substituter, SUBSTITUTES_BESIDE[embedded_by], settings) if embedded_by else None
    if substituter is None:
        return None
    passages = [_MASK.join(reading.between_mentions) for reading in readings]
    similarity = cosines(term_vectors(substituter(passages, _MOST_TOKENS)))
    np.fill_diagonal(similarity, 0)
    return similarity
