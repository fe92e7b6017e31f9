"""The concepts of documents as users see them: with titles and places."""

from collections.abc import Sequence

import numpy as np

from ..graph.network.cache import Cache
from ..graph.network.network import Network
from ..graph.runs.model import WeightedConcept
from ..graph.support.arrays import offsets_of
from .concepts.recognition import ConceptVector
from .document import Document
from .pile import Pile
from .readers import Columns, Source, read_documents

_DOCUMENTS_AT_ONCE = 500


def annotate(
    source: Source,
    network: Network | None = None,
    *,
    name: str = "",
    min_weight: float = 0.0,
    columns: Columns | None = None,
) -> list[tuple[Document, list[WeightedConcept]]]:
    """Each document of `source` (see `read_documents`) with its concepts, heaviest first.

    Mentions of `name` are passed over, as they are when clustering.
    """
    documents = read_documents(source, columns=columns)
    network = network or Network.open()
    annotated = []
    for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
        pile = Pile(name, documents[start : start + _DOCUMENTS_AT_ONCE], network)
        for document, concepts in zip(
            pile.documents, titled(network.cache, pile.documents, pile.concepts), strict=True
        ):
            annotated.append((document, [concept for concept in concepts if concept.weight >= min_weight]))
    return annotated


def titled(
    cache: Cache, documents: Sequence[Document], vectors: Sequence[ConceptVector]
) -> list[list[WeightedConcept]]:
    rows = np.unique(np.concatenate([np.empty(0, np.int64), *(vector.rows for vector in vectors)]))
    titles = dict(zip(rows.tolist(), cache.titles(rows), strict=True))
    return [
        _titled(vector, titles, document.content, len(document.text))
        for vector, document in zip(vectors, documents, strict=True)
    ]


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
