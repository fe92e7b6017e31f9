"""What a pile's documents repeat: boilerplate, which is no evidence, and copies, which count once.

Two documents that share a run of words are *kin* if they also say the same beside the name. What kin share is their
content, and what others share comes from their source: a menu, a banner, a footer or a signature.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ......graph.support.arrays import Bools, Floats, Hashes, Ints, offsets_of
from ......graph.text.tokens import AFTER_BLANK_LINE, Tokens
from .....language.rarity import rarity
from .....pile import Pile
from .....terms import MIXER, among
from ..features import Bag, bag_of, term_vectors
from .placed_words import Placement, place_words

_RUN = 6
_FADING, _OUTSIDE_STATEMENT, _CORE_REACH = 6, 0.25, 24
_KIN, _COPY = 0.55, 0.6
_OF_SHORTER, _OF_LONGER = 0.8, 0.4


class Repeats(NamedTuple):
    placements: list[Placement]
    boilerplate: list[Bools]
    """For each of `pile.tokens`."""
    originals: Ints
    """For each document, the longest of its copies, which may be itself."""


def find_repeats(pile: Pile, languages: Sequence[str]) -> Repeats:
    """Time grows with the number of words: a document is compared only with the first to have each of its runs."""
    placements = place_words(pile)
    boilerplate = [np.zeros(len(tokens.hashes), bool) for tokens in pile.tokens]
    originals = np.arange(len(pile))
    if len(pile) < 2:
        return Repeats(placements, boilerplate, originals)
    order = np.array(sorted(originals, key=lambda at: (-len(pile.texts[at]), pile.texts[at], pile.documents[at].id)))
    runs = [_runs(pile.tokens[at]) for at in order]
    offsets = offsets_of([len(hashes) for hashes, _, _ in runs])
    owners = np.repeat(order, np.diff(offsets))
    _, firsts, which = np.unique(np.concatenate([hashes for hashes, _, _ in runs]), True, True)
    shared = np.flatnonzero(owners[firsts][which] != owners)
    pairs, pair_of = np.unique(owners[shared] * len(pile) + owners[firsts[which[shared]]], return_inverse=True)
    later, earlier = np.divmod(pairs, len(pile))
    cores = term_vectors([_core(pile.tokens[at], placements[at], languages[at]) for at in range(len(pile))])
    likeness = cores[later].multiply(cores[earlier]).sum(axis=1) if len(pairs) else np.zeros(0)
    texts = np.unique([hash(text) for text in pile.texts], return_inverse=True)[1]
    likeness[texts[later] == texts[earlier]] = 1
    from_source = np.zeros(len(firsts), bool)
    from_source[which[shared[likeness[pair_of] < _KIN]]] = True
    for at, (_, starts, ends), chosen in zip(order, runs, np.split(from_source[which], offsets[1:-1]), strict=True):
        edges = np.bincount(starts[chosen], minlength=len(boilerplate[at]) + 1)
        edges -= np.bincount(ends[chosen], minlength=len(edges))
        boilerplate[at] = (edges.cumsum()[:-1] > 0) & ~placements[at].stated
    rank = np.argsort(order)
    close = np.flatnonzero(likeness >= _COPY)
    for pair in close[np.lexsort((rank[earlier[close]], rank[later[close]]))]:
        a, b = later[pair], earlier[pair]
        if originals[a] == a and pile.identities[a] == pile.identities[b]:
            ours, theirs = (np.unique(pile.tokens[at].hashes[~boilerplate[at]]) for at in (a, b))
            if _say_the_same(ours, theirs, languages[a]):
                originals[a] = originals[b]
    return Repeats(placements, boilerplate, originals)


def _runs(tokens: Tokens) -> tuple[Hashes, Ints, Ints]:
    """Every run of `_RUN` words, and each shorter block of several words, with their starts and ends."""
    count = max(len(tokens.hashes) - _RUN + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for step in range(_RUN):
        hashes = (hashes ^ tokens.hashes[step : step + count]) * MIXER
    edges = np.union1d([0, len(tokens.hashes)], np.flatnonzero(tokens.flags & AFTER_BLANK_LINE))
    sums = np.append(np.uint64(0), (tokens.hashes * MIXER).cumsum())[edges]
    short = np.flatnonzero((np.diff(edges) > 1) & (np.diff(edges) < _RUN))
    return (
        np.append(hashes, np.diff(sums)[short]),
        np.append(np.arange(count), edges[short]),
        np.append(np.arange(count) + _RUN, edges[short + 1]),
    )


def _core(tokens: Tokens, placement: Placement, language: str) -> Bag:
    """What is said beside the name."""
    near = np.flatnonzero((placement.distance <= _CORE_REACH) & ~placement.own)
    closeness = np.exp(-placement.distance[near] / _FADING) * np.where(placement.stated[near], 1, _OUTSIDE_STATEMENT)
    return bag_of(tokens.hashes[near], rarity(tokens.hashes[near], language), closeness)


def _say_the_same(ours: Hashes, theirs: Hashes, language: str) -> bool:
    weights: Floats = rarity(ours, language)
    shorter, longer = sorted((weights.sum(), rarity(theirs, language).sum()))
    return bool(weights[among(ours, theirs)].sum() >= max(_OF_SHORTER * shorter, _OF_LONGER * longer))
