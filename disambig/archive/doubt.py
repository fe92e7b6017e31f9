"""A cheap look at whether the documents that share a full name could be about several people."""

import numpy as np

from ...graph.support.arrays import Ints
from ..language.rarity import rarity
from ..methods.linkage import merge_tree
from ..names.mentions import distances
from ..pile import Pile

_FEW = 3
_UNRELATED_OF_FEW, _UNRELATED = 0.01, 0.03
"""Cosines. Two people in one field of the news mostly come under 0.02, and two articles on one person over 0.04."""
_REACH, _TELLING = 300, 0.3


def is_in_doubt(pile: Pile, items: Ints) -> bool:
    """Whether they fall into two parts with hardly a rare word in common."""
    return _weakest_link(pile, items) < (_UNRELATED if len(items) > _FEW else _UNRELATED_OF_FEW)


def _weakest_link(pile: Pile, items: Ints) -> float:
    words = []
    for at in items.tolist():
        hashes = pile.tokens[at].hashes
        apart = distances(pile.mentions[at], len(hashes))
        words.append(np.unique(hashes[(apart > 0) & (apart <= _REACH)]))
    terms, columns = np.unique(np.concatenate(words), return_inverse=True)
    vectors = np.zeros((len(items), len(terms)), np.float32)
    vectors[np.repeat(np.arange(len(items)), list(map(len, words))), columns] = 1
    vectors *= np.maximum(rarity(terms, "en") - _TELLING, 0)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return float(merge_tree(vectors @ vectors.T)[-1, 2])
