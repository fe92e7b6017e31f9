"""Splits a pile into a known number of entities. The dendrogram's top branches are often stray documents."""

import numpy as np
from scipy.linalg import eigh, inv, qr
from scipy.special import softmax

from ...graph.arrays import Floats, Ints
from ..linkage import affinities, cut
from .comparison import EVIDENCE, Features
from .stopping import best_threshold

MEANING_WEIGHT = 0.25
"""Beside the words' 1 in the first split. Embeddings would sooner split by subject than by entity."""

_MANY_EACH, _UNDECIDED, _TOLERANCE = 30, 0.55, 0.06
_WORD_VIEWS = ("stems", "page", "names")
_ROUNDS = 20
_MEANING_SHARE, _RIDGE, _SHARPNESS = 0.13, 0.5, 2


def split_into(k: int, features: Features, chances: Floats, merges: Floats) -> Ints:
    """A split of the whole leans to even sizes, so the pairs' ratings must not speak against it."""
    branches = _largest_branches(k, chances, merges)
    if k == 1 or len(chances) < _MANY_EACH * k:
        return branches
    whole = _split_as_a_whole(k, features)
    if len(np.unique(whole)) < k:
        return branches
    undecided = (4 * chances * (1 - chances)).mean() > _UNDECIDED
    return whole if undecided or _across(whole, chances) < _across(branches, chances) + _TOLERANCE else branches


def _across(labels: Ints, chances: Floats) -> float:
    return float(chances[labels[:, None] != labels].mean())


def _largest_branches(k: int, chances: Floats, merges: Floats) -> Ints:
    size = len(chances)
    natural = cut(merges, size, threshold=best_threshold(chances, merges))
    if natural.max() < k:
        return cut(merges, size, k=k)
    largest = np.argsort(-np.bincount(natural), kind="stable")[:k]
    closeness = affinities(chances, natural)[:, largest] + (natural[:, None] == largest)
    joined: Ints = closeness.argmax(axis=1)
    return joined


def _split_as_a_whole(k: int, features: Features) -> Ints:
    """Where no single pair is telling, many weak likenesses together still are."""
    words, meanings = (
        [features.of_pairs[name] for view in views if (name := f"{view}/similarity") in features.of_pairs]
        for views in (_WORD_VIEWS, EVIDENCE["meaning"])
    )
    likeness = _blend(words) + MEANING_WEIGHT * _blend([cosines.clip(0) ** 2 for cosines in meanings])
    return _reviewed(np.eye(k)[_spectral(k, likeness + 1e-4)], _kernel(words, meanings))


def _blend(similarities: list[Floats]) -> Floats:
    blend: Floats = np.sum([one / (one.mean() + 1e-6) / len(similarities) for one in similarities], axis=0)
    return blend


def _spectral(k: int, likeness: Floats) -> Ints:
    degrees = likeness.sum(axis=1)
    degrees += 0.1 * degrees.mean()
    size = len(likeness)
    points = eigh(likeness / np.sqrt(np.outer(degrees, degrees)), subset_by_index=(size - k, size - 1))[1]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    # k-means, from the points that are furthest from each other's span: no seed is needed.
    centres = points[qr(points.T, mode="r", pivoting=True)[1][:k]]
    for _ in range(_ROUNDS):
        labels: Ints = (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        members = labels == np.arange(k)[:, None]
        centres = members @ points / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return labels


def _kernel(words: list[Floats], meanings: list[Floats]) -> Floats:
    """The documents' products once their mean is taken away. Similarities of words are roots of cosines."""
    itself = np.eye(len(words[0]))
    kernel = (1 - _MEANING_SHARE) * _centred(np.mean(np.square(words), axis=0) + itself)
    for cosines in meanings:
        products = _centred(cosines + itself)
        kernel += _MEANING_SHARE / len(meanings) * products / products.diagonal().mean().clip(1e-6)
    return kernel


def _centred(products: Floats) -> Floats:
    means = products.mean(axis=0)
    centred: Floats = products - means - means[:, None] + means.mean()
    return centred


def _reviewed(shares: Floats, kernel: Floats) -> Ints:
    """Moves each document to the entity that a ridge regression on all the others predicts for it."""
    sway = leave_one_out(kernel)
    for _ in range(_ROUNDS):
        predicted = sway @ (shares - shares.mean(axis=0))
        shares = (shares + softmax(_SHARPNESS * predicted / (predicted.std() + 1e-9), axis=1)) / 2
    labels: Ints = shares.argmax(axis=1)
    return labels


def leave_one_out(kernel: Floats) -> Floats:
    """Row i, times all answers, is what a regression fitted without document i predicts for it."""
    inverse = inv(kernel + _RIDGE * np.eye(len(kernel)))
    sway: Floats = np.eye(len(kernel)) - inverse / inverse.diagonal()[:, None]
    return sway
