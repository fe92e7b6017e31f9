"""From one name's documents to a run, and from a run and new documents to a larger run."""

import copy
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from ...graph.errors import InputError, LimitError
from ...graph.network.network import Network
from ...graph.runs.model import Details, Entity, Observation, Run, Tie
from ...graph.support.arrays import Ints
from ..annotation import titled
from ..concepts.recognition import can_recognise
from ..document import Document
from ..methods.base import Grouping, Method
from ..pile import Pile
from ..profiles.describe import describe
from ..readers import EMPTY
from ..settings import Settings

MAX_DOCUMENTS_PER_NAME = 25_000


def make_run(
    name: str, documents: Sequence[Document], method: Method, settings: Settings, network: Network | None
) -> Run:
    check_size(name, len(documents))
    pile = Pile(name, [d for d in documents if has_content(d)], network, settings.window)
    grouping = method.cluster(pile, settings) if len(pile) else Grouping(np.empty(0, np.int64))
    run = Run(name, method.name, [], [], asdict(settings))
    run.details = Details(
        model=grouping.model,
        threshold=None if grouping.threshold is None else float(grouping.threshold),
        evidence=grouping.evidence,
        state=grouping.state,
        wiki=network.info.wiki if network else None,
        leaves=[document.id for document in pile.documents],
        merges=None if grouping.merges is None else _merge_rows(grouping.merges.tolist()),
    )
    _add(run, documents, pile, grouping, {})
    return run


def extend_run(run: Run, documents: Sequence[Document], method: Method, network: Network | None) -> Run:
    """A copy of `run` that also holds `documents`. The earlier documents stay where they are."""
    check_size(run.name, len(run.observations) + len(documents))
    if taken := sorted({d.id for d in documents} & {o.id for o in run.observations}):
        raise InputError(
            f"Run {run.id} already has documents with these ids: {', '.join(taken[:10])}. "
            "Give the new documents other ids or file names."
        )
    run = replace(run, entities=copy.deepcopy(run.entities), observations=list(run.observations))
    settings = settings_of(run)
    earlier = pile_of(run, network).documents
    places = {tie.document: at for at, entity in enumerate(run.entities) for tie in entity.ties}
    used, labels = np.unique(np.array([places[d.id] for d in earlier], np.int64), return_inverse=True)
    pile = Pile(run.name, [*earlier, *filter(has_content, documents)], network, settings.window)
    if len(pile) == len(earlier):
        grouping = Grouping(labels)
    elif earlier:
        grouping = method.assign(pile, settings, labels, run.details.state)
    else:
        grouping = method.cluster(pile, settings)
    run.details = replace(run.details, state=grouping.state or run.details.state)
    _add(run, documents, pile, grouping, {label: run.entities[place] for label, place in enumerate(used)})
    return run


def settings_of(run: Run) -> Settings:
    return Settings(**run.settings)


def pile_of(run: Run, network: Network | None) -> Pile:
    """The run's documents that have any content, as its method saw them."""
    documents = (Document(o.id, o.text, run.name, o.title, o.url, o.snippet, None, o.fields) for o in run.observations)
    return Pile(run.name, list(filter(has_content, documents)), network, settings_of(run).window)


def has_content(document: Document) -> bool:
    return not document.is_empty


def check_size(name: str, size: int) -> None:
    if size > MAX_DOCUMENTS_PER_NAME:
        raise LimitError(
            f"{name!r} has {size:,} documents, and the limit for one name is {MAX_DOCUMENTS_PER_NAME:,}, because "
            "every pair is compared. Split them, by year or by source for example."
        )


def _merge_rows(merges: list[list[float]]) -> list[list[float]]:
    return [[int(left), int(right), round(similarity, 6)] for left, right, similarity in merges]


def _add(run: Run, documents: Sequence[Document], pile: Pile, grouping: Grouping, known: dict[int, Entity]) -> None:
    """`pile` ends with those of `documents` that have content. Each of the others is an entity of its own."""
    observations = {d.id: _observation(d) for d in documents}
    first = len(pile) - sum(map(has_content, documents))
    groups: dict[int, list[str]] = {}
    labels: Ints = np.asarray(grouping.labels)
    for position, document in enumerate(pile.documents[first:], first):
        groups.setdefault(int(labels[position]), []).append(document.id)
        observations[document.id].flags += grouping.flags.get(position, [])
        if grouping.confidence is not None:
            observations[document.id].confidence = round(float(grouping.confidence[position]), 4)
    if pile.network and can_recognise(pile.network) and len(pile) > first:
        vectors = [vector.pruned(pile.network.cache).by_mentions() for vector in pile.concepts[first:]]
        found = titled(pile.network.cache, pile.documents[first:], vectors)
        for document, concepts in zip(pile.documents[first:], found, strict=True):
            observations[document.id].concepts = concepts
    run.observations += observations.values()
    grown = []
    for label in sorted(known.keys() & groups.keys()):
        known[label].ties += [Tie(d, observations[d].confidence) for d in groups.pop(label)]
        grown.append(known[label])
    members = sorted(groups.values(), key=lambda ids: (-len(ids), min(ids)))
    members += [[document.id] for document in documents if not has_content(document)]
    opened = [Entity(run.new_entity_id(), "", [Tie(d, observations[d].confidence) for d in ids]) for ids in members]
    run.entities += opened
    describe(run, grown + opened, pile, grouping)


def _observation(document: Document) -> Observation:
    observation = Observation(document.id, document.text, document.title, document.url, document.snippet)
    observation.fields, observation.name = document.fields, document.name
    if not has_content(document):
        observation.confidence = 0.0
        observation.flags = ["empty" if document.problem in (None, EMPTY) else "unreadable"]
    return observation
