"""From clues to entities. A large pile is grouped a block at a time, so its cost grows linearly."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .....graph.support.arrays import Bools, Floats, Ints
from .....graph.support.progress import task
from ....settings import Settings
from ...base import Grouping
from ...linkage import affinities, cut, merge_tree
from ..evidence.base import Clues
from ..judge.consistency import among_rivals
from ..judge.judge import Judge, Rating
from ..judge.stopping import best_stop
from .candidates import Candidates
from .known_count import split_into

BLOCK = 1000
UNPLACED = -1

_NEWCOMERS = 0.4


def group(clues: Clues[Any], judge: Judge, settings: Settings) -> Grouping:
    size = min(max(BLOCK, settings.k or 0), len(clues))
    rating = judge.rate(clues.part(range(size)))
    merges, threshold = merge_tree(rating.chances, settings.linkage, rating.apart), settings.threshold
    labels, confidence = np.full(len(clues), UNPLACED), np.ones(len(clues))
    if settings.k is None:
        if threshold is None:
            merges, threshold = best_stop(rating.chances, merges)
        labels[:size] = cut(merges, size, threshold=threshold)
    else:
        labels[:size] = split_into(settings.k, rating.features, rating.chances, merges)
    confidence[:size] = judge.sureness(rating.chances, labels[:size])
    grouping = Grouping(labels, confidence, threshold=threshold, flags=rating.flags)
    if size < len(clues):
        _place_the_rest(clues, judge, settings, grouping, confidence)
    else:
        grouping.similarity, grouping.merges = rating.chances, merges
    return grouping


def extend(clues: Clues[Any], judge: Judge, settings: Settings, labels: Ints) -> Grouping:
    """Labels the documents that are `UNPLACED`."""
    confidence = np.ones(len(labels))
    grouping = Grouping(labels.copy(), confidence, threshold=settings.threshold)
    _place_the_rest(clues, judge, settings, grouping, confidence)
    return grouping


def sureness(clues: Clues[Any], judge: Judge, labels: Ints) -> Floats:
    """Each document's confidence under any grouping."""
    confidence, everyone = np.ones(len(labels)), np.arange(len(labels))
    candidates = Candidates(clues)
    for rated in [everyone] if len(labels) <= BLOCK else _steps(everyone):
        others = candidates.for_newcomers(rated, np.setdiff1d(everyone, rated), labels, BLOCK - len(rated))
        places = np.concatenate([rated, others])
        confidence[rated] = judge.sureness(judge.rate(clues.part(places)).chances, labels[places])[: len(rated)]
    return confidence


def _steps(places: Ints) -> Iterator[Ints]:
    step = int(BLOCK * _NEWCOMERS)
    return (places[start : start + step] for start in range(0, len(places), step))


def _place_the_rest(
    clues: Clues[Any], judge: Judge, settings: Settings, grouping: Grouping, confidence: Floats
) -> None:
    """Fills in the labels, flags and `confidence`. Newcomers are judged beside the placed documents most like them."""
    labels, candidates = grouping.labels, Candidates(clues)
    waiting = np.flatnonzero(labels == UNPLACED)
    with task("Placing documents", len(waiting)) as advance:
        for new in _steps(waiting):
            known = candidates.for_newcomers(new, np.flatnonzero(labels != UNPLACED), labels, BLOCK - len(new))
            places = np.concatenate([known, new])
            rating = judge.rate(clues.part(places))
            grouping.flags |= {int(places[at]): flags for at, flags in rating.flags.items() if at >= len(known)}
            barred = _contradicted(clues, labels, new, labels[known])
            labels[new] = _as_cluster_would(rating, labels[known], barred, int(labels.max()) + 1, settings)
            rated = slice(None) if len(places) == len(labels) else slice(len(known), None)
            confidence[places[rated]] = judge.sureness(rating.chances, labels[places])[rated]
            advance(len(new))


def _contradicted(clues: Clues[Any], labels: Ints, new: Ints, known: Ints) -> Bools:
    """For each newcomer and each of the `known` labels. The document that objects may be outside the block."""
    stating = {(label, clues.readings[at].identity): at for at, label in enumerate(labels.tolist())}
    witnesses = np.array([at for (label, _), at in stating.items() if label != UNPLACED], np.int64)
    witnesses = witnesses[np.isin(labels[witnesses], known)]
    members = np.equal.outer(labels[witnesses], known).astype(np.float32)
    objections: Bools = clues.contradict(new, witnesses) @ members > 0
    return objections


def _as_cluster_would(rating: Rating, known: Ints, barred: Bools, next_label: int, settings: Settings) -> Ints:
    """Labels for the documents that follow the `known` ones, whose entities neither part nor merge."""
    old, new = slice(len(known)), slice(len(known), None)
    entities, compact = np.unique(known, return_inverse=True)
    chances, apart = rating.chances.copy(), rating.apart.copy()
    chances[old, old] = compact[:, None] == compact
    rivals = np.zeros_like(apart)
    rivals[old, old] = chances[old, old] == 0
    chances = among_rivals(chances, rivals)
    apart[old, old], apart[new, old] = rivals[old, old], apart[new, old] | barred
    apart |= apart.T
    if settings.k is not None:
        closeness = affinities(np.where(apart, -1, chances)[new, old], compact, settings.linkage)
        nearest: Ints = entities[closeness.argmax(axis=1)]
        return nearest
    # No newcomer may come between the documents of an entity.
    chances[new] = chances[new].clip(max=1 - 1e-4)
    chances[:, new] = chances[new].T
    np.fill_diagonal(chances, 1)
    merges, threshold = merge_tree(chances, settings.linkage, apart), settings.threshold
    if threshold is None:
        merges, threshold = best_stop(chances, merges)
    groups = cut(merges, len(chances), threshold=max(threshold, 1e-4))
    names = np.full(groups.max() + 1, UNPLACED)
    names[groups[old]] = known
    opened = names == UNPLACED
    names[opened] = next_label + np.arange(opened.sum())
    labels: Ints = names[groups[new]]
    return labels
