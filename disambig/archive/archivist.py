"""The default method, with what an archive adds to it: there, a full name nearly always means one person."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graph.support.arrays import Floats, Ints
from ..methods.auto.method import Auto
from ..methods.base import Grouping, Method
from ..methods.linkage import affinities
from ..names.bearers import sorted_out
from ..names.forms import fullest_name
from ..names.identity import Identity, contradictions
from ..pile import Pile
from ..settings import Settings
from .doubt import is_in_doubt
from .prior import BY_NAME, SAMPLE, joined_by_prior, spread_evenly, with_prior

_RIVALS, _WITNESSES, _VAGUE_AT_ONCE = 5, 5, 200
_VAGUE_BAR = 0.3
"""The rating at which "Mr Campbell" alone joins a Campbell who is named in full elsewhere."""


class Archivist(Method):
    """Groups the pile of one surname. It asks the judge only where names leave a doubt."""

    name = Auto.name
    rates_are_probabilities = True
    options = Auto.options

    def __init__(self) -> None:
        self._judge = Auto()

    def cluster(self, pile: Pile, settings: Settings) -> Grouping:
        if needs_no_judge(pile):
            return Grouping(np.zeros(len(pile), np.int64), np.full(len(pile), BY_NAME if len(pile) > 1 else 1.0))
        if is_of_authors(pile):
            grouping = self._judge.cluster(pile, settings)
            return Grouping(grouping.labels, grouping.confidence, evidence=grouping.evidence, model=grouping.model)
        return _Hearing(self._judge, pile, settings).grouping()

    def assign(self, pile: Pile, settings: Settings, earlier: Ints, state: dict[str, Any]) -> Grouping:
        """Newcomers go where `cluster` would have put them. A parted entity gets those that are closest to it."""
        if is_of_authors(pile):
            return self._judge.assign(pile, settings, earlier, state)
        known = len(earlier)
        grouping = (
            self.cluster(pile, settings)
            if needs_no_judge(pile)
            else _Hearing(self._judge, pile, settings, known).grouping()
        )
        labels = np.concatenate([earlier, earlier.max() + 1 + grouping.labels[known:]])
        for group in np.unique(grouping.labels[known:]):
            items = np.flatnonzero(grouping.labels == group)
            old, new = items[items < known], items[items >= known]
            entities, compact = np.unique(earlier[old], return_inverse=True)
            if len(entities) == 1:
                labels[new] = entities[0]
            elif len(entities):
                ratings = self._judge.rate(pile.subset(items), settings)[len(old) :, : len(old)]
                labels[new] = entities[affinities(ratings, compact).argmax(axis=1)]
        grouping.labels = np.unique(labels, return_inverse=True)[1]
        return grouping

    def rate(self, pile: Pile, settings: Settings) -> Floats:
        return self._judge.rate(pile, settings)


def is_of_authors(pile: Pile) -> bool:
    return pile.name[1:3] == ". "


def needs_no_judge(pile: Pile) -> bool:
    """The texts about one place or organisation are about all sorts of things, which the judge would part."""
    return len(pile) == 1 or pile.name.endswith(")")


class _Hearing:
    """Sorts one pile: first those who are named in full, and then those who are not."""

    def __init__(self, judge: Auto, pile: Pile, settings: Settings, known: int = 0) -> None:
        self._judge, self._pile, self._settings, self._known = judge, pile, settings, known
        self._labels = np.full(len(pile), -1)
        self._confidence = np.full(len(pile), BY_NAME)
        self._result = Grouping(self._labels, self._confidence)

    def grouping(self) -> Grouping:
        identities = self._pile.identities
        for items in _by_name(identities, [at for at, one in enumerate(identities) if _is_full(one)]):
            self._part(items)
        vague = np.flatnonzero(self._labels < 0)
        if len(vague) < len(identities):
            for start in range(0, len(vague), _VAGUE_AT_ONCE):
                self._place(vague[start : start + _VAGUE_AT_ONCE])
        while len(rest := np.flatnonzero(self._labels < 0)):
            for items in _by_name(identities, rest.tolist()):
                self._part(items)
        return self._result

    def _part(self, items: Ints) -> None:
        """Those of one name. If a sample of them is one person, all are."""
        labels = np.zeros(len(items), np.int64)
        if len(items) > 1 and items[-1] >= self._known:
            new = items[items >= self._known]
            sample = np.union1d(spread_evenly(items, SAMPLE), spread_evenly(new, SAMPLE) if self._known else new[:0])
            is_asked = self._settings.threshold is not None or is_in_doubt(self._pile, sample)
            if is_asked and (found := self._ask(sample)).max():
                labels = found if len(sample) == len(items) else self._ask(items)
        self._labels[items] = self._labels.max() + 1 + labels

    def _ask(self, items: Ints) -> Ints:
        name, _ = fullest_name([self._pile.bearers[at] for at in items], self._pile.name)
        answer = self._judge.cluster(self._pile.subset(items, name), self._settings)
        self._result.evidence, self._result.model = answer.evidence, answer.model
        if answer.similarity is None:
            labels, confidence = answer.labels, answer.confidence
        else:
            labels, confidence = joined_by_prior(answer.labels, answer.similarity, self._settings.threshold)
        self._confidence[items] = confidence
        return labels

    def _place(self, vague: Ints) -> None:
        """Each joins the likeliest of the entities whose name can be its own, if that is likely enough."""
        placed, identities = np.flatnonzero(self._labels >= 0), self._pile.identities
        barred = contradictions([identities[at] for at in vague], [identities[at] for at in placed])
        sizes = np.bincount(self._labels[placed])
        possible = affinities(barred.astype(np.float32), self._labels[placed], "single") == 0
        rivals = np.unique(np.argsort(-sizes * possible, axis=1, kind="stable")[:, :_RIVALS])
        rivals = rivals[possible[:, rivals].any(axis=0)]
        if not len(rivals) or vague[-1] < self._known:
            return
        witnesses = [spread_evenly(np.flatnonzero(self._labels == rival), _WITNESSES) for rival in rivals]
        ratings = self._judge.rate(self._pile.subset(np.concatenate([vague, *witnesses])), self._settings)
        sides = np.repeat(np.arange(len(rivals)), list(map(len, witnesses)))
        closeness = affinities(ratings[: len(vague), len(vague) :], sides) * possible[:, rivals]
        for at, item in enumerate(vague.tolist()):
            named = _is_full(identities[item])
            odds = with_prior(closeness[at], sizes[rivals], named)
            chances = odds / (1 + odds.sum())
            label = rivals[chances.argmax()]
            fellows = [identities[other] for other in vague[self._labels[vague] == label]]
            if chances.max() >= _VAGUE_BAR and not contradictions([identities[item]], fellows).any():
                self._labels[item], self._confidence[item] = label, chances.max()


def _is_full(identity: Identity) -> bool:
    return len("".join(identity.name.given[:1])) > 1


def _by_name(identities: Sequence[Identity], items: list[int]) -> list[Ints]:
    """Groups without a contradiction. An item that fits several, as "George Bush" may, is left out."""
    people, owners = sorted_out([identities[at] for at in items])
    groups: dict[int, list[int]] = {id(person): [] for person in people}
    for at in items:
        if len(fitting := owners[identities[at]]) == 1:
            groups[id(fitting[0])].append(at)
    return [np.array(group) for group in groups.values()]
