"""What a run's corrections state about its ties.

Corrections are never rewritten. A statement holds for as long as the grouping agrees with it, so one that a later
correction overruled holds again when that is undone.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from ...graph.runs.model import Correction, Run

Owners = Mapping[str, str]
"""From a tie's key to its entity's id."""


class Rule(NamedTuple):
    """The ties are one entity, or else the first is none of the others."""

    together: bool
    keys: list[str]
    source: Correction


def owners_in(run: Run) -> dict[str, str]:
    return {tie.key: entity.id for entity in run.entities for tie in entity.ties}


def holding(corrections: Iterable[Correction], owners: Owners) -> list[Rule]:
    """The parts that the grouping agrees with, oldest first. Ties that `owners` lacks are left out."""
    return [rule for correction in corrections for rule in _parts(correction, owners) if len(rule.keys) > 1]


def stated_by(correction: Correction) -> list[Rule]:
    rules = [Rule(True, keys, correction) for keys in correction.together]
    return rules + [Rule(False, keys, correction) for keys in correction.apart]


def weight(rules: Iterable[Rule]) -> int:
    """How much they state."""
    return sum(len(rule.keys) - 1 for rule in rules)


def reconsidered(rules: Iterable[Rule], keys: Collection[str]) -> list[Rule]:
    """A tie that left an entity is apart from all that stayed, until the user speaks of that tie again."""
    kept = []
    for rule in rules:
        named = set(rule.source.placed)
        if not rule.together and not named.isdisjoint(keys):
            rule = rule._replace(keys=[rule.keys[0], *filter(named.__contains__, rule.keys[1:])])
        kept.append(rule)
    return kept


def _parts(correction: Correction, owners: Owners) -> Iterator[Rule]:
    for keys in correction.together:
        parts: dict[str, list[str]] = {}
        for key in filter(owners.__contains__, keys):
            parts.setdefault(owners[key], []).append(key)
        yield from (Rule(True, part, correction) for part in parts.values())
    for first, *others in correction.apart:
        if home := owners.get(first):
            yield Rule(False, [first, *(key for key in others if owners.get(key, home) != home)], correction)
