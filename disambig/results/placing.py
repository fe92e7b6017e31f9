"""Asks a method where new bearers belong, in the light of the user's corrections."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...graph.errors import InputError
from ...graph.runs.model import Entity, Run, Tie
from ...graph.support.arrays import Floats, Ints
from ...graph.support.progress import log
from ..methods.base import Grouping, Method
from ..methods.linkage import affinities
from ..pile import Pile
from .reopening import CLEARLY_CLOSER, settings_of


def placed(
    run: Run, method: Method, pile: Pile, earlier: Sequence[Tie], known: Sequence[Entity]
) -> tuple[Grouping, dict[int, Entity]]:
    """`pile` starts with the `earlier` ties of the `known` entities, which are returned by their labels.

    Entities that the user joined are offered apart, since a newcomer that is like only one of them still belongs.
    """
    settings, places = settings_of(run), {tie.key: at for at, entity in enumerate(known) for tie in entity.ties}
    used, labels = np.unique([places[tie.key] for tie in earlier], return_inverse=True)
    strands = _strands(run)
    keys = np.column_stack([labels, [strands.get(tie.key, 0) for tie in earlier]])
    offered, parts = np.unique(keys, axis=0, return_inverse=True)
    grouping = method.assign(pile, settings, parts.ravel(), run.details.state)
    _check_model(run, grouping)
    answers = np.asarray(grouping.labels)
    whole = np.concatenate([offered[:, 0], len(used) + np.arange(answers.max() + 1)])[answers]
    rivals = _rivals(run, {tie.key: int(label) for tie, label in zip(earlier, labels, strict=True)})
    ratings = grouping.similarity
    if any(label in rivals for label in whole[len(earlier) :].tolist()):
        ratings = method.rate(pile, settings) if ratings is None else ratings
        if ratings is not None:
            _keep_to_the_larger(whole, labels, ratings, rivals)
    if not np.array_equal(whole, answers):
        confidence = method.confidence(pile, settings, whole, ratings=ratings)
        grouping = replace(grouping, labels=whole, top_words={})
        grouping.confidence = grouping.confidence if confidence is None else confidence
    return grouping, {label: known[place] for label, place in enumerate(used)}


def _strands(run: Run) -> dict[str, int]:
    """A number for the ties of each entity that the user joined to another."""
    joins = (c.before for c in reversed(run.corrections) if c.before and c.kind in ("merge", "same"))
    gone = [entity for before in joins for entity in before.entities if entity.id in run.merged]
    return {tie.key: number for number, entity in enumerate(gone, 1) for tie in entity.ties}


def _rivals(run: Run, labels: dict[str, int]) -> dict[int, set[int]]:
    """For each entity, the larger ones that the user parted it from."""
    sizes, rivals = np.bincount(list(labels.values())), dict[int, set[int]]()
    for first, *others in (keys for correction in run.corrections for keys in correction.apart):
        for other in {labels[key] for key in others if key in labels} if first in labels else ():
            smaller, larger = sorted((labels[first], other), key=sizes.__getitem__)
            if sizes[smaller] < sizes[larger]:
                rivals.setdefault(smaller, set()).add(larger)
    return rivals


def _keep_to_the_larger(labels: Ints, earlier: Ints, ratings: Floats, rivals: dict[int, set[int]]) -> None:
    """The method took a splinter for a part of the larger entity, so it cannot tell them apart by a small margin."""
    for at, closeness in enumerate(affinities(ratings[len(earlier) :, : len(earlier)], earlier), len(earlier)):
        if larger := rivals.get(int(labels[at])):
            best = max(sorted(larger), key=closeness.__getitem__)
            if closeness[labels[at]] < CLEARLY_CLOSER * closeness[best]:
                labels[at] = best


def _check_model(run: Run, grouping: Grouping) -> None:
    if run.details.model and grouping.model and run.details.model != grouping.model:
        if path := run.settings.get("options", {}).get("model"):
            raise InputError(f"{path} is no longer the model that made run {run.id}. Put that back, or cluster again.")
        if not run.details.everyone:
            log.warning(
                "Run %s was made by the model %s, and %s adds to it.", run.id, run.details.model, grouping.model
            )
