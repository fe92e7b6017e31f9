"""Clustering jobs: a bounded queue before one low-priority process, so that searches stay quick."""

import secrets
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from ...graph.errors import CancelledError, NamesakesError, NotFoundError
from ...graph.runs.store import RunSummary
from ...graph.server.database import Database
from .errors import BusyError, Problem, problem_of
from .job_work import Stage, warm_up
from .worker import Work, Worker

MOST_WAITING = 8
_REMEMBERED = 200
_MOST_WARNINGS = 50

Task = Literal["cluster", "assign", "index", "match"]


@dataclass
class QueuedJob:
    id: str
    title: str
    task: Task = "cluster"
    status: Literal["queued", "running", "cancelling", "done", "failed", "cancelled"] = "queued"
    progress: Stage | None = None
    runs: list[RunSummary] = field(default_factory=list)
    """Those saved so far. They stay if the job then fails or is cancelled."""
    warnings: list[str] = field(default_factory=list)
    error: Problem | None = None
    searched: str | None = None
    """The saved run that a match looks in."""


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._worker = Worker(database, low_priority=True)
        self._jobs: dict[str, QueuedJob] = {}
        self._answers: dict[str, list[dict[str, Any]]] = {}
        self._waiting: deque[tuple[QueuedJob, Work]] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._work_off, name="jobs", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def check_room(self) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise BusyError(f"The queue is full: {MOST_WAITING} jobs are waiting. Try again later, or cancel one.")

    def submit(self, task: Task, title: str, work: Work, searched: str | None = None) -> QueuedJob:
        job = QueuedJob(secrets.token_hex(6), title, task, searched=searched)
        with self._changed:
            self.check_room()
            ended = [old.id for old in self._jobs.values() if old.status in ("done", "failed", "cancelled")]
            for forgotten in ended[:-_REMEMBERED]:
                del self._jobs[forgotten]
                self._answers.pop(forgotten, None)
            self._jobs[job.id] = job
            self._waiting.append((job, work))
            self._changed.notify()
        return job

    def newest_first(self) -> list[QueuedJob]:
        with self._changed:
            return list(reversed(self._jobs.values()))

    def get(self, job_id: str) -> QueuedJob:
        if job := self._jobs.get(job_id):
            return job
        raise NotFoundError(f"There is no job {job_id!r}. Jobs are forgotten when the service stops; their runs stay.")

    def answers(self, job_id: str) -> list[dict[str, Any]]:
        if self.get(job_id).id not in self._answers:
            raise NotFoundError(f"Job {job_id} has no answers: it is no match, or is not done.")
        return self._answers[job_id]

    def cancel(self, job_id: str) -> QueuedJob:
        with self._changed:
            job = self.get(job_id)
            if job.status == "queued":
                self._waiting = deque(entry for entry in self._waiting if entry[0] is not job)
                job.status = "cancelled"
            elif job.status == "running":
                job.status = "cancelling"
        return job

    def _work_off(self) -> None:
        while not self._closed:
            with suppress(NamesakesError):
                list(self._worker.call(warm_up, self._check_open))
            self._run_next()
        self._worker.stop()

    def _run_next(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return
            job, work = self._waiting.popleft()
            job.status, job.progress = "running", Stage("Starting")
        error = None
        try:
            self._run(job, work)
        except Exception as failure:
            error = failure
        with self._changed:
            job.progress = None
            if error is None or isinstance(error, CancelledError):
                job.status = "cancelled" if error else "done"
            else:
                job.error, job.status = problem_of(error)[1], "failed"

    def _run(self, job: QueuedJob, work: Work) -> None:
        def check() -> None:
            self._check_open()
            # A save is left to finish, so that the job can name every run that it made.
            if job.status == "cancelling" and job.progress and job.progress.description != "Saving":
                raise CancelledError

        if self._database.managed:
            # Started by the worker, Neo4j would inherit its low priority.
            self._database.home.start()
        for message in self._worker.call(work, check):
            if isinstance(message, Stage):
                job.progress = message
            elif isinstance(message, RunSummary):
                job.runs.append(message)
            elif isinstance(message, list):
                self._answers[job.id] = message
            elif len(job.warnings) < _MOST_WARNINGS and message not in job.warnings:
                job.warnings.append(message)

    def _check_open(self) -> None:
        if self._closed:
            raise CancelledError
