"""Rebuilds a run around a new grouping of its documents, keeping all that need not change."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...graph.network.network import Network
from ...graph.runs.model import Correction, Entity, Run
from ..profiles.describe import describe
from .sampling import sample_pile

_NAMED_DOCUMENTS = 4


class Corrected(NamedTuple):
    run: Run
    notes: list[str]
    """Sentences for the user, such as which earlier corrections were replaced."""


def wording(correction: Correction) -> str:
    first, *others = correction.documents
    if correction.kind == "rename":
        return f"the entity of {first} is called “{correction.label}”"
    hidden = len(others) - _NAMED_DOCUMENTS
    listed = ", ".join(others[:_NAMED_DOCUMENTS]) + (f" and {hidden:,} more" if hidden > 0 else "")
    return f"{first} is {'' if correction.kind == 'same' else 'not '}the same as {listed}"


def regrouped(
    run: Run,
    groups: Sequence[list[str]],
    stated: list[Correction],
    network: Network | None,
    confirmed: Collection[str] = (),
    moved: Collection[str] = (),
) -> Corrected:
    """`groups` satisfy the `stated` corrections. Earlier ones are cut down to what still holds."""
    places = {document: place for place, group in enumerate(groups) for document in group}
    corrections, notes = _still_holding(
        [c for c in run.corrections if all((c.kind, c.documents) != (s.kind, s.documents) for s in stated)], places
    )
    run = replace(run)
    certain = set(confirmed)
    entities, changed = _entities(run, groups, places, moved, certain)
    observations = [replace(o, confidence=1.0) if o.id in certain else o for o in run.observations]
    run = replace(run, entities=entities, observations=observations, corrections=corrections + stated)
    if changed:
        describe(run, changed, sample_pile(run, [d for entity in changed for d in entity.documents], network))
    return Corrected(run, notes)


def _still_holding(corrections: list[Correction], places: Mapping[str, int]) -> tuple[list[Correction], list[str]]:
    names = {places[c.documents[0]]: c for c in corrections if c.kind == "rename"}
    kept, notes = [], []
    for correction in corrections:
        first, *others = correction.documents
        if correction.kind == "rename":
            parts = [correction] if names[places[first]] is correction else []
        else:
            parts = [replace(correction, documents=part) for part in _parts(correction.kind, first, others, places)]
        kept += parts
        if parts != [correction]:
            notes.append(f"This replaces {'part of ' if parts else ''}an earlier correction: {wording(correction)}.")
    return kept, notes


def _parts(kind: str, first: str, others: list[str], places: Mapping[str, int]) -> list[list[str]]:
    parts = {places[first]: [first]}
    for other in others:
        if kind == "same":
            parts.setdefault(places[other], []).append(other)
        elif places[other] != places[first]:
            parts[places[first]].append(other)
    return [part for part in parts.values() if len(part) > 1]


def _entities(
    run: Run, groups: Sequence[list[str]], places: Mapping[str, int], moved: Collection[str], certain: set[str]
) -> tuple[list[Entity], list[Entity]]:
    """All of them, and those that changed. An id goes to the group with most of the documents that stayed."""
    overlaps = Counter((at, places[d]) for at, entity in enumerate(run.entities) for d in entity.documents)
    stayed = Counter((at, places[d]) for at, e in enumerate(run.entities) for d in e.documents if d not in moved)
    heirs: dict[int, int] = {}
    unclaimed = dict.fromkeys(range(len(groups)))
    for at, place in sorted(overlaps, key=lambda pair: (-stayed[pair], -overlaps[pair])):
        if at not in heirs and place in unclaimed:
            heirs[at] = place
            del unclaimed[place]
    positions = {observation.id: position for position, observation in enumerate(run.observations)}
    members = [sorted(group, key=positions.__getitem__) for group in groups]
    ties = {t.key: replace(t, confidence=1.0) if t.key in certain else t for e in run.entities for t in e.ties}
    entities = [
        old if old.ties == (own := [ties[d] for d in members[heirs[at]]]) else Entity(old.id, "", own)
        for at, old in enumerate(run.entities)
        if at in heirs
    ]
    opened = sorted((members[place] for place in unclaimed), key=lambda ids: (-len(ids), min(ids)))
    entities += [Entity(run.new_entity_id(), "", [ties[d] for d in ids]) for ids in opened]
    unchanged = set(map(id, run.entities))
    return entities, [entity for entity in entities if id(entity) not in unchanged]
