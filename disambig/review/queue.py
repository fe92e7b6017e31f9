"""The questions whose answers would put most right, for a person to work through."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...graph.network.network import Network
from ...graph.runs.model import Entity, Run
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from ...graph.support.arrays import Bools, Floats, Ints
from ..archive.prior import BY_NAME
from ..archive.sorting import is_in_full
from ..methods.base import Method
from ..methods.linkage import affinities, merge_tree
from .naming import TEXTS_TO_DESCRIBE, argument_for
from .ratings import MOST_RATED, Rater, Sample, informed
from .rules import Rule, holding, owners_in

LEAST_GAIN = 0.1
"""In documents. A question that promises less is not worth asking."""

_AFTER_CONFIRMATION = 0.5
"""What is left of the doubts about an entity each time that one of them proves groundless."""
_SURER_APART, _SURER_TOGETHER = 1.5, 2.2
_MOST_PILES = 20
_LEAST_SURE = MOST_RATED // 2
_DOUBTFUL_FLAG = "name-absent"


class _Doubt(NamedTuple):
    """Whether two sets of ties, given by their places in a sample, are one bearer."""

    gain: float
    probability: float
    ours: Ints
    theirs: Ints


def questions(
    run: Run | str, limit: int | None = None, *, method: str | Method | None = None, database: Database | None = None
) -> list[dict[str, Any]]:
    """Is `a` the same as `b`? `same` or `different` answers it, and it is not asked again.

    `kind` is `merge` if they are apart now and `split` if they are together. `probability` is that of their being
    one bearer, and `gain` the number of documents that the answer is expected to put right. Last come documents that
    lack the name, of the kind `confirm` and without a `b`.
    """
    database = database or Database()
    if isinstance(run, str):
        store = RunStore(database)
        piles = store.doubtful_piles(run, _MOST_PILES, BY_NAME) if store.holds_everyone(run) else None
        run = store.get(run) if piles is None else store.part(run, piles=piles, texts=TEXTS_TO_DESCRIBE)
    rater, owners, placements = Rater(run, Network.open_if_loaded(database), method), owners_in(run), run.placements()
    rules, asked = holding(run.corrections, owners), []
    for entities in _most_doubtful(run):
        ties = sorted((tie for entity in entities for tie in entity.ties), key=lambda tie: tie.confidence)
        sample = rater.sample(
            entities, (tie.key for tie in ties[: TEXTS_TO_DESCRIBE if run.details.everyone else _LEAST_SURE])
        )
        if len(sample.ties) < 2:
            continue
        labels = np.unique([owners[key] for key in sample.keys], return_inverse=True)[1]
        chances = informed(rater.chances(sample), sample.keys, rules, labels)
        if run.details.everyone:
            # There a name says more than the texts do, and the ties' confidence allows for that.
            sure = np.array([tie.confidence for tie in sample.ties], np.float32)
            in_full = np.array([is_in_full(identity) for identity in sample.pile.identities])
            both, together = np.outer(sure, sure), labels[:, None] == labels
            parted = np.minimum(chances, 1 - both * np.outer(in_full, in_full))
            chances = np.where(together, np.maximum(chances, both), parted)
        for doubt in _doubts(sample, chances, labels, rules):
            pair = [sample.ties[at] for at in _spokesmen(chances, doubt)]
            ids = [owners[tie.key] for tie in pair]
            a, b = (argument_for(tie.document, id, run, placements) for tie, id in zip(pair, ids, strict=True))
            kind = "split" if ids[0] == ids[1] else "merge"
            asked.append(_question(kind, a, b, [tie.document for tie in pair], ids, doubt.probability, doubt.gain))
    asked.sort(key=lambda question: (-question["gain"], question["a"]))
    named = {question["documents"][0] for question in asked}
    for observation in run.observations:
        for entity, tie in placements[observation.id] if _DOUBTFUL_FLAG in observation.flags else ():
            if not tie.reviewed and tie.document not in named:
                a = argument_for(tie.document, entity.id, run, placements)
                asked.append(_question("confirm", a, None, [tie.document], [entity.id], tie.confidence, 0))
    return asked[:limit]


def _question(
    kind: str, a: str, b: str | None, documents: list[str], entities: list[str], probability: float, gain: float
) -> dict[str, Any]:
    figures = {"probability": round(float(probability), 4), "gain": round(float(gain), 4)}
    return {"kind": kind, "a": a, "b": b, "documents": documents, "entities": entities} | figures


def _most_doubtful(run: Run) -> list[list[Entity]]:
    piles: dict[str | None, list[Entity]] = {}
    for entity in run.entities:
        piles.setdefault(entity.pile, []).append(entity)
    if not run.details.everyone:
        return list(piles.values())
    doubts = {
        name: sum(1 - tie.confidence for entity in own for tie in entity.ties if tie.confidence < BY_NAME)
        for name, own in piles.items()
    }
    return [piles[name] for name, doubt in Counter(doubts).most_common(_MOST_PILES) if doubt]


def _doubts(sample: Sample, chances: Floats, labels: Ints, rules: list[Rule]) -> Iterator[_Doubt]:
    positions = {key: at for at, key in enumerate(sample.keys)}
    reviewed = np.array([tie.reviewed for tie in sample.ties])
    bound = np.zeros(chances.shape, bool)
    for rule in rules:
        ties = [positions[key] for key in rule.keys if key in positions]
        if rule.together or rule.keys[0] in positions:
            bound[np.ix_(ties if rule.together else ties[:1], ties)] = True
    bound |= bound.T
    members = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    yield from _merges(chances, labels, members, bound, reviewed)
    confirmations = Counter(labels[positions[r.keys[0]]] for r in rules if _confirms(r) and r.keys[0] in positions)
    for label, own in enumerate(members):
        yield from _splits(chances, own, bound, reviewed, _AFTER_CONFIRMATION ** confirmations[label])


def _confirms(rule: Rule) -> bool:
    before = rule.source.before
    return rule.source.kind == "same" and before is not None and len(before.entities) == 1


def _merges(chances: Floats, labels: Ints, members: list[Ints], bound: Bools, reviewed: Bools) -> Iterator[_Doubt]:
    """For each entity, the larger one that it gains most by joining."""
    sizes = np.bincount(labels)
    between = _of_groups(affinities(affinities(chances, labels).T, labels), _SURER_APART)
    between[affinities(affinities(bound.astype(np.float32), labels).T, labels) > 0] = 0
    is_settled = np.array([len(own) == 1 and reviewed[own[0]] for own in members])
    ranks = np.argsort(np.argsort(sizes, kind="stable"))
    is_open = (ranks[:, None] < ranks) & ~is_settled[:, None] & ~is_settled
    gains = np.where(is_open, between * _at_stake(sizes[:, None], sizes), 0)
    for ours, theirs in enumerate(gains.argmax(axis=1)):
        if gains[ours, theirs] >= LEAST_GAIN:
            yield _Doubt(gains[ours, theirs], between[ours, theirs], members[ours], members[theirs])


def _splits(chances: Floats, own: Ints, bound: Bools, reviewed: Bools, doubt_left: float) -> Iterator[_Doubt]:
    """The branches of an entity's own dendrogram that gain most by leaving it, no tie in two of them."""
    within = chances[np.ix_(own, own)]
    totals, branches = within.sum(axis=1), [np.array([at]) for at in range(len(own))]
    for left, right in merge_tree(within)[:-1, :2].astype(int):
        branches.append(np.concatenate([branches[left], branches[right]]))
    found = []
    for branch in branches:
        size, rest = len(branch), len(own) - len(branch)
        if size <= rest:
            across = (totals[branch].sum() - within[np.ix_(branch, branch)].sum()) / (size * rest)
            doubt = doubt_left * (1 - _of_groups(across, _SURER_TOGETHER))
            if (gain := doubt * _at_stake(size, rest)) >= LEAST_GAIN:
                found.append((gain, 1 - doubt, branch))
    asked = np.zeros(len(own), bool)
    for gain, probability, branch in sorted(found, key=lambda one: -one[0]):
        ours, theirs = own[branch], np.delete(own, branch)
        if not (asked[branch].any() or reviewed[ours].all() or bound[np.ix_(ours, theirs)].any()):
            asked[branch] = True
            if len(branch) * 2 == len(own):
                asked[:] = True
            yield _Doubt(gain, probability, ours, theirs)


def _of_groups(mean: Any, surer: float) -> Any:
    """Many pairs that lean one way make it surer than any one of them."""
    mean = np.clip(mean, 0, 1)
    return mean**surer / (mean**surer + (1 - mean) ** surer)


def _at_stake(ours: Any, theirs: Any) -> Any:
    """What B-cubed precision or recall, summed over the documents, loses if two groups are wrongly one or two."""
    return 2 * ours * theirs / (ours + theirs)


def _spokesmen(chances: Floats, doubt: _Doubt) -> list[int]:
    """The most typical tie of each side, so that the answer holds for the others."""
    return [int(side[chances[np.ix_(side, side)].sum(axis=1).argmax()]) for side in (doubt.ours, doubt.theirs)]
