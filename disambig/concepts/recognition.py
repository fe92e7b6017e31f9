"""Recognises Wikipedia's concepts in documents and weighs them (Han & Zhao, section 4.1).

All of a pile's documents go through each step together, so a concept's inlinks are walked once per step.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...graph.errors import InputError
from ...graph.network.bulk_relatedness import ConceptColumns
from ...graph.network.cache import Cache
from ...graph.network.network import Network
from ...graph.support.arrays import Bools, Floats, Ints, offsets_of, positions_in
from ...graph.support.compiled import kernel
from ...graph.text.phrases import PhraseTable
from ...graph.text.tokens import Tokens
from ..names.mentions import Mentions

MIN_KEYPHRASENESS = 0.04
MIN_WEIGHT = 0.02
HUB_SHARE = 2e-4
"""A concept that takes more than this share of all links, such as United States, is related to everything."""
_LEAST_HUB_INLINKS = 100
_UNSEGMENTED = frozenset({"th", "lo", "km", "my", "shn", "mnw", "blk"})
_RARE_SENSE = 0.01
"""Senses rarer than this share of a form's commonest one are mostly mistaken links."""


class ConceptVector(NamedTuple):
    """A document's concepts, heaviest first, and the places in its content where they occur."""

    rows: Ints
    """In the network's cache."""
    weights: Floats
    starts: Ints
    ends: Ints
    occurring: Ints
    """For each place, the concept's position in `rows`."""

    def pruned(self, cache: Cache, min_weight: float = MIN_WEIGHT, hub_share: float = HUB_SHARE) -> ConceptVector:
        """Without hubs and light concepts. Neither rule applies where it would leave nothing."""
        specific = cache.inlink_counts(self.rows) <= max(hub_share * len(cache.inlinks), _LEAST_HUB_INLINKS)
        kept = next((mask for mask in (specific & (self.weights >= min_weight), specific) if mask.any()), None)
        if kept is None:
            return self
        places = kept[self.occurring]
        occurring = (np.cumsum(kept) - 1)[self.occurring[places]]
        return ConceptVector(self.rows[kept], self.weights[kept], self.starts[places], self.ends[places], occurring)

    def by_mentions(self) -> ConceptVector:
        """Each weight counted once for every mention, and all scaled so that the largest stays as it was."""
        counted = self.weights * np.bincount(self.occurring, minlength=len(self.rows))
        if not counted.any():
            return self
        order = np.argsort(-counted, kind="stable")
        weights = (counted[order] * (self.weights.max() / counted.max())).astype(np.float32)
        return ConceptVector(self.rows[order], weights, self.starts, self.ends, np.argsort(order)[self.occurring])


class Spots(NamedTuple):
    """Surface forms found in a document, by their numbers in the cache."""

    forms: Ints
    starts: Ints
    ends: Ints


def can_recognise(network: Network) -> bool:
    return network.info.language not in _UNSEGMENTED


def cache_for_recognising(network: Network) -> Cache:
    if not can_recognise(network):
        raise InputError(
            f"Concepts cannot be recognised with {network.info.wiki}: its language is written without spaces, and "
            "Namesakes cannot tell its words apart. Relatedness and Cypher work."
        )
    return network.cache


def recognise(
    network: Network,
    documents: Sequence[Tokens],
    names: Sequence[Mentions] | None = None,
    keyphraseness: float = MIN_KEYPHRASENESS,
) -> list[ConceptVector]:
    """`names` holds the mentions of the ambiguous name, which are no evidence."""
    cache = cache_for_recognising(network)
    spots = [spot(cache, tokens, names[at] if names else None, keyphraseness) for at, tokens in enumerate(documents)]
    return weigh(cache, spots, map_to_concepts(cache, [found.forms for found in spots]))


def spot(cache: Cache, tokens: Tokens, name: Mentions | None = None, keyphraseness: float = MIN_KEYPHRASENESS) -> Spots:
    """The key phrases, without those that lie inside a longer one or inside a mention of the name."""
    firsts, lengths, forms = PhraseTable(cache.phrase_keys, cache.phrase_values).find(tokens)
    reach = np.zeros(len(tokens.hashes), np.int64)
    if name is not None:
        reach[name.firsts] = name.ends
    has_sense = cache.sense_offsets[forms] < cache.sense_offsets[forms + 1]
    kept = outermost(firsts, lengths, has_sense & (cache.keyphraseness[forms] >= np.float64(keyphraseness)), reach)
    firsts = firsts[kept]
    return Spots(forms[kept], tokens.starts[firsts], tokens.ends[firsts + lengths[kept] - 1])


def map_to_concepts(cache: Cache, forms: Sequence[Ints]) -> list[Ints]:
    """For each document's forms, the sense with the most relatedness to its context times commonness.

    The context is the concepts of the document's unambiguous forms. Without evidence, commonness decides.
    """
    documents, distinct_forms, occurrences = _distinct(forms)
    senses, counts = positions_in(cache.sense_offsets, distinct_forms)
    owners = np.repeat(np.arange(len(counts)), counts)
    commonest = cache.sense_offsets[distinct_forms]
    likely = cache.commonness[senses] >= _RARE_SENSE * cache.commonness[commonest][owners]
    senses, owners = senses[likely], owners[likely]
    chosen = cache.senses[commonest]
    ambiguous = np.bincount(owners, minlength=len(counts)) > 1
    senses, owners = senses[ambiguous[owners]], owners[ambiguous[owners]]
    context = _distinct_pairs(documents[~ambiguous], chosen[~ambiguous])[:2]
    fit = _summed_relatedness(cache, documents[owners], cache.senses[senses], *context, len(forms))
    ranked = np.lexsort((-fit * cache.commonness[senses], owners))
    best = ranked[np.flatnonzero(np.diff(owners, prepend=-1))]
    chosen[owners[best]] = cache.senses[senses[best]]
    return _split(chosen[occurrences], forms)


def weigh(cache: Cache, spots: Sequence[Spots], concepts: Sequence[Ints]) -> list[ConceptVector]:
    """A concept's weight is its summed relatedness to the document's other concepts, over their number."""
    documents, rows, occurrences = _distinct(concepts)
    sizes = np.bincount(documents, minlength=len(concepts))
    related = _summed_relatedness(cache, documents, rows, documents, rows, len(concepts))
    weights = (np.maximum(related - 1, 0) / sizes[documents]).astype(np.float32)
    order = np.lexsort((-weights, documents))
    offsets = offsets_of(sizes)
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order)) - offsets[documents]
    rows, weights = rows[order], weights[order]
    return [
        ConceptVector(rows[start:end], weights[start:end], found.starts, found.ends, occurring)
        for found, occurring, start, end in zip(
            spots, _split(ranks[occurrences], concepts), offsets[:-1], offsets[1:], strict=True
        )
    ]


def _distinct(values: Sequence[Ints]) -> tuple[Ints, Ints, Ints]:
    documents = np.repeat(np.arange(len(values)), [len(part) for part in values])
    return _distinct_pairs(documents, np.concatenate([np.empty(0, np.int64), *values]))


def _distinct_pairs(documents: Ints, values: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (document, value) pairs in order, and which of them each given pair is."""
    pairs, inverse = np.unique(documents << 32 | values, return_inverse=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, inverse


def _split(values: Ints, like: Sequence[Ints]) -> list[Ints]:
    return np.split(values, offsets_of([len(part) for part in like])[1:])[:-1]


def _summed_relatedness(
    cache: Cache, documents: Ints, concepts: Ints, context_documents: Ints, context: Ints, size: int
) -> Floats:
    """Of each concept to the context of its own document."""
    columns, members = np.unique(context, return_inverse=True)
    offsets = offsets_of(np.bincount(context_documents, minlength=size))
    return ConceptColumns(cache, columns).sums(concepts, documents, offsets, members)


@kernel
def outermost(firsts: Ints, lengths: Ints, wanted: Bools, reach: Ints) -> Bools:
    """The `wanted` matches that lie inside no other. `reach` holds, where a mention of the name starts, its end."""
    for word in range(1, len(reach)):
        reach[word] = max(reach[word], reach[word - 1])
    kept = np.zeros(len(firsts), np.bool_)
    covered = 0
    previous = -1
    for match in range(len(firsts)):
        first = firsts[match]
        end = first + lengths[match]
        if wanted[match] and end > max(covered, reach[first]):
            if previous >= 0 and firsts[previous] == first:
                kept[previous] = False
            kept[match] = True
            covered, previous = end, match
    return kept
