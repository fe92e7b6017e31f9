"""Adds documents to a run of everyone. Of a saved run it reads only the names that the new documents have."""

from collections.abc import Iterable, Sequence
from functools import partial

from ...graph.network.network import Network
from ...graph.runs.everyone import entities_named
from ...graph.runs.model import Run
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from ..document import Document
from ..results.extending import newcomers, tell_arrivals, version_id
from ..results.reopening import settings_of
from .building import add_census
from .census import Known, take_census
from .identifiers import distinct
from .prior import SAMPLE


def extend_archive(run: Run | str, documents: Sequence[Document], database: Database, save: bool | None) -> Run:
    """Given a run's id, it returns only the entities of the new documents' names."""
    store = RunStore(database)
    documents = distinct(documents)
    ids = [id for one in documents for id in (one.id, version_id(one))]
    held = store.part(run, also=ids) if isinstance(run, str) else run
    if not (documents := newcomers(documents, held.observations)):
        return held
    recall = partial(_recall_saved, database, held.id) if isinstance(run, str) else partial(_recall, held)
    census = take_census(documents, settings_of(held), Network.open_if_loaded(database), recall)
    earlier = store.part(held.id, piles=list(census.piles), texts=SAMPLE) if isinstance(run, str) else run
    larger = add_census(earlier, documents, census)
    tell_arrivals(larger, earlier.last_entity)
    if earlier.revision > 0 if save is None else save:
        store.save(larger)
    return larger


def _recall_saved(database: Database, run_id: str, forms: list[str]) -> Iterable[Known]:
    return (Known(*row) for row in entities_named(database, run_id, forms))


def _recall(run: Run, forms: list[str]) -> Iterable[Known]:
    wanted = set(forms)
    named = (
        (entity, [entity.name or "", *entity.aliases]) for entity in sorted(run.entities, key=lambda e: len(e.ties))
    )
    return (
        Known(entity.kind, entity.pile, names) for entity, names in named if entity.pile and wanted.intersection(names)
    )
