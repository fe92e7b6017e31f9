"""A cheap look at whether the documents that share a full name could be about several people."""

import numpy as np

from ...graph.support.arrays import Bools, Ints
from ..language.rarity import rarity
from ..methods.linkage import merge_tree
from ..names.mentions import distances
from ..pile import Pile
from ..readers.fields import evidence_of

_FEW = 3
_UNRELATED_OF_FEW, _UNRELATED = 0.01, 0.03
"""Cosines. Two people in one field of the news mostly come under 0.02, and two articles on one person over 0.04."""
_REACH, _TELLING = 300, 0.3


def is_in_doubt(pile: Pile, items: Ints, known: int) -> bool:
    """Whether they fall into two parts with hardly a rare word in common, and have no one e-mail address.

    The pile's first `known` items have been judged, so only the others can raise a doubt.
    """
    if _share_an_address(pile, items):
        return False
    return _weakest_link(pile, items, items < known) < (_UNRELATED if len(items) > _FEW else _UNRELATED_OF_FEW)


def _share_an_address(pile: Pile, items: Ints) -> bool:
    """People write mail about all sorts of things."""
    listed = [(pile.documents[at], pile.bearers[at].author) for at in items.tolist()]
    addresses = [evidence_of(document).participants[place].email for document, place in listed if place is not None]
    return 2 * len(addresses) > len(items) and len(set(addresses)) == 1 and addresses[0] is not None


def _weakest_link(pile: Pile, items: Ints, judged: Bools) -> float:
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
    return float(merge_tree(np.where(np.outer(judged, judged), 1, vectors @ vectors.T))[-1, 2])
