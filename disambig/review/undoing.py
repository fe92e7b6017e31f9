"""Takes a correction back, as if it had never been made."""

from collections.abc import Sequence
from dataclasses import replace

from ...graph.runs.model import Correction
from .actions import act
from .draft import DraftRun
from .ratings import Rater
from .regrouping import set_label


def entangled(corrections: Sequence[Correction], place: int) -> tuple[list[int], set[str]]:
    """The places of a correction and of the later ones that build on it, and the entities that they changed."""
    places, entities, was_cut = [], set[str](), False
    for later, correction in enumerate(corrections[place:], place):
        changed = set(correction.entities)
        if before := correction.before:
            changed.update(before.checksums, before.opened)
        if later == place or was_cut or correction.kind == "cut" or changed & entities:
            places.append(later)
            entities |= changed
            was_cut |= correction.kind == "cut"
    return places, entities


def undo(draft: DraftRun, place: int, rater: Rater) -> list[Correction]:
    """Later corrections of the same entities are taken back too, and made again. Returns those that cannot be."""
    corrections = draft.run.corrections
    if corrections[place].before is None:
        return _drop(draft, place)
    places, _ = entangled(corrections, place)
    befores = {at: before for at in places if (before := corrections[at].before)}
    for before in reversed(befores.values()):
        draft.take_back(before)
    draft.dissolve(befores[place])
    draft.run.corrections, lost = corrections[:place], []
    for at, correction in enumerate(corrections[place + 1 :], place + 1):
        if at in befores:
            if not (draft.entities.keys() >= set(correction.entities) and _has_its_ties(draft, correction)):
                draft.dissolve(befores[at])
                lost.append(correction)
                continue
            correction = replace(correction)
            act(draft, correction, rater)
        draft.run.corrections.append(correction)
    return lost


def _has_its_ties(draft: DraftRun, correction: Correction) -> bool:
    names_ties = correction.kind in ("same", "different", "split", "move", "confirm")
    return not names_ties or draft.owners.keys() >= set(correction.placed)


def _drop(draft: DraftRun, place: int) -> list[Correction]:
    dropped = draft.run.corrections.pop(place)
    if dropped.kind != "rename":
        draft.notes.append("An earlier release made it and kept no record of what it moved, so nothing moves back.")
    elif (id := draft.owners.get(dropped.placed[0])) and draft.entities[id].chosen_label == dropped.label:
        set_label(draft.edit(id), None)
    return []
