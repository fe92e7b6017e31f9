"""What the routes share. Nothing that is held here is served without a check that it is still current."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from starlette.requests import Request

from ...graph.errors import ConflictError, NamesakesError
from ...graph.network.network import Network
from ...graph.runs import queries as run_queries
from ...graph.runs.model import Run
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from .cypher import CypherRunner
from .jobs import Jobs

T = TypeVar("T")
_RUNS_HELD = 4


class Service:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.store = RunStore(database)
        self.jobs = Jobs(database)
        self.cypher = CypherRunner(database)
        self._network: Network | None = None
        self._read_run = lru_cache(_RUNS_HELD)(lambda run_id, version: self.store.get(run_id))

    def start(self) -> None:
        self.jobs.start()
        threading.Thread(target=self._warm_up, name="warm-up", daemon=True).start()

    def close(self) -> None:
        self.jobs.close()
        self.cypher.close()

    def ask(self, question: Callable[[Network], T]) -> T:
        """Asks the current network, and asks again if a load replaced it meanwhile."""
        network = self._network = self._network.current() if self._network else Network.open(self.database)
        try:
            return question(network)
        except ConflictError:
            if network.is_current():
                raise
        return self.ask(question)

    def run(self, run_id: str) -> Run:
        """Shared between requests, so not to be changed."""
        heads = [] if self.database.is_empty() else self.database.read(run_queries.HEAD, id=run_id)
        if not heads:
            return self.store.get(run_id)
        # Each save writes a new token, and the home's state counts the user's own writes.
        return self._read_run(run_id, (heads[0]["run"]["token"], self.database.home.state()))

    def _warm_up(self) -> None:
        # A failure here comes again in the first request, which can report it.
        with suppress(NamesakesError):
            self.ask(lambda network: (network.cache, network.search("a")))


def service_of(request: Request) -> Service:
    """Not a FastAPI dependency, since resolving one costs more than a cached relatedness."""
    service: Service = request.app.state.service
    return service
