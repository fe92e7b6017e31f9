"""The features of pairs of records. Each is named `view/detail`."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from ......graph.support.arrays import Bools, Floats, offsets_of
from .....terms import cosines, unit_rows
from ....linkage import cut, merge_tree
from ..features import Features, normalised
from .groups import add_groups, years_of
from .reading import MEANING, OWN_FIELDS, Record
from .wording import Weights

_NEIGHBOURS = 3
_LARGEST_DENSE, _LARGEST_SEEN = 130, 600
_MANY_COAUTHORS = 12
_ROUNDING = 0.003
_TELLING_COAUTHORS, _VAGUE_SHARE = 0.08, 0.6
_SAME_ADDRESS, _SAME_TITLE = 0.8, 0.97


def compare_records(records: Sequence[Record], same: Bools, apart: Bools) -> Features:
    """Needs two records or more. `same` and `apart` are the pairs that are known to be one bearer, and two."""
    features = Features(len(records))
    pairs = features.of_pairs
    shared_coauthors = _add_coauthors(features, records)
    for view in ("title", "keywords", "e-mail"):
        _add_terms(features, view, overlaps([record.terms[view] for record in records]))
    for view in ("wording", "venue", "affiliation"):
        _add_terms(features, view, shared := overlaps([record.terms[view] for record in records]))
        pairs[f"{view}/shared"] = np.log1p(2 * shared)
        _add_surroundings(features, view)
    features.of_documents["wording/abstract"] = np.array([record.has_text for record in records], np.float32)
    _add_meaning(features, records)
    _add_names(features, records, apart)
    _add_own_fields(features, records)
    _add_years(features, records)
    features.of_pile["pile/size"] = float(np.log(min(len(records), _LARGEST_SEEN)))
    tied = same | (shared_coauthors > _TELLING_COAUTHORS)
    tied |= (pairs["e-mail/similarity"] > _SAME_ADDRESS) | (pairs["title/similarity"] > _SAME_TITLE)
    circles = cut(merge_tree((tied & ~apart).astype(np.float32), "single"), len(records), threshold=1)
    add_groups(features, records, circles, "circle")
    return features


def own_field_inputs(key: str) -> tuple[str, str]:
    return f"{OWN_FIELDS}/{key}/shared", f"{OWN_FIELDS}/{key}/different"


def overlaps(rows: Sequence[Weights]) -> Floats:
    """The products of all pairs of rows. A term that many of them have counts a little less."""
    size, terms = len(rows), list(chain.from_iterable(rows))
    columns = {term: at for at, term in enumerate(dict.fromkeys(terms))}
    weights = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32, len(terms))
    places = np.fromiter(map(columns.__getitem__, terms), np.int32, len(terms))
    counts, lengths = np.bincount(places), [len(row) for row in rows]
    weights *= np.sqrt(np.log((size + 10) / (counts + 1)) / np.log((size + 10) / 2), dtype=np.float32)[places]
    owners = np.repeat(np.arange(size), lengths)
    squares = np.bincount(owners, weights**2, size).astype(np.float32)
    if size > _LARGEST_DENSE:
        vectors = unit_rows(csr_array((weights, places, offsets_of(lengths)), shape=(size, len(columns))))
        products: Floats = cosines(vectors) * np.outer(np.sqrt(squares), np.sqrt(squares))
    else:
        dense = np.zeros((size, len(columns)), np.float32)
        dense[owners, places] = weights
        products = dense[:, counts > 1] @ dense[:, counts > 1].T
    np.fill_diagonal(products, squares)
    return products


def _add_terms(features: Features, view: str, products: Floats) -> None:
    _add_similarity(features, view, np.sqrt(normalised(products)))


def _add_similarity(features: Features, view: str, similarity: Floats) -> None:
    features.of_documents[f"{view}/present"] = (similarity.diagonal() > 0.5).astype(np.float32)
    np.fill_diagonal(similarity, 0)
    features.of_pairs[f"{view}/similarity"] = similarity


def _add_surroundings(features: Features, view: str) -> None:
    similarity, present = features.of_pairs[f"{view}/similarity"], features.of_documents[f"{view}/present"].sum()
    nearest = min(_NEIGHBOURS, features.size - 1)
    features.of_documents[f"{view}/nearest"] = np.partition(similarity, -nearest)[:, -nearest:].mean(axis=1)
    features.of_pile[f"{view}/usual"] = float(similarity.sum() / np.maximum(present * (present - 1), 1))


def _add_coauthors(features: Features, records: Sequence[Record]) -> Floats:
    """Returns the weight of the co-authors that each pair shares."""
    sure, initialled, spelt = (
        overlaps([record.terms[view] for record in records]) for view in ("co-authors", "initialled", "spelt out")
    )
    vague = np.where(initialled - spelt > _ROUNDING, initialled - spelt, np.float32(0))
    features.of_pairs["co-authors/spelt out"] = np.log1p(4 * sure)
    features.of_pairs["co-authors/by initial"] = np.log1p(4 * vague)
    _add_terms(features, "co-authors", sure + vague)
    _add_surroundings(features, "co-authors")
    counts = [min(len(record.terms["initialled"]), _MANY_COAUTHORS) for record in records]
    features.of_documents["co-authors/count"] = np.log1p(counts, dtype=np.float32)
    return sure + _VAGUE_SHARE * vague


def _add_meaning(features: Features, records: Sequence[Record]) -> None:
    embedded = [at for at, record in enumerate(records) if MEANING in record.vectors]
    vectors = np.array([records[at].vectors[MEANING] for at in embedded], np.float32, ndmin=2)
    similarity = np.zeros((len(records), len(records)), np.float32)
    similarity[np.ix_(embedded, embedded)] = vectors @ vectors.T
    _add_similarity(features, MEANING, similarity)
    _add_surroundings(features, MEANING)


def _add_own_fields(features: Features, records: Sequence[Record]) -> None:
    for key in records[0].own_values:
        similarity = np.sqrt(normalised(overlaps([record.terms[f"{OWN_FIELDS}/{key}"] for record in records])))
        present = similarity.diagonal() > 0.5
        shared, different = own_field_inputs(key)
        features.of_pairs |= {shared: similarity, different: (1 - similarity) * np.outer(present, present)}


def _add_names(features: Features, records: Sequence[Record], apart: Bools) -> None:
    pairs = features.of_pairs
    pairs["written name/shared"] = shared = np.sqrt(overlaps([record.terms["written name"] for record in records]))
    features.of_documents["written name/telling"] = shared.diagonal().copy()
    forms = np.unique([" ".join(record.identity.name.given) for record in records], return_inverse=True)[1]
    pairs["written name/equal"] = (forms[:, None] == forms).astype(np.float32)
    pairs["written name/contradiction"] = apart.astype(np.float32)
    features.of_pile["name/surname"] = records[0].sought.surname_rarity
    features.of_pile["name/given name"] = records[0].sought.given_rarity
    features.of_pile["name/middle name"] = records[0].sought.has_middle_name


def _add_years(features: Features, records: Sequence[Record]) -> None:
    years = years_of(records)
    gaps = np.log1p(np.abs(years[:, None] - years).clip(0, 100)) / 2
    features.of_pairs["years/apart"] = gaps * np.outer(years > 0, years > 0)
    features.of_documents["years/present"] = (years > 0).astype(np.float32)
