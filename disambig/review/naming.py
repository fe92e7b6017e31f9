"""How the user names a tie, and how a message names a document."""

from collections.abc import Mapping, Sequence

from ...graph.errors import InputError, NotFoundError
from ...graph.runs.display import listing
from ...graph.runs.model import Entity, Observation, Run, Tie
from ...graph.runs.store import RunStore

Placements = Mapping[str, list[tuple[Entity, Tie]]]

SET_ASIDE = {
    "name-absent": "it does not have the name",
    "another-name": "it has only somebody else's name",
    "empty": "it is empty",
    "unreadable": "it could not be read",
}

TEXTS_TO_DESCRIBE = 40
TEXTS_TO_DIVIDE = 150

_LONGEST_TITLE = 60


def named_ties(run: Run, named: Sequence[str]) -> list[list[tuple[Entity, Tie]]]:
    """What each may mean. `DOC@e3` is a document's tie to one of its entities, unless a document has that very id."""
    placements, found = run.placements(), []
    for name in named:
        document, _, entity = name.rpartition("@")
        if name in placements:
            found.append(placements[name])
        elif document not in placements:
            raise NotFoundError(f"Run {run.id} has no document {name!r}.")
        elif ties := [pair for pair in placements[document] if pair[0] is run.entity(entity)]:
            found.append(ties)
        else:
            raise NotFoundError(f"Document {document!r} is not in entity {entity}.")
    return found


def named_observation(run: Run, name: str) -> Observation:
    observations = {observation.id: observation for observation in run.observations}
    return observations.get(name) or observations.get(name.rpartition("@")[0]) or run.observations[run.position(name)]


def keys_named(run: Run, named: Sequence[str]) -> list[str]:
    """Of the ties of documents that must each stand for one entity."""
    keys = []
    for name, ties in zip(named, named_ties(run, named), strict=True):
        if not ties:
            reason = SET_ASIDE[run.observations[run.position(name)].set_aside or "empty"]
            raise InputError(f"Document {name!r} is set aside, because {reason}. Restore it first.")
        if len(entities := {entity.id: entity.label for entity, _ in ties}) > 1:
            choices = listing([f"{name}@{id} ({label})" for id, label in entities.items()])
            raise InputError(f"Document {name!r} is in several entities. Say which you mean: {choices}.")
        keys += [tie.key for _, tie in ties]
    return list(dict.fromkeys(keys))


def excerpt(store: RunStore, run_id: str, named: Sequence[str], texts: int) -> Run:
    """No more of a run from `index` than `named` may stand for: entities, documents, and ties as `DOC@e3`."""
    ties = [name.rpartition("@") for name in named]
    entities, documents = [entity for _, _, entity in ties], [document for document, _, _ in ties]
    return store.part(run_id, entities, named, texts=texts, also=documents)


def argument_for(document: str, entity: str, run: Run, placements: Placements) -> str:
    """The inverse of `keys_named`."""
    return f"{document}@{entity}" if run.details.everyone or len(placements[document]) > 1 else document


def titles_in(run: Run) -> dict[str, str]:
    return {observation.id: title_of(observation) for observation in run.observations}


def title_of(observation: Observation) -> str:
    title = " ".join((observation.title or "").split())
    return f"“{title[:_LONGEST_TITLE]}{'…' * (len(title) > _LONGEST_TITLE)}”" if title else observation.id
