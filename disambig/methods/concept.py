"""The Wikipedia-concept baseline: the cosine of weighted concept vectors. Relatedness plays no part in it."""

import numpy as np
from scipy.sparse import csr_array

from ...graph.support.arrays import Floats, offsets_of
from ..pile import Pile
from ..settings import Settings
from ..terms import cosines, unit_rows
from .base import SimilarityMethod

_LEAST_WEIGHT = 1e-3
"""A concept that is related to no other in its document weighs 0, and would match nothing."""


class ConceptCosine(SimilarityMethod):
    name = "concept"
    needs_network = True
    default_threshold = 0.085

    def similarity(self, pile: Pile, settings: Settings) -> Floats:
        rows, columns = np.unique(np.concatenate([v.rows for v in pile.concepts]), return_inverse=True)
        weights = np.maximum(np.concatenate([v.weights for v in pile.concepts]), _LEAST_WEIGHT)
        starts = offsets_of([len(vector.rows) for vector in pile.concepts])
        return cosines(unit_rows(csr_array((weights, columns, starts), shape=(len(pile), len(rows)))))
