"""Subjects and documents in, verdicts out. Nothing is saved."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...graph.errors import InputError
from ...graph.runs.model import Entity, Run, Tie
from ...graph.support.progress import log, task
from ..document import EMPTY, Document
from ..methods.auto.evidence.records.reading import is_record
from ..methods.auto.method import Auto
from ..names.bearers import Bearer
from ..names.finding import BearerFinder
from ..names.parsing import name_key, parse_name
from ..names.variants import can_be_one
from ..pile import Pile, gather
from ..readers import Columns, Source, read_documents, with_margins_that_name
from ..results.reopening import as_document
from ..settings import Settings
from .answers import Answer, Verdict, verdict_on
from .odds import shipped_odds
from .portraits import portrait_of
from .shortlist import Shortlist
from .sitting import sittings
from .subjects import Subject, read_subjects
from .verdicts import Findings

Subjects = Source | Subject | Sequence[Subject]

_FEW_NAMES = 8
"""Seeking so many in every document is quicker than listing who is where."""


def match(source: Source | Run, subjects: Subjects, *, columns: Columns | None = None, **settings: Any) -> list[Answer]:
    """One answer for each subject, in their order. `settings` are `language` and `options`, as in `Settings`."""
    listed = _listed(subjects)
    if isinstance(source, Run):
        documents, placements = _documents_of(source), source.placements()
    else:
        documents, placements = read_documents(source, columns=columns), {}
        _report_unreadable(documents)
    best: list[dict[str, Verdict]] = [{} for _ in listed]
    for subject, bearer, verdict in _verdicts(documents, listed, settings):
        if verdict.id not in best[subject] or best[subject][verdict.id].probability < verdict.probability:
            verdict.entity = _entity_of(bearer, placements.get(verdict.id, []))
            best[subject][verdict.id] = verdict
    return [_answer(subject, list(found.values())) for subject, found in zip(listed, best, strict=True)]


def match_entities(run: Run, subjects: Subjects, **settings: Any) -> list[Answer]:
    """As `match`, but for each entity that bears a subject's name: the mean of its documents' probabilities."""
    listed, placements = _listed(subjects), run.placements()
    found: list[dict[str, list[Verdict]]] = [defaultdict(list) for _ in listed]
    for subject, bearer, verdict in _verdicts(_documents_of(run), listed, settings):
        if entity := _entity_of(bearer, placements.get(verdict.id, [])):
            found[subject][entity].append(verdict)
    return [
        _answer(subject, [_on_entity(*one) for one in entities.items()])
        for subject, entities in zip(listed, found, strict=True)
    ]


def piles_by_kind(documents: Sequence[Document], name: str, aliases: Sequence[str] = ()) -> dict[str, Pile]:
    """The bearers of a name in `texts` and in `records`, which have a judge each."""
    whole = list(with_margins_that_name(documents, name, aliases))
    pile, _, flags, _ = gather(name, whole, aliases, keep_if_absent=False)
    kinds = defaultdict(list)
    for at, (document, bearer) in enumerate(zip(pile.documents, pile.bearers, strict=True)):
        if document.name or "surname-only" not in flags.get(document.id, ()):
            kinds["records" if is_record(document, bearer) else "texts"].append(at)
    return {kind: pile.subset(places) for kind, places in kinds.items()}


def _of_one_name(
    documents: Sequence[Document], namesakes: Sequence[Subject], settings: Settings
) -> Iterator[tuple[int, Bearer, Verdict]]:
    name, aliases = namesakes[0].name, sorted({alias for subject in namesakes for alias in subject.aliases})
    for kind, searched in piles_by_kind(documents, name, aliases).items():
        finder = BearerFinder(name, aliases)
        portraits = [portrait_of(subject, finder, kind == "records") for subject in namesakes]
        for sitting in sittings(searched, portraits, settings):
            for subject, item, verdict in Findings(sitting, searched, portraits, shipped_odds(kind)).verdicts():
                yield subject, searched.bearers[item], verdict


def _verdicts(
    documents: Sequence[Document], subjects: Sequence[Subject], choices: dict[str, Any]
) -> Iterator[tuple[int, Bearer, Verdict]]:
    if unknown := choices.keys() - {"language", "options"}:
        raise InputError(f"match has no setting {min(unknown)!r}. Its settings are language and options.")
    Auto().check_options(settings := Settings(**choices))
    names = defaultdict(list)
    for at, subject in enumerate(subjects):
        names[name_key(subject.name)].append(at)
    shortlist = Shortlist(documents) if len(names) > _FEW_NAMES else None
    with task("Matching names", len(names)) as advance:
        for places in names.values():
            namesakes, bearing = [subjects[at] for at in places], documents
            if shortlist:
                forms = {form for subject in namesakes for form in (subject.name, *subject.aliases)}
                bearing = [documents[at] for at in sorted(set[int]().union(*map(shortlist.for_name, forms)))]
            for namesake, bearer, verdict in _of_one_name(bearing, namesakes, settings) if bearing else ():
                yield places[namesake], bearer, verdict
            advance(1)


def _listed(subjects: Subjects) -> list[Subject]:
    if isinstance(subjects, Subject):
        return [subjects]
    if isinstance(subjects, Sequence) and all(isinstance(one, Subject) for one in subjects) and subjects != "":
        return [one for one in subjects if isinstance(one, Subject)]
    return read_subjects(subjects)


def _documents_of(run: Run) -> list[Document]:
    """A run of one name vouches for the documents that it placed."""
    return [
        replace(as_document(one), name=one.name or (None if one.set_aside or run.details.everyone else run.name))
        for one in run.observations
    ]


def _report_unreadable(documents: Sequence[Document]) -> None:
    if unread := [one for one in documents if one.problem not in (None, EMPTY)]:
        log.warning(
            "Not searched: %d that could not be read, such as %s (%s).", len(unread), unread[0].id, unread[0].problem
        )


def _entity_of(bearer: Bearer, placements: Sequence[tuple[Entity, Tie]]) -> str | None:
    """A document may be in several entities: that of the same mentions, or else of the same name."""
    starts, name = {start for start, _ in bearer.spans}, bearer.identity.name
    mentioned = (entity for entity, tie in placements if starts.intersection(start for start, _ in tie.spans))
    named = (entity for entity, _ in placements if not entity.name or can_be_one(parse_name(entity.name), name))
    entity = next(mentioned, None) or next(named, None)
    return entity.id if entity else None


def _on_entity(entity: str, verdicts: Sequence[Verdict]) -> Verdict:
    """One document that contradicts the subject speaks for its whole entity."""
    ordered = sorted(verdicts, key=lambda one: (-one.probability, one.id))
    if ordered[-1].probability == 0:
        return replace(ordered[-1], id=entity, entity=entity)
    mean = sum(one.probability for one in ordered) / len(ordered)
    word = "maybe" if verdict_on(mean) == "no" and ordered[len(ordered) // 2].verdict != "no" else verdict_on(mean)
    return replace(ordered[0], id=entity, probability=round(mean, 4), verdict=word, entity=entity)


def _answer(subject: Subject, verdicts: list[Verdict]) -> Answer:
    return Answer(
        subject.id or subject.name, subject.name, sorted(verdicts, key=lambda one: (-one.probability, one.id))
    )
