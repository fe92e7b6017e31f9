"""Compares whole groups of records. One that lacks an affiliation, say, still has that of its group."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ......graph.support.arrays import Floats, Ints
from ..features import Features, normalised
from .reading import MEANING, Record

_POOLED = ("co-authors", "wording", "venue", "affiliation", MEANING)


def add_groups(features: Features, records: Sequence[Record], labels: Ints, kind: str) -> None:
    """Gives each pair the features of its two groups, as `view/kind`."""
    pairs, documents, size = features.of_pairs, features.of_documents, features.size
    members = csr_array((np.ones(size, np.float32), (labels, np.arange(size))))
    sizes = np.bincount(labels).astype(np.float32)

    def summed(values: Floats) -> Floats:
        sums: Floats = members @ (members @ values).T
        return sums

    between = {}
    for view in _POOLED:
        similarity, present = pairs[f"{view}/similarity"], documents[f"{view}/present"]
        # Similarities of terms are roots of cosines.
        pooled = normalised(summed((similarity if view == MEANING else similarity**2) + np.diag(present)))
        between[f"{view}/{kind}"] = pooled if view == MEANING else np.sqrt(pooled)
    between[f"written name/{kind}"] = np.sqrt(normalised(summed(pairs["written name/shared"] ** 2)))
    contradicting = summed(pairs["written name/contradiction"]) / np.outer(sizes, sizes)
    between[f"written name/contradiction of {kind}"] = np.sqrt(contradicting)
    between[f"years/{kind}"] = _years_between(years_of(records), labels)
    between[f"{kind}/same"] = np.eye(len(sizes), dtype=np.float32)
    pairs |= {name: values[labels].take(labels, axis=1) for name, values in between.items()}
    for view in ("co-authors", "affiliation"):
        documents[f"{view}/in {kind}"] = np.sign(members @ documents[f"{view}/present"])[labels]
    documents[f"{kind}/size"] = np.log(np.minimum(sizes, 100))[labels] / 2
    documents[f"{kind}/share"] = sizes[labels] / size
    features.of_pile[f"{kind}/count"] = len(sizes) / size
    features.of_pile[f"{kind}/lone"] = float((sizes == 1).sum() / size)
    features.of_pile[f"{kind}/largest"] = float(sizes.max() / size)


def years_of(records: Sequence[Record]) -> Floats:
    """0 where unknown."""
    return np.array([record.said.year or 0 for record in records], np.float32)


def _years_between(years: Floats, labels: Ints) -> Floats:
    """Negative where two groups' years overlap."""
    first, last = np.full(labels.max() + 1, 9999, np.float32), np.zeros(labels.max() + 1, np.float32)
    np.minimum.at(first, labels[years > 0], years[years > 0])
    np.maximum.at(last, labels, years)
    gaps = np.maximum(first[:, None] - last, first - last[:, None])
    scaled: Floats = np.sign(gaps) * np.log1p(np.abs(gaps).clip(0, 100)) * np.outer(last > 0, last > 0) / 2
    return scaled
