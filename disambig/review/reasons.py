"""Why two ties are together or apart, as far as that needs no model and no wiki."""

from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ...graph.runs.model import Correction, Run, document_of
from ...graph.support.arrays import Bools
from ..names.forms import fullest_name
from ..names.identity import contradiction, contradictions
from ..pile import Pile
from .constraints import Groups
from .history import wording
from .naming import titles_in
from .ratings import Rater, Sample, is_by_name_alone
from .rules import holding, owners_in

_ROUNDING = 1e-6
_CORRECTIONS_NAMED = 3


class Reasons:
    def __init__(self, run: Run, sample: Sample | None = None) -> None:
        """Contradictions are looked for in `sample`, by default of the whole run."""
        self._given = sample
        self.run, self.owners, self.titles = run, owners_in(run), titles_in(run)
        self._rules = holding(run.corrections, self.owners)
        self._groups = Groups(self.owners, self._rules)
        self._entities = {entity.id: entity for entity in run.entities}
        self._leaves = {leaf: node for node, leaf in enumerate(run.details.leaves)}
        self._measured = {int(row): similarity for row, similarity in run.details.refused}
        rows = enumerate(run.details.merges or [], len(self._leaves))
        self._parents = {int(child): node for node, row in rows for child in row[:2]}

    def of_entities(self, a: str, b: str) -> str:
        """Holds for most pairs of their documents. For one entity, it is about those that meet last."""
        ours, theirs = ([tie.key for tie in self._entities[id].ties] for id in (a, b))
        for rule in reversed(self._rules) if a != b else ():
            ends = {self.owners[rule.keys[0]]}
            if other := next((key for key in rule.keys[1:] if ends | {self.owners[key]} == {a, b}), None):
                return self.of_ties(rule.keys[0], other)
        ours, theirs = ([key for key in keys if key in self._leaves] or keys for keys in (ours, theirs))
        return self.of_ties(
            ours[0], max(theirs, key=lambda key: self._meeting(ours[0], key) or 0) if a == b else theirs[0]
        )

    def of_ties(self, a: str, b: str) -> str:
        run, together = self.run, self.owners[a] == self.owners[b]
        verdict, threshold, row = "Together" if together else "Apart", run.details.threshold, self._meeting(a, b)
        if binding := self.binding(a, b):
            stated = (wording(correction, self.titles) for correction in islice(binding, _CORRECTIONS_NAMED))
            return f"{verdict}, because of your corrections: {'; '.join(stated)}."
        is_one_pile = self._entities[self.owners[a]].pile == self._entities[self.owners[b]].pile
        if not together and is_one_pile and run.method == "auto" and (clash := self.contradiction(a, b)):
            is_direct = clash["documents"] == [document_of(a), document_of(b)]
            return (
                f"Apart: {'they' if is_direct else 'their entities'} cannot be one bearer, since {self.stated(clash)}."
            )
        if self._leaves and (added := [key for key in (a, b) if key not in self._leaves]):
            late = self.titles[document_of(added[0])]
            return f"{verdict}: {late} came later, and went to the entity that it fitted best as a whole, if any."
        if run.settings.get("k") is None and row is not None and threshold is not None and run.details.merges:
            height, measured = run.details.merges[row][2], self.merged_at(a, b) or 0
            reaches, limit = height >= threshold - _ROUNDING, f"the threshold of {threshold:.3f}"
            if not together and not reaches and measured >= threshold:
                return (
                    f"Apart: their groups meet at {measured:.3f}, which reaches {limit}, but each holds together so "
                    "much better by itself that joining them would probably do more harm than good."
                )
            if reaches == together:
                side = "which reaches" if reaches else "below"
                return f"{verdict}: their groups meet at {measured:.3f}, {side} {limit}."
        if self._were_regrouped(a, b, together):
            return f"{verdict}, after your corrections to other documents."
        ours, theirs = (self._entities[self.owners[key]] for key in (a, b))
        if not is_one_pile:
            return f"Apart: {ours.name} and {theirs.name} are different names, so they were never compared."
        if together and ours.pile:
            return (
                "Together: they have one name" + ", and nothing parts them clearly" * (not is_by_name_alone(ours)) + "."
            )
        if k := run.settings.get("k"):
            return (
                f"{verdict}, in the best division that the method {run.method} found into the {k:,} entities asked for."
            )
        return f"{verdict}, as the method {run.method} placed them."

    def contradiction(self, a: str, b: str) -> dict[str, Any] | None:
        """Between the two, or else between any documents of their different entities."""
        sample, places, members, clashes = self._clashes
        ours, theirs = ([places[key]] if key in places else [] for key in (a, b))
        if not clashes[np.ix_(ours, theirs)].any() and self.owners[a] != self.owners[b]:
            ours, theirs = (members.get(self.owners[key], []) for key in (a, b))
        for row, column in np.argwhere(clashes[np.ix_(ours, theirs)])[:1]:
            pair = ours[row], theirs[column]
            kind = str(contradiction(*(sample.pile.identities[at] for at in pair)))
            values = [_said_of(sample.pile, at, kind) for at in pair]
            return {"kind": kind, "documents": [sample.ties[at].document for at in pair], "values": values}
        return None

    def stated(self, clash: dict[str, Any]) -> str:
        said = zip(clash["documents"], clash["values"], strict=True)
        return ", and ".join(f"{self.titles[document]} has {value}" for document, value in said)

    @cached_property
    def _clashes(self) -> tuple[Sample, dict[str, int], dict[str, list[int]], Bools]:
        sample = self._given or Rater(self.run, None).sample(self.run.entities)
        places, members = {key: at for at, key in enumerate(sample.keys)}, dict[str, list[int]]()
        for key, at in places.items():
            members.setdefault(self.owners[key], []).append(at)
        return sample, places, members, contradictions(sample.pile.identities)

    def merged_at(self, a: str, b: str) -> float | None:
        """The measured similarity of the two groups that meet with them in the dendrogram."""
        row, merges = self._meeting(a, b), self.run.details.merges
        return None if row is None or not merges else float(self._measured.get(row, merges[row][2]))

    def binding(self, a: str, b: str) -> list[Correction]:
        """The corrections that hold the two together or apart, also by way of other documents."""
        ends, found = {self._groups.root(a), self._groups.root(b)}, {}
        for rule in self._rules if len(ends) == 1 or self._groups.are_apart(a, b) else ():
            first, *others = map(self._groups.root, rule.keys)
            if first in ends if rule.together else any({first, other} == ends for other in others):
                found[rule.source.id] = rule.source
        return list(found.values())

    def _were_regrouped(self, a: str, b: str, together: bool) -> bool:
        firsts, corrections = self.run.details.first_entities, self.run.corrections
        if any(correction.kind == "cut" for correction in corrections):
            return bool(self._rules)
        if firsts:
            return (firsts[self._leaves[a]] == firsts[self._leaves[b]]) != together
        were = {key: self.owners[key] for key in (a, b)}
        for before in (correction.before for correction in reversed(corrections) if correction.before):
            were |= {tie.key: entity.id for entity in before.entities for tie in entity.ties if tie.key in were}
        if any(correction.before is None for correction in corrections):
            return True
        return (were[a] == were[b]) != together

    def _meeting(self, a: str, b: str) -> int | None:
        """The row of the dendrogram."""
        if a == b or a not in self._leaves or b not in self._leaves:
            return None
        lower, upper = sorted((self._leaves[a], self._leaves[b]))
        while lower != upper:
            if lower not in self._parents:
                return None
            lower, upper = sorted((self._parents[lower], upper))
        return upper - len(self._leaves)


def _said_of(pile: Pile, at: int, kind: str) -> str:
    bearer = pile.bearers[at]
    if kind not in ("born", "died"):
        return fullest_name([bearer], pile.name)[0]
    years = {"birth": bearer.identity.born, "death": bearer.identity.died}
    return " and ".join(f"a {event} in {year}" for event, year in years.items() if year)
