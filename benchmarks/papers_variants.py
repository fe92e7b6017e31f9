"""Altered methods and wikis, which show where the scores in docs/papers.md come from."""

import copy
from dataclasses import replace
from itertools import product

import numpy as np

from namesakes.disambig.evaluation.results import Evaluation
from namesakes.disambig.evaluation.trials import evaluate, left_out_choices
from namesakes.disambig.methods.base import Grouping, SimilarityMethod
from namesakes.disambig.methods.lda.method import Lda
from namesakes.disambig.methods.lda.senses import Senses
from namesakes.disambig.settings import Settings
from namesakes.disambig.terms import cosines, count_terms, document_frequencies, named_entities, tf_idf, unit_rows
from namesakes.graph.support.arrays import offsets_of


class PlainBag(SimilarityMethod):
    """The textbook weighting, tf × ln(n / df), over every word."""

    name = "plain-bow"

    def similarity(self, pile, settings):
        parts = zip(pile.tokens, named_entities(pile, "en"), strict=True)
        counts = count_terms([np.concatenate([tokens.hashes, names]) for tokens, names in parts]).counts
        counts.data *= np.log(len(pile) / document_frequencies(counts))[counts.indices]
        return cosines(unit_rows(counts))


class ConceptIdf(SimilarityMethod):
    """Concepts weighted as `bow` weighs words."""

    name = "concept-idf"
    needs_network = True

    def similarity(self, pile, settings):
        occurrences = [vector.rows[vector.occurring].astype(np.uint64) for vector in pile.concepts]
        return cosines(tf_idf(count_terms(occurrences).counts))


class MergingAlone(Lda):
    """The step that chooses LDA's number of senses, started from single documents in place of topics."""

    def cluster(self, pile, settings):
        return Grouping(Senses.of(pile, "en", None).merged(np.arange(len(pile))))


def ws_grid(corpus, network):
    """For each name, the result of `ws` at every merging threshold under every combination of its options."""
    grid = [
        Settings(options={"keyphraseness": keyphraseness, "prune": prune, "hubs": hubs})
        for keyphraseness, prune, hubs in product((0.02, 0.04, 0.08), (0.02, 0.04), (1e-4, 2e-4))
    ]
    return [
        [
            replace(found.names[0], scores=scores, threshold=threshold)
            for settings in grid
            for found in evaluate([labelled], "ws", settings, network, curves=True)
            for threshold, scores in found.curve.items()
        ]
        for labelled in corpus
    ]


def left_out(grid, measure):
    """Each name under the options and threshold that are best on the other names."""
    choices = left_out_choices(np.array([[getattr(cell.scores, measure) for cell in row] for row in grid]))
    return Evaluation("ws", [row[choice] for row, choice in zip(grid, choices, strict=True)])


def thinned(network, one_in):
    """The network with the links of only a random share of its articles. Surface forms stay as they are."""
    cache = network.cache
    linking = np.random.default_rng(0).random(len(cache)) < 1 / one_in
    inward = linking[cache.inlinks]
    outward = np.repeat(linking, np.diff(cache.outlink_offsets))
    thin = copy.copy(network)
    thin.cache = replace(
        cache,
        inlinks=cache.inlinks[inward],
        inlink_offsets=offsets_of(inward)[cache.inlink_offsets],
        outlinks=cache.outlinks[outward],
        outlink_offsets=offsets_of(outward)[cache.outlink_offsets],
    )
    return thin
