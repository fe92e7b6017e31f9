"""Splits a pile as a whole. Where no single pair is telling, many weak likenesses together still are."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import eigh, qr

from .....graph.support.arrays import Floats, Ints
from ...leave_one_out import for_any_sizes, for_even_sizes, leave_one_out, reviewed
from ..evidence.features import Features

MEANING_WEIGHT = 0.25
"""Beside 1 for words in the first split. Embeddings would sooner split by subject."""

_WORD_VIEWS, _MEANING_VIEWS = ("stems", "page", "names"), ("passage", "keywords")
_MEANING_SHARE = 0.13
_ROUNDS = 20


def can_split(features: Features) -> bool:
    return any(f"{view}/similarity" in features.of_pairs for view in _WORD_VIEWS)


def whole_splits(k: int, features: Features) -> tuple[Ints, Ints]:
    """One that leans to even sizes, and one that does not. Either may have fewer than `k` entities."""
    words, meanings = (
        [features.of_pairs[name] for view in views if (name := f"{view}/similarity") in features.of_pairs]
        for views in (_WORD_VIEWS, _MEANING_VIEWS)
    )
    likeness = _blend(words) + MEANING_WEIGHT * _blend([cosines.clip(0) ** 2 for cosines in meanings])
    # Similarities of words are roots of cosines.
    kernel = (1 - _MEANING_SHARE) * _centred(np.mean(np.square(words), axis=0))
    for cosines in meanings:
        kernel += _MEANING_SHARE / len(meanings) * _standardised(cosines)
    start, sway = np.eye(k)[_spectral(k, likeness + 1e-4)], leave_one_out(kernel)

    def review(verdict: Callable[[Floats, Floats], Floats]) -> Ints:
        shares = reviewed(start, lambda now: verdict(sway @ (now - now.mean(axis=0)), now), _ROUNDS)
        labels: Ints = shares.argmax(axis=1)
        return labels

    return review(for_even_sizes), review(for_any_sizes)


def _blend(similarities: list[Floats]) -> Floats:
    blend: Floats = np.sum([one / (one.mean() + 1e-6) / len(similarities) for one in similarities], axis=0)
    return blend


def _spectral(k: int, likeness: Floats) -> Ints:
    degrees = likeness.sum(axis=1)
    degrees += 0.1 * degrees.mean()
    size = len(likeness)
    points = eigh(likeness / np.sqrt(np.outer(degrees, degrees)), subset_by_index=(size - k, size - 1))[1]
    # k-means, from the points that are furthest from each other's span: no seed is needed.
    # They are picked before all have one length, or rounding would pick the first.
    furthest = qr(points.T, mode="r", pivoting=True)[1][:k]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    centres = points[furthest]
    for _ in range(_ROUNDS):
        labels: Ints = (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        members = labels == np.arange(k)[:, None]
        centres = members @ points / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return labels


def _centred(cosines: Floats) -> Floats:
    """The documents' products once their mean is taken away. `cosines` has 0 on its diagonal."""
    products = cosines + np.eye(len(cosines))
    means = products.mean(axis=0)
    centred: Floats = products - means - means[:, None] + means.mean()
    return centred


def _standardised(cosines: Floats) -> Floats:
    products = _centred(cosines)
    standardised: Floats = products / products.diagonal().mean().clip(1e-6)
    return standardised
