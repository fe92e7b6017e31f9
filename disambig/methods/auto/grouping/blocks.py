"""From readings to entities. A large pile is grouped a block at a time, so its cost grows linearly."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .....graph.support.arrays import Bools, Floats, Ints
from .....graph.support.progress import task
from ....settings import Settings
from ...base import Grouping
from ...linkage import affinities, cut, merge_tree
from ..encoders.substitutes import compare_substitutes
from ..evidence.reading import Reading
from ..judge.model import Judge
from ..judge.stopping import best_stop, standing
from .candidates import Candidates
from .known_count import split_into

BLOCK = 1000

_JOINING = 0.35
_NEWCOMERS = 0.4
_UNPLACED = -1


def canonical_order(readings: Sequence[Reading]) -> Ints:
    """A shuffle that depends on the documents alone, so that their order cannot change a result."""
    return np.array(sorted(range(len(readings)), key=lambda at: readings[at].key), np.int64)


def group(readings: Sequence[Reading], judge: Judge, settings: Settings) -> Grouping:
    order = canonical_order(readings)
    first = order[: max(BLOCK, settings.k or 0)]
    block = [readings[at] for at in first]
    features, chances, several = judge.rate(block)
    merges = merge_tree(chances, settings.linkage)
    threshold = settings.threshold
    labels, confidence = np.full(len(order), _UNPLACED), np.ones(len(order))
    evidence: list[str] = []
    if settings.k is None:
        if threshold is None:
            merges, threshold = best_stop(chances, merges)
        labels[first] = cut(merges, len(block), threshold=threshold)
    else:
        substitutes = partial(compare_substitutes, block, settings)
        labels[first], substituted = split_into(settings.k, features, chances, merges, substitutes)
        evidence = ["substitutes for the name"] * substituted
    confidence[first] = judge.confidence.chances(standing(chances, labels[first]))
    grouping = Grouping(
        labels, confidence, threshold=threshold, flags=_flags(readings, first, several), evidence=evidence
    )
    if len(first) < len(order):
        _place_the_rest(readings, judge, settings, grouping, confidence)
    else:
        places = np.argsort(order)
        grouping.similarity = chances[np.ix_(places, places)]
        nodes = np.concatenate([order, len(order) + np.arange(len(merges))])
        grouping.merges = np.column_stack([nodes[merges[:, :2].astype(int)], merges[:, 2]])
    return grouping


def extend(readings: Sequence[Reading], judge: Judge, settings: Settings, earlier: Ints) -> Grouping:
    labels = np.concatenate([earlier, np.full(len(readings) - len(earlier), _UNPLACED)])
    confidence = np.ones(len(labels))
    grouping = Grouping(labels, confidence, threshold=_joining(settings))
    _place_the_rest(readings, judge, settings, grouping, confidence)
    return grouping


def _flags(readings: Sequence[Reading], places: Ints, several: Bools) -> dict[int, list[str]]:
    absent = {at: ["name-absent"] for at in places.tolist() if not readings[at].mentions}
    return absent | {at: ["several-bearers"] for at in places[several].tolist()}


def _joining(settings: Settings) -> float:
    return _JOINING if settings.threshold is None else settings.threshold


def _place_the_rest(
    readings: Sequence[Reading], judge: Judge, settings: Settings, grouping: Grouping, confidence: Floats
) -> None:
    """Fills in the labels, flags and `confidence`. Newcomers are judged beside the placed documents most like them."""
    order, labels = canonical_order(readings), grouping.labels
    waiting = order[labels[order] == _UNPLACED]
    candidates, step = Candidates(readings), int(BLOCK * _NEWCOMERS)
    with task("Placing documents", len(waiting)) as advance:
        for start in range(0, len(waiting), step):
            new = waiting[start : start + step]
            known = candidates.for_newcomers(new, order[labels[order] != _UNPLACED], labels, BLOCK - len(new))
            places = np.concatenate([known, new])
            _, chances, several = judge.rate([readings[at] for at in places])
            grouping.flags |= _flags(readings, new, several[len(known) :])
            labels[new] = _join_or_found(chances, labels[known], labels.max() + 1, settings)
            rated = slice(None) if len(places) == len(labels) else slice(len(known), None)
            confidence[places[rated]] = judge.confidence.chances(standing(chances, labels[places]))[rated]
            advance(len(new))


def _join_or_found(chances: Floats, known: Ints, next_label: int, settings: Settings) -> Ints:
    """Labels for the documents that follow the `known` ones."""
    entities, compact = np.unique(known, return_inverse=True)
    closeness = affinities(chances[len(known) :, : len(known)], compact, settings.linkage)
    labels: Ints = entities[closeness.argmax(axis=1)]
    if settings.k is None:
        strangers = np.flatnonzero(closeness.max(axis=1) < _joining(settings))
        merges = merge_tree(chances[np.ix_(len(known) + strangers, len(known) + strangers)], settings.linkage)
        labels[strangers] = next_label + cut(merges, len(strangers), threshold=_joining(settings))
    return labels
