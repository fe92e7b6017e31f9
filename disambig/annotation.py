"""The concepts of documents as users see them: with titles, places and probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..graph.errors import InputError
from ..graph.network.cache import Cache
from ..graph.network.network import Network
from ..graph.runs.model import WeightedConcept
from ..graph.support.arrays import offsets_of
from .concepts.linking import MIN_PROBABILITY, Linked, Links, link
from .concepts.recognition import ConceptVector, Spots, cache_for_recognising, weigh
from .document import Document
from .pile import Pile
from .readers import Columns, Source, read_documents

_DOCUMENTS_AT_ONCE = 500


@dataclass
class LinkedConcept(WeightedConcept):
    probability: float = 1.0
    """That its mentions mean this article, on average."""
    candidates: list[tuple[str, float]] | None = None
    """If asked for: the other articles that its first mention may mean, likeliest first."""

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict() | {"probability": self.probability}
        if self.candidates is not None:
            data["candidates"] = [{"title": title, "probability": chance} for title, chance in self.candidates]
        return data


def annotate(
    source: Source,
    network: Network | None = None,
    *,
    name: str = "",
    min_weight: float = 0.0,
    min_probability: float = MIN_PROBABILITY,
    candidates: int = 0,
    columns: Columns | None = None,
) -> list[tuple[Document, list[LinkedConcept]]]:
    """Each document of `source` (see `read_documents`) with its concepts, heaviest first.

    Mentions of `name` are passed over, as they are when clustering. Each link lists up to `candidates` other articles.
    """
    if not 0 <= min_probability <= 1:
        raise InputError(f"The least probability must be between 0 and 1, not {min_probability}.")
    if candidates < 0:
        raise InputError(f"The number of candidates cannot be negative, and is {candidates}.")
    documents = read_documents(source, columns=columns)
    network = network or Network.open()
    annotated = []
    for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
        pile = Pile(name, documents[start : start + _DOCUMENTS_AT_ONCE], network)
        linked, vectors = _link(pile, min_probability)
        plain = titled(network.cache, pile.documents, vectors)
        for document, links, vector, concepts in zip(pile.documents, linked.texts, vectors, plain, strict=True):
            rated = _rated(network.cache, linked, links, vector, concepts, candidates)
            annotated.append((document, [concept for concept in rated if concept.weight >= min_weight]))
    return annotated


def linked_concepts(pile: Pile) -> list[ConceptVector]:
    """As `annotate` finds them. `Pile.concepts` has the paper's mapping, for the methods that follow it."""
    items = range(len(pile))
    parts = (pile.subset(items[start : start + _DOCUMENTS_AT_ONCE]) for start in items[::_DOCUMENTS_AT_ONCE])
    return [vector for part in parts for vector in _link(part, MIN_PROBABILITY)[1]]


def titled(
    cache: Cache, documents: Sequence[Document], vectors: Sequence[ConceptVector]
) -> list[list[WeightedConcept]]:
    rows = np.unique(np.concatenate([np.empty(0, np.int64), *(vector.rows for vector in vectors)]))
    titles = dict(zip(rows.tolist(), cache.titles(rows), strict=True))
    return [
        _titled(vector, titles, document.content, len(document.text))
        for vector, document in zip(vectors, documents, strict=True)
    ]


def _link(pile: Pile, least: float) -> tuple[Linked, list[ConceptVector]]:
    cache = cache_for_recognising(pile.required_network)
    linked = link(cache, pile.texts, pile.tokens, pile.mentions, least)
    spots = [Spots(links.phrases, links.starts, links.ends) for links in linked.texts]
    return linked, weigh(cache, spots, [links.concepts for links in linked.texts])


def _rated(
    cache: Cache, linked: Linked, links: Links, vector: ConceptVector, concepts: list[WeightedConcept], candidates: int
) -> list[LinkedConcept]:
    _, firsts, counts = np.unique(vector.occurring, return_index=True, return_counts=True)
    chances = (np.bincount(vector.occurring, links.probabilities) / counts).round(4).tolist()
    rated = [LinkedConcept(**vars(one), probability=chance) for one, chance in zip(concepts, chances, strict=True)]
    for concept, first in zip(rated if candidates else (), firsts.tolist(), strict=False):
        rows, theirs = linked.candidates(links.phrases[first])
        others = zip(cache.titles(rows), theirs.round(4).tolist(), strict=True)
        concept.candidates = [(title, chance) for title, chance in others if title != concept.title][:candidates]
    return rated


def _titled(vector: ConceptVector, titles: dict[int, str], content: str, text_length: int) -> list[WeightedConcept]:
    order = np.argsort(vector.occurring, kind="stable")
    spans = list(zip(vector.starts[order].tolist(), vector.ends[order].tolist(), strict=True))
    firsts = offsets_of(np.bincount(vector.occurring, minlength=len(vector.rows))).tolist()
    # Places past the text are in the title or the snippet.
    in_text = np.bincount(vector.occurring[vector.ends <= text_length], minlength=len(vector.rows)).tolist()
    weights = vector.weights.astype(np.float64).round(5).tolist()
    return [
        WeightedConcept(titles[row], weight, content[spans[first][0] : spans[first][1]], spans[first : first + count])
        for row, weight, first, count in zip(vector.rows.tolist(), weights, firsts, in_text, strict=False)
    ]
