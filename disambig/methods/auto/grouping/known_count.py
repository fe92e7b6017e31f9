"""Splits a pile into a known number of entities. The dendrogram's top branches are often stray documents."""

import numpy as np

from .....graph.support.arrays import Floats, Ints
from ...linkage import affinities, cut
from ..evidence.features import Features
from ..judge.stopping import best_threshold

_MANY_EACH, _UNDECIDED, _TOLERANCE = 30, 0.55, 0.06


def split_into(k: int, features: Features, chances: Floats, merges: Floats) -> Ints:
    from .whole_split import can_split, whole_splits

    branches = _largest_branches(k, chances, merges)
    if k == 1 or len(chances) < _MANY_EACH * k or not can_split(features):
        return branches
    splits = whole_splits(k, features)
    if len(np.unique(splits[0])) < k or _speak_against(chances, splits[0], branches):
        return branches
    complete = [labels for labels in splits if len(np.unique(labels)) == k]
    return max(complete, key=lambda labels: _agreement(labels, chances), default=branches)


def _speak_against(chances: Floats, whole: Ints, branches: Ints) -> bool:
    """The pairs' ratings are decided, and the split of the whole parts likelier pairs than the branches do."""
    undecided = (4 * chances * (1 - chances)).mean() > _UNDECIDED
    return not undecided and _across(whole, chances) >= _across(branches, chances) + _TOLERANCE


def _across(labels: Ints, chances: Floats) -> float:
    return float(chances[labels[:, None] != labels].mean())


def _agreement(labels: Ints, chances: Floats) -> float:
    """Proportional to the correlation of the pairs' ratings with being together."""
    pairs = np.triu_indices(len(labels), 1)
    together, rated = labels[pairs[0]] == labels[pairs[1]], chances[pairs]
    return float((rated[together].mean() - rated[~together].mean()) * together.std())


def _largest_branches(k: int, chances: Floats, merges: Floats) -> Ints:
    size = len(chances)
    natural = cut(merges, size, threshold=best_threshold(chances, merges))
    if natural.max() < k:
        return cut(merges, size, k=k)
    largest = np.argsort(-np.bincount(natural), kind="stable")[:k]
    closeness = affinities(chances, natural)[:, largest] + (natural[:, None] == largest)
    joined: Ints = closeness.argmax(axis=1)
    return joined
