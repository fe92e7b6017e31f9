"""The features of pairs of documents. Each is named `view/detail`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from .....graph.errors import InputError
from .....graph.support.arrays import Floats, Hashes, Ints, offsets_of
from .....graph.support.hashing import ABSENT, HashIndex
from ....terms import cosines

_NEIGHBOURS = 3
_LARGEST_DENSE = 130


class Bag(NamedTuple):
    terms: Hashes
    weights: Floats


@dataclass
class Features:
    """Symmetric matrices, and values of documents and of the pile, from which any pair's features come."""

    size: int
    of_pairs: dict[str, Floats] = field(default_factory=dict)
    of_documents: dict[str, Floats] = field(default_factory=dict)
    of_pile: dict[str, float] = field(default_factory=dict)
    embedded: list[str] = field(default_factory=list)
    """The views whose similarity is a cosine of vectors. That of bags is the root of one."""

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

    def add_both_ways(self, name: str, directed: Floats) -> None:
        """What differs by the pair's order, as `name` with "lower" and with "higher"."""
        self.of_pairs[f"{name}lower"] = np.minimum(directed, directed.T)
        self.of_pairs[f"{name}higher"] = np.maximum(directed, directed.T)

    def add_view(self, view: str, similarity: Floats, embedded: bool = False) -> None:
        """The pairs' similarity, beside what is usual for each document."""
        self.embedded += [view] * embedded
        np.fill_diagonal(similarity, 0)
        nearest = min(_NEIGHBOURS, self.size - 1)
        self.of_pairs[f"{view}/similarity"] = similarity
        self.of_documents[f"{view}/nearest"] = np.partition(similarity, -nearest)[:, -nearest:].mean(axis=1)
        self.of_documents[f"{view}/usual"] = similarity.sum(axis=1) / (self.size - 1)


def term_vectors(bags: Sequence[Bag]) -> csr_array:
    """Rows of unit length."""
    owners, terms, columns, _, weights = _cells(bags)
    return csr_array((weights, columns, offsets_of(np.bincount(owners, minlength=len(bags)))), (len(bags), len(terms)))


def bag_cosines(bags: Sequence[Bag]) -> Floats:
    """Those of `term_vectors`, but for the diagonal. Sparse arrays cost a small pile more to set up than to use."""
    if len(bags) > _LARGEST_DENSE:
        return cosines(term_vectors(bags))
    owners, _, columns, counts, weights = _cells(bags)
    shared, places = counts[columns] > 1, np.cumsum(counts > 1) - 1
    vectors = np.zeros((len(bags), (counts > 1).sum()), np.float32)
    vectors[owners[shared], places[columns[shared]]] = weights[shared]
    similarity: Floats = (vectors @ vectors.T).clip(0, 1)
    return similarity


def bag_shares(bags: Sequence[Bag], wholes: Sequence[Bag]) -> Floats:
    """How much of each bag's squared weight lies in terms that each of `wholes` has."""
    owners, terms, columns, _, weights = _cells(bags)
    found = np.concatenate([whole.terms for whole in wholes])
    places = HashIndex(terms).find(found)
    known = places != ABSENT
    holders = np.repeat(np.arange(len(wholes)), [len(whole.terms) for whole in wholes])[known]
    cells, shape = (places[known], holders), (len(terms), len(wholes))
    held = csr_array((np.ones(len(holders), np.float32), cells), shape)
    shares: Floats = (csr_array((weights**2, (owners, columns)), (len(bags), len(terms))) @ held).toarray()
    return shares


def _cells(bags: Sequence[Bag]) -> tuple[Ints, Hashes, Ints, Ints, Floats]:
    """The cells of `term_vectors`: their rows, all terms, their columns, each term's bags, and their values."""
    owners = np.repeat(np.arange(len(bags)), [len(bag.terms) for bag in bags])
    terms, columns, counts = np.unique(np.concatenate([bag.terms for bag in bags]), False, True, True)
    # Terms that many have count only a little less: they may mark the main bearer.
    weights = np.concatenate([bag.weights for bag in bags]) * np.sqrt(np.log((len(bags) + 10) / (counts + 1)))[columns]
    lengths = np.sqrt(np.bincount(owners, weights**2, len(bags))).clip(1e-30)
    return owners, terms, columns, counts, (weights / lengths[owners]).astype(np.float32)


def normalised(products: Floats) -> Floats:
    """Cosines, from the products of all pairs of some vectors."""
    lengths = np.sqrt(products.diagonal().clip(1e-9))
    scaled: Floats = products / lengths / lengths[:, None]
    return scaled


def shared_terms(ours: Bag, theirs: Bag) -> Hashes:
    """The weightiest first."""
    terms, here, there = np.intersect1d(ours.terms, theirs.terms, assume_unique=True, return_indices=True)
    weightiest: Hashes = terms[np.argsort(-ours.weights[here] * theirs.weights[there], kind="stable")]
    return weightiest


def bag_of(terms: Hashes, rarities: Floats, closeness: Floats | None = None) -> Bag:
    """A term weighs its rarity, times the closeness of its closest use, and a little more for each other."""
    if not len(terms):
        return Bag(terms, np.empty(0, np.float32))
    order = terms.argsort()
    terms, near = terms[order], np.ones(len(terms)) if closeness is None else closeness[order].astype(np.float64)
    opens = np.ones(len(terms), bool)
    np.not_equal(terms[1:], terms[:-1], out=opens[1:])
    (firsts,) = opens.nonzero()
    closest = np.maximum(np.maximum.reduceat(near, firsts), 1e-9)
    uses = np.maximum(np.add.reduceat(near, firsts) / closest, 1)
    rarest = rarities[np.maximum.reduceat(order, firsts)]
    return Bag(terms[firsts], (rarest * closest * (1 + np.log(uses))).astype(np.float32))
