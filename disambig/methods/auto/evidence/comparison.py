"""The features of pairs of documents. Each is named `view/detail`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from .....graph.errors import InputError
from .....graph.support.arrays import Floats, Hashes, Ints, offsets_of
from ....terms import cosines, document_frequencies, unit_rows
from .reading import Bag, Reading

EVIDENCE = {
    "words": ("page", "rare", "around", "names"),
    "words near the name": ("near", "stems", "beside"),
    "phrases": ("phrases",),
    "title and address": ("heading", "site"),
    "middle initials": ("initials",),
    "meaning": ("passage", "keywords", "surroundings", "second passage", "nearby topics", "page topics"),
}
"""The views of a document that make up each kind of evidence."""

_NEIGHBOURS = 3
_SOUGHT_IN_PAGES = ("near", "heading")
_LARGEST_SEEN = 600


@dataclass
class Features:
    """Symmetric matrices, and values of documents and of the pile, from which any pair's features come."""

    size: int
    of_pairs: dict[str, Floats] = field(default_factory=dict)
    of_documents: dict[str, Floats] = field(default_factory=dict)
    of_pile: dict[str, float] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        sides = [f"{name}, {side}" for name in self.of_documents for side in ("lower", "higher")]
        return [*self.of_pairs, *sides, *self.of_pile]

    def gather(self, names: Sequence[str], a: Ints, b: Ints) -> Floats:
        """One row for each pair (a[i], b[i]), and one column a name."""
        columns = np.empty((len(names), len(a)), np.float32)
        cells = a * self.size + b
        for name, column in zip(names, columns, strict=True):
            stem, _, side = name.rpartition(", ")
            if name in self.of_pairs:
                column[:] = self.of_pairs[name].take(cells)
            elif name in self.of_pile:
                column[:] = self.of_pile[name]
            elif (values := self.of_documents.get(stem)) is not None:
                (np.minimum if side == "lower" else np.maximum)(values.take(a), values.take(b), out=column)
            else:
                raise InputError(f"The model asks for {name!r}, which this release lacks. Train it again.")
        return columns.T


def compare(readings: Sequence[Reading]) -> Features:
    """Needs two readings or more."""
    features = Features(len(readings))
    bags = {view: [reading.bags[view] for reading in readings] for view in readings[0].bags}
    for view, found in bags.items():
        _add_view(features, view, np.sqrt(cosines(term_vectors(found))))
    for view in readings[0].vectors:
        dense = np.array([reading.vectors[view] for reading in readings])
        _add_view(features, view, dense @ dense.T)
    words = np.unique(np.concatenate([bag.terms for view in ("page", *_SOUGHT_IN_PAGES) for bag in bags[view]]))
    in_pages = term_vectors(bags["page"], words).sign().T.tocsr()
    for view in _SOUGHT_IN_PAGES:
        shares = np.sqrt((term_vectors(bags[view], words).power(2) @ in_pages).toarray())
        features.of_pairs[f"{view}/in the other, lower"] = np.minimum(shares, shares.T)
        features.of_pairs[f"{view}/in the other, higher"] = np.maximum(shares, shares.T)
    features.of_pairs |= _initials(readings)
    for trait in readings[0].traits:
        features.of_documents[f"traits/{trait}"] = np.array([r.traits[trait] for r in readings], np.float32)
    features.of_pile["pile/size"] = float(np.log(min(len(readings), _LARGEST_SEEN)))
    features.of_pile["pile/length"] = float(features.of_documents["traits/length"].mean())
    return features


def term_vectors(bags: Sequence[Bag], columns_of: Hashes | None = None) -> csr_array:
    """Rows of unit length. Terms that many have count only a little less: they may mark the main bearer."""
    terms = np.concatenate([bag.terms for bag in bags])
    if columns_of is None:
        columns_of, columns = np.unique(terms, return_inverse=True)
    else:
        columns = np.searchsorted(columns_of, terms)
    weights, starts = np.concatenate([bag.weights for bag in bags]), offsets_of([len(b.terms) for b in bags])
    rows = csr_array((weights, columns, starts), shape=(len(bags), len(columns_of)))
    rows.data *= np.sqrt(np.log((len(bags) + 10) / (document_frequencies(rows) + 1)), dtype=np.float32)[columns]
    return unit_rows(rows)


def _add_view(features: Features, view: str, similarity: Floats) -> None:
    np.fill_diagonal(similarity, 0)
    nearest = min(_NEIGHBOURS, features.size - 1)
    features.of_pairs[f"{view}/similarity"] = similarity
    features.of_documents[f"{view}/nearest"] = np.partition(similarity, -nearest)[:, -nearest:].mean(axis=1)
    features.of_documents[f"{view}/usual"] = similarity.sum(axis=1) / (features.size - 1)


def _initials(readings: Sequence[Reading]) -> dict[str, Floats]:
    letters = sorted({letter for reading in readings for letter in reading.initials})
    has = np.array([[letter in reading.initials for letter in letters] for reading in readings], np.float32)
    counts = has.sum(axis=1)
    shares = has / np.maximum(counts, 1)[:, None]
    agree = shares @ shares.T
    return {
        "initials/agree": agree,
        "initials/differ": (np.outer(counts, counts) > 0) * (agree == 0).astype(np.float32),
        "initials/one has": np.not_equal.outer(counts > 0, counts > 0).astype(np.float32),
    }
