"""What a job does, in the worker's process."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ...graph.errors import InputError
from ...graph.runs.model import Run
from ...graph.runs.store import RunSummary
from ...graph.server.database import Database
from ...graph.support.progress import Advance, Unit, log, reporting_to
from .submissions import Submission
from .worker import Send

_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Stage:
    description: str
    done: float = 0
    total: float | None = None


def warm_up(database: Database, send: Send) -> None:
    import_module("...disambig.clustering", __package__)


def cluster(submission: Submission, choices: dict[str, Any], database: Database, send: Send) -> None:
    from ...disambig.clustering import SomeNamesFailedError, iter_cluster

    failures = []
    with _reporting(send):
        documents = submission.read()
        if not choices["name"] and not any(document.name for document in documents):
            raise InputError("Give the name that these documents share.")
        send(Stage("Clustering"))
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
        send(Stage("Placing the documents"))
        send(_summary(clustering.assign(run_id, documents, database=database)))


def _summary(run: Run) -> RunSummary:
    return RunSummary(run.id, run.name, run.method, run.created, len(run.observations), len(run.entities))


class _Warnings(logging.Handler):
    def __init__(self, send: Send) -> None:
        super().__init__(logging.WARNING)
        self._send = send

    def emit(self, record: logging.LogRecord) -> None:
        self._send(record.getMessage())


@contextmanager
def _reporting(send: Send) -> Iterator[None]:
    """Sends each task's progress as a `Stage`, and each warning as a string."""

    @contextmanager
    def report(description: str, total: float | None, unit: Unit) -> Iterator[Advance]:
        done, reported = 0.0, time.monotonic()

        def advance(amount: float) -> None:
            nonlocal done, reported
            done += amount
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                send(Stage(description, float(done), total and float(total)))

        send(Stage(description, 0, total and float(total)))
        yield advance

    messages = _Warnings(send)
    log.addHandler(messages)
    try:
        with reporting_to(report):
            yield
    finally:
        log.removeHandler(messages)
