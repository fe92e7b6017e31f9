"""From the judge's ratings of pairs to the probability that a document is about a subject.

A small network weighs the rating itself, the groups that the two fall into, and the other subjects' claims.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...graph.support.arrays import Bools, Floats, Ints
from ...graph.support.odds import logit
from ..methods.auto.judge.perceptron import Perceptron
from ..methods.auto.judge.stopping import best_stop
from ..methods.linkage import affinities, cut, meetings, merge_tree

SHIPPED = Path(__file__).with_name("data") / "odds.json"
UNKNOWN = -1
"""The owner of a document that is being searched."""

_CLAIMS = ("rating", "friends' rating", "to its group", "to the subject's group", "between the groups")
_LIKENESSES = ("words", "meaning")
_OF_LIKENESS = ("itself", "friends", "friends, for a rival", "the subject's best", "the subject's mean")
INPUTS = [
    *(f"{likeness}: {aspect}" for likeness in _LIKENESSES for aspect in _OF_LIKENESS),
    *_CLAIMS,
    *(f"{claim}, for a rival" for claim in _CLAIMS),
    *("in one group", "joined at", "in a rival's group", "to its own group", "its group's size", "its group's share"),
    *("the subject's group's size", "the subject's best", "the subject's share", "described", "documents"),
]


def claims(chances: Floats, apart: Bools, owners: Ints, described: Bools, likenesses: Sequence[Floats]) -> Floats:
    """`INPUTS` for each subject and each searched document. `owners` numbers the subjects' own documents from 0.

    Each of `likenesses` has a row for each of those, and a column for each searched document.
    """
    known, searched = np.flatnonzero(owners != UNKNOWN), np.flatnonzero(owners == UNKNOWN)
    rivals = np.zeros_like(apart)
    rivals[np.ix_(known, known)] = owners[known, None] != owners[known]
    chances = chances.copy()
    chances[np.ix_(known, known)] = ~rivals[np.ix_(known, known)]
    merges = merge_tree(chances, apart=apart | rivals)
    stopped, threshold = best_stop(chances, merges)
    labels = cut(stopped, len(chances), threshold=max(threshold, 1e-4))
    sizes, to_groups = np.bincount(labels), affinities(chances, labels)
    strong = chances**3

    def by_subject(rows: Floats, link: str = "single") -> Floats:
        return affinities(rows[known].T, owners[known], link).T

    homes = labels[known[np.unique(owners[known], return_index=True)[1]]]
    rating, groups = by_subject(chances[:, searched]), labels[searched]
    own = [
        rating,
        by_subject(chances @ (strong[:, searched] / strong[:, searched].sum(axis=0))),
        by_subject(to_groups[:, groups]),
        to_groups[searched][:, homes].T,
        affinities(to_groups.T, labels)[homes][:, groups],
    ]
    together = homes[:, None] == groups
    friends = strong[np.ix_(searched, searched)]
    columns: list[Any] = []
    for likeness in likenesses:
        plain = affinities(likeness.T, owners[known], "single").T
        pooled = plain @ (friends / friends.sum(axis=0))
        columns += [plain, pooled, _best_rival(pooled), pooled.max(axis=1)[:, None], plain.mean(axis=1)[:, None]]
    columns += [
        *(_log_odds(claim) for claim in own),
        *map(_best_rival, own),
        together,
        _log_odds(by_subject(meetings(merges)[:, searched])),
        np.isin(groups, homes) & ~together,
        to_groups[searched, groups],
        np.log(np.minimum(sizes[groups], 100)),
        sizes[groups] / len(labels),
        np.log(np.minimum(sizes[homes], 100))[:, None],
        rating.max(axis=1, keepdims=True),
        rating.mean(axis=1, keepdims=True),
        described[:, None],
        np.log(min(len(searched), 300)),
    ]
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)


def probabilities(network: Perceptron, found: Floats) -> Floats:
    """A document's add up to no more than 1. The rest is somebody else's."""
    chances = network.chances(found.reshape(-1, len(INPUTS))).reshape(found.shape[:2])
    shared: Floats = chances / np.maximum(chances.sum(axis=0), 1)
    return shared


@cache
def shipped_odds(kind: str) -> Perceptron:
    """For `texts` or for `records`."""
    return Perceptron.from_dict(json.loads(SHIPPED.read_bytes())[kind])


def _log_odds(chances: Floats) -> Floats:
    return logit(chances, 2e-3)


def _best_rival(claim: Floats) -> Floats:
    ranked = np.sort(np.vstack([np.zeros_like(claim[:1]), claim]), axis=0)
    rival: Floats = np.where(claim == ranked[-1], ranked[-2], ranked[-1])
    return rival
