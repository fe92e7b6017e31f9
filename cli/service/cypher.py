"""Users' Cypher, in a process of its own.

Neo4j's timeout does not reach into one long expression, and the driver holds each row whole however large it
is. Only ending the process bounds both.
"""

import threading
import time
from functools import partial
from typing import Any

from ...graph.cypher import user_query
from ...graph.errors import QueryError
from ...graph.server.database import Database
from .errors import BusyError
from .worker import Send, Work, Worker

MOST_ROWS = 10_000
MOST_SECONDS = 10
MOST_CHARACTERS = 10_000_000
_MOST_MEMORY = 300_000_000
_MOST_WAITING = 4
_GRACE_SECONDS = 5


class CypherRunner:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._worker = Worker(database, low_priority=False)
        self._places = threading.Semaphore(1 + _MOST_WAITING)
        self._turn = threading.Lock()

    def run(self, cypher: str, parameters: dict[str, Any], seconds: float, **options: Any) -> user_query.QueryResult:
        """`options` are those of `user_query.query`."""
        if not self._places.acquire(blocking=False):
            raise BusyError("Too many queries are waiting. Try again in a moment.")
        try:
            with self._turn:
                return self._run(partial(_query, cypher, parameters, seconds, options), seconds)
        finally:
            self._places.release()

    def close(self) -> None:
        with self._turn:
            self._worker.stop()

    def _run(self, work: Work, seconds: float) -> user_query.QueryResult:
        deadline = float("inf")

        def check() -> None:
            if time.monotonic() > deadline:
                raise user_query.timed_out(seconds)
            if self._worker.memory() > _MOST_MEMORY:
                raise QueryError("The result is too large. Return fewer or smaller values.")

        if self._database.managed and not self._database.is_empty():
            self._database.home.start()
        answer: user_query.QueryResult
        for answer in self._worker.call(work, check):  # noqa: B007
            deadline = time.monotonic() + seconds + _GRACE_SECONDS
        return answer


def _query(
    cypher: str, parameters: dict[str, Any], seconds: float, options: dict[str, Any], database: Database, send: Send
) -> None:
    # The first message starts the clock, so that the start of the process does not count.
    send(None)
    limits: dict[str, Any] = options | {"max_characters": MOST_CHARACTERS}
    send(user_query.query(cypher, parameters, database=database, confined=True, timeout=seconds, write=False, **limits))
