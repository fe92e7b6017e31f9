"""Finds everyone in some documents, with no name given."""

from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

from ..graph.errors import InputError
from ..graph.network.network import Network
from ..graph.runs.model import Run
from ..graph.runs.store import RunStore
from ..graph.server.database import Database
from .archive.archivist import Archivist
from .archive.building import SOUGHT, add_census
from .archive.census import Census, take_census
from .archive.identifiers import distinct
from .document import Document
from .readers import Columns, Source, read_documents
from .settings import Settings

_ONE_NAME = "`cluster` finds one name that you give it, in any language."


def index(
    source: Source,
    title: str | None = None,
    *,
    columns: Columns | None = None,
    database: Database | None = None,
    save: bool | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    language: str | None = None,
    threshold: float | None = None,
    options: dict[str, Any] | None = None,
) -> Run:
    """One run with every person, organisation and place in `source`, or every author of its records.

    `title` is the run's name. The other arguments are those of `iter_cluster`.
    """
    settings, method = Settings(threshold=threshold, language=language, options=options or {}), Archivist()
    method.check_options(settings)
    documents = distinct(read_documents(source, columns=columns))
    database = database or Database()
    network = Network.open_if_loaded(database)
    census = take_census(documents, settings, network)
    if not census.piles:
        raise InputError(f"Found no names. {_why_none(documents, census)}")
    run = Run(title or _title_of(source), method.name, [], [], asdict(settings))
    run.details.everyone, run.details.wiki = True, network.info.wiki if network else None
    run.details.state = {SOUGHT: census.sought(documents)}
    run = add_census(run, documents, census, workers, scheduler)
    if network is not None if save is None else save:
        RunStore(database).save(run)
    return run


def _title_of(source: Source) -> str:
    only = source[0] if isinstance(source, list) and len(source) == 1 and isinstance(source[0], Path) else source
    name = Path(only).resolve().name if isinstance(only, str | PathLike) else "-"
    return "Everyone" if name == "-" else f"Everyone in {name}"


def _why_none(documents: list[Document], census: Census) -> str:
    texts = [one.content for one in documents if not one.is_empty]
    if not texts:
        problem = next((one.problem for one in documents if one.problem), "it is empty")
        return f"No document has a text or authors. The first: {problem}." if documents else "There are no documents."
    if all(text == text.lower() for text in texts):
        return f"Names are known by their capitals, and these documents have none. {_ONE_NAME}"
    if others := [language for language in census.languages if language != "en"]:
        return f"The documents are in {', '.join(others)}, and only English is read fully. {_ONE_NAME}"
    return "The documents seem to name no person, organisation or place."
