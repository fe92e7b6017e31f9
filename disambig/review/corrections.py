"""A user's corrections. Each function returns a new run that keeps the correction, and leaves its argument alone.

With a `network`, the entities that change get their categories and articles too.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...graph.errors import InputError, LimitError, NotFoundError
from ...graph.network.network import Network
from ...graph.runs.model import Correction, Entity, Run
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from ..methods.linkage import cut
from ..results.building import settings_of
from .constraints import Groups
from .regrouping import Corrected as Corrected
from .regrouping import regrouped, wording

LONGEST_LABEL = 300
MOST_DIFFERENT = 500


def correct(
    run: Run | str,
    action: Callable[..., Corrected],
    *arguments: Any,
    database: Database | None = None,
    save: bool | None = None,
) -> Corrected:
    """Applies one of this module's functions, and saves the result if the run was saved, unless `save` says."""
    database = database or Database()
    store = RunStore(database)
    earlier = store.get(run) if isinstance(run, str) else run
    corrected = action(earlier, *arguments, network=Network.open_if_loaded(database))
    if earlier.revision > 0 if save is None else save:
        store.save(corrected.run)
    return corrected


def same(run: Run, documents: Sequence[str], *, network: Network | None = None) -> Corrected:
    """Joins the documents' entities, apart from what other corrections keep out."""
    documents = _known(run, documents, least=2)
    joined = [d for entity in _entities_of(run, documents) for d in entity.documents]
    stated = [Correction("same", documents)]
    return regrouped(run, _obeying(run, stated, [joined]), stated, network, confirmed=documents)


def different(run: Run, documents: Sequence[str], *, network: Network | None = None) -> Corrected:
    """No two of them are one entity. The rest of an entity that they shared goes with whichever it is nearer to."""
    documents = _known(run, documents, least=2)
    if len(documents) > MOST_DIFFERENT:
        raise LimitError(f"At most {MOST_DIFFERENT} documents can be declared different at once.")
    stated = [Correction("different", documents[first:]) for first in range(len(documents) - 1)]
    shared = [entity.documents for entity in run.entities if len(set(documents).intersection(entity.documents)) > 1]
    return regrouped(run, _obeying(run, stated, shared), stated, network)


def merge(run: Run, entities: Sequence[str], *, network: Network | None = None) -> Corrected:
    """Makes one entity of all the documents of these."""
    chosen = {entity: find_entity(run, entity) for entity in entities}
    if len(chosen) < 2:
        raise InputError("Name at least two different entities to merge.")
    joined = [document for entity in chosen.values() for document in entity.documents]
    groups = [entity.documents for entity in run.entities if entity.id not in chosen]
    return regrouped(run, [*groups, joined], [Correction("same", joined)], network)


def split(run: Run, documents: Sequence[str], *, network: Network | None = None) -> Corrected:
    """Takes exactly these documents out of their entities, into one new entity."""
    return _transfer(run, _known(run, documents, least=1), None, network)


def move(run: Run, document: str, entity: str, *, network: Network | None = None) -> Corrected:
    """Moves one document and no other."""
    return _transfer(run, _known(run, [document], least=1), find_entity(run, entity), network)


def rename(run: Run, entity: str, label: str, *, network: Network | None = None) -> Corrected:
    """A blank label brings the automatic one back."""
    chosen, label = find_entity(run, entity), " ".join(label.split())
    if len(label) > LONGEST_LABEL:
        raise LimitError(f"A label has at most {LONGEST_LABEL} characters, and this one has {len(label):,}.")
    if any("\ud800" <= character <= "\udfff" for character in label):
        raise InputError("The label is not valid Unicode text.")
    earlier = [c for c in run.corrections if c.kind == "rename" and c.documents[0] in chosen.documents]
    kept = [correction for correction in run.corrections if correction not in earlier]
    stated = [Correction("rename", [_anchor(chosen, chosen.documents)], label)] if label else []
    renamed = replace(chosen, label=label or chosen.profile.get("automatic_label", chosen.id))
    entities = [renamed if other is chosen else other for other in run.entities]
    notes = [f"This replaces an earlier correction: {wording(c)}." for c in earlier if c.label != label]
    return Corrected(replace(run, entities=entities, corrections=kept + stated), notes)


def recut(run: Run, threshold: float, *, network: Network | None = None) -> Corrected:
    """Cuts the dendrogram at another threshold, which `assign` then uses too. Every correction still holds.

    Documents that were assigned later follow the most alike of their entity's earlier documents.
    """
    settings = replace(settings_of(run), k=None, threshold=threshold)
    merges, leaves = run.details.merges, run.details.leaves
    if merges is None or not leaves:
        raise InputError(f"Run {run.id} has no dendrogram to cut: the method {run.method} kept none.")
    clusters = cut(np.array(merges).reshape(-1, 3), len(leaves), threshold=threshold).max() + 1
    groups = Groups(run)
    groups.obey(run.corrections)
    names = {c.documents[0]: c.label for c in run.corrections if c.kind == "rename"}
    for document, label in names.items():
        groups.keep_apart(document, [other for other in names if names[other] != label])
    groups.follow(merges[: len(leaves) - clusters])
    in_tree = set(leaves)
    for entity in run.entities:
        groups.attach([d for d in entity.documents if d not in in_tree], [d for d in entity.documents if d in in_tree])
    changed = replace(run, settings=vars(settings).copy(), details=replace(run.details, threshold=threshold))
    return regrouped(changed, groups.all(), [], network)


def forget(run: Run, number: int, *, network: Network | None = None) -> Corrected:
    """Drops a correction, counted from 1. The documents stay where they are until the next `recut`."""
    if not 1 <= number <= len(run.corrections):
        raise NotFoundError(f"Run {run.id} has no correction {number}: it has {len(run.corrections)}.")
    dropped = run.corrections[number - 1]
    if dropped.kind == "rename":
        run = rename(run, _entities_of(run, dropped.documents)[0].id, "").run
    kept = [correction for correction in run.corrections if correction is not dropped]
    return Corrected(replace(run, corrections=kept), [f"Forgot that {wording(dropped)}."])


def find_entity(run: Run, entity: str) -> Entity:
    for found in run.entities:
        if found.id == entity:
            return found
    raise NotFoundError(f"Run {run.id} has no entity {entity!r}. `namesakes runs show {run.id}` lists its entities.")


def _known(run: Run, documents: Sequence[str], least: int) -> list[str]:
    distinct = [documents] if isinstance(documents, str) else list(dict.fromkeys(documents))
    if unknown := set(distinct) - {observation.id for observation in run.observations}:
        raise NotFoundError(f"Run {run.id} has no document {min(unknown)!r}.")
    if len(distinct) < least:
        raise InputError("Name at least two different documents." if least > 1 else "Name at least one document.")
    return distinct


def _entities_of(run: Run, documents: Iterable[str]) -> list[Entity]:
    wanted = set(documents)
    return [entity for entity in run.entities if not wanted.isdisjoint(entity.documents)]


def _anchor(entity: Entity, among: Sequence[str]) -> str:
    """The document that stands for an entity in a correction."""
    typical = entity.profile.get("typical")
    return str(typical) if typical in among else among[0]


def _obeying(run: Run, stated: list[Correction], scopes: list[list[str]]) -> list[list[str]]:
    """Each scope becomes as few groups as the corrections allow. The other entities stay as they are."""
    groups = Groups(run)
    groups.obey([*run.corrections, *stated])
    for scope in scopes:
        groups.follow(run.details.merges or [], set(scope))
        groups.gather(scope)
    touched = {document for scope in scopes for document in scope}
    others = [entity.documents for entity in run.entities if entity.documents[0] not in touched]
    parts: dict[str, list[str]] = {}
    for document in (document for scope in scopes for document in scope):
        parts.setdefault(groups.root(document), []).append(document)
    return [*others, *parts.values()]


def _transfer(run: Run, documents: list[str], target: Entity | None, network: Network | None) -> Corrected:
    leaving = set(documents)
    staying = {entity.id: [d for d in entity.documents if d not in leaving] for entity in run.entities}
    hosts = staying.pop(target.id) if target else []
    sources = [entity for entity in _entities_of(run, documents) if staying.get(entity.id)]
    together = [*documents, _anchor(target, hosts)] if target and hosts else documents
    apart = [documents[0], *(document for entity in sources for document in staying[entity.id])]
    stated = [c for c in (Correction("same", together), Correction("different", apart)) if len(c.documents) > 1]
    # A name stays with its entity when the document that carried it leaves.
    heirs = {d: _anchor(e, staying[e.id]) for e in sources for d in leaving.intersection(e.documents)}
    corrections = [
        replace(c, documents=[heirs.get(c.documents[0], c.documents[0])]) if c.kind == "rename" else c
        for c in run.corrections
    ]
    groups = [*filter(None, staying.values()), hosts + documents]
    return regrouped(replace(run, corrections=corrections), groups, stated, network, documents, moved=leaving)
