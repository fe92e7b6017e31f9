"""What a pile's documents repeat: boilerplate, which is no evidence, and copies, which count once.

Two documents that share a run of words are *kin* if they also say the same beside the name. What kin share is their
content, and what others share comes from their source: a menu, a banner, a footer or a signature.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ......graph.support.arrays import Bools, Floats, Hashes, Ints, offsets_of
from ......graph.support.hashing import MIXER, HashIndex, among
from ......graph.text.tokens import AFTER_BLANK_LINE, Tokens
from .....language.rarity import rarity
from .....pile import Pile
from .....terms import cosines
from ..features import Bag, bag_of, term_vectors
from .addresses import host_and_path
from .placed_words import Placement, place_words

_RUN = 6
_FADING, _OUTSIDE_STATEMENT, _CORE_REACH = 6, 0.25, 24
_KIN, _COPY = 0.55, 0.6
_OF_SHORTER, _OF_LONGER, _WHOLE = 0.8, 0.4, 0.7
_IN_ORDER, _FEW_WORDS, _ALL_PAIRS = 0.6, 4, 2000


class Repeats(NamedTuple):
    placements: list[Placement]
    boilerplate: list[Bools]
    """For each of `pile.tokens`."""
    order: Ints
    """The longest document first."""
    cores: csr_array
    """What each says beside the name."""
    close: list[tuple[int, int]]
    """Those that share a run, and may be copies."""


class _Vocabulary(NamedTuple):
    terms: Hashes
    weights: Floats
    neighbours: Hashes
    """Pairs of words."""


def find_repeats(pile: Pile, languages: Sequence[str]) -> Repeats:
    """Time grows with the number of words: a document is compared only with the first to have each of its runs."""
    return pile.shared(_repeats, tuple(languages))


def _repeats(pile: Pile, languages: Sequence[str]) -> Repeats:
    placements = place_words(pile)
    boilerplate = [np.zeros(len(tokens.hashes), bool) for tokens in pile.tokens]
    if len(pile) < 2:
        return Repeats(placements, boilerplate, np.arange(len(pile)), csr_array((len(pile), 1)), [])
    order = np.array(
        sorted(range(len(pile)), key=lambda at: (-len(pile.texts[at]), pile.texts[at], pile.documents[at].id))
    )
    runs = [_runs(pile.tokens[at]) for at in order]
    offsets = offsets_of([len(hashes) for hashes, _, _ in runs])
    owners = np.repeat(order, np.diff(offsets))
    firsts = HashIndex(np.concatenate([hashes for hashes, _, _ in runs])).firsts
    shared = np.flatnonzero(owners[firsts] != owners)
    pairs, pair_of = np.unique(owners[shared] * len(pile) + owners[firsts[shared]], return_inverse=True)
    later, earlier = np.divmod(pairs, len(pile))
    cores = term_vectors([_core(pile.tokens[at], placements[at], languages[at]) for at in range(len(pile))])
    likeness = cores[later].multiply(cores[earlier]).sum(axis=1) if len(pairs) else np.zeros(0)
    texts = np.unique([hash(text) for text in pile.texts], return_inverse=True)[1]
    likeness[texts[later] == texts[earlier]] = 1
    from_source = np.zeros(len(firsts), bool)
    from_source[firsts[shared[likeness[pair_of] < _KIN]]] = True
    for at, (_, starts, ends), chosen in zip(order, runs, np.split(from_source[firsts], offsets[1:-1]), strict=True):
        edges = np.bincount(starts[chosen], minlength=len(boilerplate[at]) + 1)
        edges -= np.bincount(ends[chosen], minlength=len(edges))
        boilerplate[at] = (edges.cumsum()[:-1] > 0) & ~placements[at].stated
    close = [*zip(later[likeness >= _COPY].tolist(), earlier[likeness >= _COPY].tolist(), strict=True)]
    return Repeats(placements, boilerplate, order, cores, close)


def find_originals(pile: Pile, languages: Sequence[str]) -> Ints:
    """For each document, the one of its copies that stands for all, which may be itself.

    A mirror carries many documents and adds lines of its own. So the whole copy from the least used site stands for
    all, and among those the shortest.
    """
    _, boilerplate, order, cores, close = find_repeats(pile, languages)
    if 1 < len(pile) <= _ALL_PAIRS:
        # A short text and its copy may share no whole run.
        close = close + [(a, b) for a, b in np.argwhere(cosines(cores) >= _COPY).tolist()]
    hosts = [host_and_path(document.url)[0] for document in pile.documents]
    carried = Counter(hosts)

    @cache
    def words(at: int) -> _Vocabulary:
        hashes = pile.tokens[at].hashes[~boilerplate[at]]
        terms, neighbours = (found[HashIndex(found).distinct] for found in (hashes, hashes[:-1] * MIXER + hashes[1:]))
        return _Vocabulary(terms, rarity(terms, languages[at]), neighbours)

    longest, chosen, rank = np.arange(len(pile)), np.arange(len(pile)), np.argsort(order).tolist()
    for later, earlier in sorted({(rank[a], rank[b]) for a, b in close if rank[a] > rank[b]}):
        a, b = int(order[later]), int(order[earlier])
        if longest[a] == a and pile.identities[a] == pile.identities[b] and _say_the_same(words(a), words(b)):
            longest[a] = first = int(longest[b])
            is_whole = words(a).weights.sum() >= _WHOLE * words(first).weights.sum()
            if is_whole and carried[hosts[a]] <= carried[hosts[chosen[first]]]:
                chosen[first] = a
    originals: Ints = chosen[longest]
    return originals


def _runs(tokens: Tokens) -> tuple[Hashes, Ints, Ints]:
    """Every run of `_RUN` words, and each shorter block, with their starts and ends."""
    count = max(len(tokens.hashes) - _RUN + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for step in range(_RUN):
        hashes = (hashes ^ tokens.hashes[step : step + count]) * MIXER
    is_edge = np.append(tokens.flags & AFTER_BLANK_LINE > 0, True)
    is_edge[0] = True
    edges = np.flatnonzero(is_edge)
    sums = np.append(np.uint64(0), (tokens.hashes * MIXER).cumsum())[edges]
    short = np.flatnonzero(np.diff(edges) < _RUN)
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


def _say_the_same(ours: _Vocabulary, theirs: _Vocabulary) -> bool:
    """An extract is a copy too, unless it is a few words that anybody might have written."""
    shorter, longer = sorted((ours.weights.sum(), theirs.weights.sum()))
    needed = max(_OF_SHORTER * shorter, (_OF_LONGER if shorter > _FEW_WORDS else _WHOLE) * longer)
    in_order = among(ours.neighbours, theirs.neighbours).sum()
    return bool(
        ours.weights[among(ours.terms, theirs.terms)].sum() >= needed
        and in_order >= _IN_ORDER * min(len(ours.neighbours), len(theirs.neighbours))
    )
