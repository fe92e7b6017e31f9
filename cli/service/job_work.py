"""What a job does, in the worker's process."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from ...disambig.document import Document
from ...graph.errors import InputError
from ...graph.runs.model import Run
from ...graph.runs.store import RunStore, RunSummary
from ...graph.server.database import Database
from ...graph.support.progress import Advance, Unit, log, reporting_to, task
from .bodies import Matching
from .errors import without_options
from .submissions import Submission
from .worker import Send

_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(eq=False)
class Stage:
    description: str
    done: float = 0
    total: float | None = None
    unit: Unit = "items"


def warm_up(database: Database, send: Send) -> None:
    import_module("...disambig.clustering", __package__)


def cluster(submission: Submission, choices: dict[str, Any], database: Database, send: Send) -> None:
    from ...disambig.clustering import SomeNamesFailedError, iter_cluster

    failures = []
    with _reporting(send):
        documents = submission.read()
        _check_readable(documents)
        if not choices["name"] and not any(document.name for document in documents):
            raise InputError("Give the name that these documents share.")
        with task("Clustering"):
            for outcome in iter_cluster(documents, database=database, save=True, workers=1, **choices):
                if isinstance(outcome, Run):
                    send(_summary(outcome))
                else:
                    failures.append(outcome)
    if failures:
        # As a plain error, which survives the trip between processes.
        raise InputError(str(SomeNamesFailedError(failures)))


def assign(submission: Submission, run_id: str, database: Database, send: Send) -> None:
    from ...disambig import clustering

    with _reporting(send):
        documents = submission.read()
        with task("Placing the documents"):
            clustering.assign(run_id, documents, database=database)
    # Of a run of everyone, `assign` returns only a part.
    send(next(summary for summary in RunStore(database).summaries(search=run_id) if summary.id == run_id))


def index(submission: Submission, choices: dict[str, Any], database: Database, send: Send) -> None:
    from ...disambig import indexing

    with _reporting(send):
        documents = submission.read()
        with task("Indexing"):
            send(_summary(indexing.index(documents, database=database, save=True, workers=1, **choices)))


def match(
    submission: Submission, listed: Submission, like: Submission, body: Matching, database: Database, send: Send
) -> None:
    from ...disambig.matching import search
    from ...disambig.matching.subjects import Subject

    with _reporting(send):
        if listed:
            subjects = listed.read_subjects()
        else:
            subjects = [replace(Subject.of(body.name, body.about, like.read() if like else None), aliases=body.aliases)]
        source = RunStore(database).get(body.run) if body.run else submission.read()
        answers = [a.to_dict() for a in search.match(source, subjects, language=body.language, options=body.options)]
    titles = {one.id: one.title for one in (source.observations if isinstance(source, Run) else source)}
    for answer in answers:
        answer["documents"] = [found | {"title": titles[found["id"]], "decided": None} for found in answer["documents"]]
    send(answers)


def _check_readable(documents: Sequence[Document]) -> None:
    """A job always saves, and a run of nothing would only be clutter."""
    if all(document.is_empty for document in documents):
        first = documents[0]
        raise InputError(f"There is nothing to read in {first.id!r}: {first.problem or 'it is empty'}.")


def _summary(run: Run) -> RunSummary:
    sizes = len(run.observations), len(run.entities)
    return RunSummary(run.id, run.name, run.method, run.created, *sizes, run.details.everyone)


class _Warnings(logging.Handler):
    def __init__(self, send: Send) -> None:
        super().__init__(logging.WARNING)
        self._send = send

    def emit(self, record: logging.LogRecord) -> None:
        self._send(without_options(record.getMessage()))


@contextmanager
def _reporting(send: Send) -> Iterator[None]:
    """Sends each task's progress as a `Stage`, and each warning as a string."""
    under_way: list[Stage] = []

    @contextmanager
    def report(description: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        stage = Stage(description, 0, total and float(total), unit)
        reported = time.monotonic()

        def advance(amount: float) -> None:
            nonlocal reported
            stage.done += float(amount)
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                send(stage)

        under_way.append(stage)
        send(stage)
        try:
            yield advance
        finally:
            under_way.remove(stage)
        if under_way:
            send(under_way[-1])

    messages = _Warnings(send)
    log.addHandler(messages)
    try:
        with reporting_to(report):
            yield
    finally:
        log.removeHandler(messages)
