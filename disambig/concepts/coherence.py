"""How well candidate articles fit the concepts around their mentions, by the network's links."""

from typing import NamedTuple

import numpy as np

from ...graph.network.bulk_relatedness import ConceptColumns
from ...graph.network.cache import Cache
from ...graph.support.arrays import Bools, Floats, Ints, positions_in
from .choice import best_of

_CLUES = 24
_CLOSEST = 3
_CHANCE_LINKS = 128
_TEXTS_AT_ONCE = 64


class ClueTable(NamedTuple):
    """One row a text: its most telling concepts. A weight of 0 pads a row."""

    concepts: Ints
    weights: Floats
    forms: Ints
    """The surface form that each was read from."""


def fame_of(cache: Cache, concepts: Ints) -> Floats:
    """From 0 without inlinks to 1 for a concept that every article links to."""
    fame: Floats = np.log1p(cache.inlink_counts(concepts)) / np.log1p(len(cache))
    return fame


def usual_senses(cache: Cache, forms: Ints) -> tuple[Ints, Floats]:
    """Each form's commonest sense, and how telling that is: the form is often linked, to this, which is no hub."""
    first = cache.sense_offsets[forms]
    has_sense = first < cache.sense_offsets[forms + 1]
    senses = cache.senses.take(first, mode="clip")
    share = has_sense * cache.sense_links.take(first, mode="clip") / np.maximum(cache.form_links[forms], 1)
    return senses, share * np.sqrt(cache.keyphraseness[forms]) * (1 - fame_of(cache, senses))


def clues_of(cache: Cache, forms: Ints, texts: Ints, count: int, emphasis: Floats | float = 1.0) -> ClueTable:
    """From the surface forms found in `count` texts. A form that recurs weighs more."""
    senses, weights = usual_senses(cache, forms)
    cells, firsts, inverse = np.unique(texts << 32 | forms, return_index=True, return_inverse=True)
    weights = weights[firsts] * np.sqrt(np.bincount(inverse, np.broadcast_to(emphasis, len(forms)), len(cells)))
    best = best_of(weights, cells >> 32, _CLUES)
    rows = cells[best] >> 32
    places = rows, np.arange(len(rows)) - np.searchsorted(rows, rows)
    clues = ClueTable(np.zeros((count, _CLUES), np.int64), np.zeros((count, _CLUES)), np.full((count, _CLUES), -1))
    for table, values in zip(clues, (senses[firsts], weights, forms[firsts]), strict=True):
        table[places] = values[best]
    return clues


def coherence(
    cache: Cache, candidates: Ints, texts: Ints, clues: ClueTable, forms: Ints | int = -1
) -> dict[str, Floats]:
    """Features of each candidate in its text. `texts` ascends. A candidate's own form, in `forms`, is no clue."""
    related, linking, linked = _relations(cache, candidates, texts, clues.concepts)
    weights = clues.weights[texts] * (clues.forms[texts] != np.reshape(forms, (-1, 1)))
    itself = (clues.concepts[texts] == candidates[:, np.newaxis]) & (weights > 0)
    weights *= ~itself
    related *= weights > 0
    total = weights.sum(axis=1)
    return {
        "clues": np.log1p(total),
        "named otherwise": itself.any(axis=1).astype(np.float32),
        "mean relatedness": (weights * related).sum(axis=1) / (total + 0.1),
        "related share": (weights * (related > 0)).sum(axis=1) / (total + 0.1),
        "closest clues": np.sort(related, axis=1)[:, -_CLOSEST:].mean(axis=1),
        "clues that link to it": np.log1p(4 * (weights * linking).sum(axis=1)),
        "clues that it links to": np.log1p(4 * (weights * linked).sum(axis=1)),
    }


def chance_relatedness(cache: Cache, concepts: Ints) -> Floats:
    """To the targets of links drawn from all over the wiki. It is high for a hub, and for anything in a small wiki."""
    links = np.linspace(0, len(cache.outlinks), _CHANCE_LINKS, endpoint=False).astype(np.int64)[: len(cache.outlinks)]
    distinct, which = np.unique(concepts, return_inverse=True)
    totals = ConceptColumns(cache, cache.outlinks[links]).relatedness(distinct).sum(axis=1)
    chance: Floats = totals[which] / max(len(links), 1)
    return chance


def lead_over_rivals(values: Floats, questions: Ints) -> Floats:
    """How far each candidate is above the best other one for its question, or above 0."""
    best = np.zeros((2, questions.max(initial=0) + 1))
    top = best_of(values, questions, 2)
    best[(np.diff(questions[top], prepend=-1) == 0).astype(int), questions[top]] = values[top]
    lead: Floats = values - np.where(values >= best[0, questions], best[1, questions], best[0, questions])
    return lead


def _relations(cache: Cache, candidates: Ints, texts: Ints, concepts: Ints) -> tuple[Floats, Bools, Bools]:
    """For each candidate and each clue of its text: their relatedness, and the link in each direction."""
    shape = len(candidates), concepts.shape[1]
    related, linking, linked = np.zeros(shape, np.float32), np.zeros(shape, bool), np.zeros(shape, bool)
    for first in range(0, len(concepts), _TEXTS_AT_ONCE):
        part = slice(*np.searchsorted(texts, [first, first + _TEXTS_AT_ONCE]))
        rows, row_of = np.unique(candidates[part], return_inverse=True)
        columns, column_of = np.unique(concepts[first : first + _TEXTS_AT_ONCE], return_inverse=True)
        if len(rows):
            cells = row_of[:, np.newaxis], column_of[texts[part] - first]
            related[part] = ConceptColumns(cache, columns).relatedness(rows)[cells]
            linking[part], linked[part] = _links(cache, columns, rows).T[cells], _links(cache, rows, columns)[cells]
    return related, linking, linked


def _links(cache: Cache, sources: Ints, targets: Ints) -> Bools:
    """`targets` ascends."""
    positions, counts = positions_in(cache.outlink_offsets, sources)
    ends = cache.outlinks[positions]
    places = np.minimum(np.searchsorted(targets, ends), len(targets) - 1)
    found = targets[places] == ends
    links = np.zeros((len(sources), len(targets)), bool)
    links[np.repeat(np.arange(len(sources)), counts)[found], places[found]] = True
    return links
