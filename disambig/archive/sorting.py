"""Sorts the people of one surname: first those who are named in full, and then those who are not."""

from collections.abc import Sequence

import numpy as np

from ...graph.support.arrays import Ints
from ..methods.auto.method import Auto, by_words_alone
from ..methods.base import Grouping
from ..methods.linkage import affinities
from ..names.bearers import sorted_out
from ..names.forms import fullest_name
from ..names.identity import Identity, contradictions
from ..names.parsing import Name
from ..pile import Pile
from ..settings import Settings
from .doubt import is_in_doubt
from .prior import BY_NAME, BY_SURNAME, SAMPLE, chances_with_prior, joined_by_prior, spread_evenly

_RIVALS, _WITNESSES, _VAGUE_AT_ONCE = 5, 5, 200
_UNPLACED = -1


class Sorting:
    def __init__(self, judge: Auto, pile: Pile, settings: Settings, trusts_names: bool, known: int) -> None:
        """Unless it `trusts_names`, the judge alone decides. The first `known` items need no answer of their own."""
        self._judge, self._pile, self._settings = judge, pile, settings
        self._trusts_names, self._known = trusts_names, known
        self._labels, self._confidence = np.full(len(pile), _UNPLACED), np.full(len(pile), BY_NAME)
        self._result = Grouping(self._labels, self._confidence)

    def grouping(self) -> Grouping:
        identities = self._pile.identities
        full = [at for at, one in enumerate(identities) if is_in_full(one)]
        if not self._trusts_names:
            if 2 * len(full) < len(identities):
                self._part(np.arange(len(identities)), self._pile.name)
                return self._result
            identities = [Identity(Name(one.name.given[:1], one.name.family)) for one in identities]
        for items in _by_name(identities, full):
            self._part(items)
        vague = np.flatnonzero(self._labels == _UNPLACED)
        for start in range(0, len(vague) if full else 0, _VAGUE_AT_ONCE):
            self._place(vague[start : start + _VAGUE_AT_ONCE])
        while len(rest := np.flatnonzero(self._labels == _UNPLACED)):
            for items in _by_name(identities, rest.tolist()):
                self._part(items)
        return self._result

    def _part(self, items: Ints, name: str | None = None) -> None:
        """Those of one name."""
        labels = np.zeros(len(items), np.int64)
        if len(items) > 1 and items[-1] >= self._known:
            labels = self._sampled(items) if self._trusts_names else self._ask(items, name)
        self._labels[items] = self._labels.max() + 1 + labels

    def _sampled(self, items: Ints) -> Ints:
        """If a sample of them is one person, all are."""
        sides = (items[items < self._known], items[items >= self._known])
        sample = np.concatenate([spread_evenly(side, SAMPLE) for side in sides])
        is_asked = self._settings.threshold is not None or is_in_doubt(self._pile, sample, self._known)
        if is_asked and (labels := self._ask(sample)).max():
            return labels if len(sample) == len(items) else self._ask(items)
        return np.zeros(len(items), np.int64)

    def _ask(self, items: Ints, name: str | None = None) -> Ints:
        name = name or fullest_name([self._pile.bearers[at] for at in items], self._pile.name)[0]
        answer = self._judge.cluster(self._pile.subset(items, name), self._settings)
        self._result.evidence, self._result.model = answer.evidence, answer.model
        labels, confidence = answer.labels, answer.confidence
        if self._trusts_names and answer.similarity is not None and self._settings.threshold is None:
            labels, confidence = joined_by_prior(labels, answer.similarity)
        self._confidence[items] = confidence
        return labels

    def _place(self, vague: Ints) -> None:
        """Each joins the likeliest of the entities whose name can be its own, if that is likelier than none."""
        placed, identities = np.flatnonzero(self._labels != _UNPLACED), self._pile.identities
        barred = contradictions([identities[at] for at in vague], [identities[at] for at in placed])
        sizes = np.bincount(self._labels[placed])
        possible = affinities(barred.astype(np.float32), self._labels[placed], "single") == 0
        most = _RIVALS if self._trusts_names else _VAGUE_AT_ONCE
        rivals = np.unique(np.argsort(-sizes * possible, axis=1, kind="stable")[:, :most])
        rivals = rivals[possible[:, rivals].any(axis=0)][:_VAGUE_AT_ONCE]
        if not len(rivals) or vague[-1] < self._known:
            return
        witnesses = [spread_evenly(np.flatnonzero(self._labels == rival), _WITNESSES) for rival in rivals]
        # In an archive, embeddings placed no more surnames rightly than words do, and took four times as long.
        settings = by_words_alone(self._settings) if self._trusts_names else self._settings
        ratings = self._judge.rate(self._pile.subset(np.concatenate([vague, *witnesses])), settings)
        sides = np.repeat(np.arange(len(rivals)), list(map(len, witnesses)))
        closeness = affinities(ratings[: len(vague), len(vague) :], sides) * possible[:, rivals]
        for item, chances in zip(vague.tolist(), closeness, strict=True):
            is_named = is_in_full(identities[item])
            if self._trusts_names:
                chances = chances_with_prior(chances, sizes[rivals], is_named, int((sizes == 1).sum()))
            label = rivals[chances.argmax()]
            fellows = [identities[other] for other in vague[self._labels[vague] == label]]
            is_likely = chances.max() >= max(1 - chances.sum(), 0 if self._trusts_names else 0.5)
            if is_likely and not contradictions([identities[item]], fellows).any():
                self._labels[item], self._confidence[item] = label, min(chances.max(), 1 if is_named else BY_SURNAME)


def is_in_full(identity: Identity) -> bool:
    return len("".join(identity.name.given[:1])) > 1


def _by_name(identities: Sequence[Identity], items: list[int]) -> list[Ints]:
    """Groups without a contradiction. An item that fits several, as "George Bush" may, is left out."""
    people, owners = sorted_out([identities[at] for at in items])
    groups: dict[int, list[int]] = {id(person): [] for person in people}
    for at in items:
        if len(fitting := owners[identities[at]]) == 1:
            groups[id(fitting[0])].append(at)
    return [np.array(group) for group in groups.values()]
