"""What the routes share. Nothing that is held here is served without a check that it is still current."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from ...graph.errors import ConflictError, NamesakesError
from ...graph.network.network import Network, Relation
from ...graph.runs.model import Run
from ...graph.runs.store import RunStore
from ...graph.server.database import Database
from .cypher import CypherRunner
from .jobs import Jobs

_RUNS_HELD = 4


class Service:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.store = RunStore(database)
        self.jobs = Jobs(database)
        self.cypher = CypherRunner(database)
        self._network: Network | None = None
        self._held: dict[str, tuple[str, Run]] = {}
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    def start(self) -> None:
        self.jobs.start()
        threading.Thread(target=self._warm_up, name="warm-up", daemon=True).start()

    def close(self) -> None:
        self.jobs.close()
        self.cypher.close()

    def ask[T](self, question: Callable[[Network], T]) -> T:
        """Asks the current network, and asks again if a load replaced it meanwhile."""
        network = self._network = self._network.current() if self._network else Network.open(self.database)
        try:
            return question(network)
        except ConflictError:
            if network.is_current():
                raise
        return self.ask(question)

    async def relate(self, a: str, b: str) -> Relation:
        """A trip to the thread pool takes longer than a cached answer, so only those that must wait make it."""
        if self._network and (ready := self._network.relate_at_once(a, b)):
            return ready
        return await run_in_threadpool(self.ask, lambda network: network.relate(a, b))

    def run(self, run_id: str) -> Run:
        """Shared between requests, so not to be changed."""
        version = self.version(run_id)
        held = self._held.get(run_id)
        found = held[1] if held and held[0] == version else self.store.get(run_id)
        self._keep(found, version)
        return found

    def source(self, run_id: str) -> Run | str:
        """For the functions that read no more of an archive than they need, if given its id."""
        return run_id if self.store.holds_everyone(run_id) else self.run(run_id)

    def hold(self, run: Run) -> None:
        """Spares the next request from reading a run that has just been saved."""
        version = self.version(run.id)
        if self.store.part(run.id).revision == run.revision:
            self._keep(run, version)

    def turn_at(self, run_id: str) -> AbstractContextManager[object]:
        """Held while a run is changed, so that changes that are sent together apply one after the other."""
        with self._lock:
            return self._turns.setdefault(run_id, threading.Semaphore())

    def version(self, run_id: str) -> str | None:
        """Each save writes a new version, and the home's state counts the user's own writes."""
        saved, state = self.store.version(run_id), self.database.home.state()
        return saved and f"{saved}-{state.store}-{state.edits}" if state else saved

    def _keep(self, run: Run, version: str | None) -> None:
        with self._lock:
            self._held.pop(run.id, None)
            if version:
                self._held[run.id] = version, run
            for old in list(self._held)[:-_RUNS_HELD]:
                del self._held[old]

    def _warm_up(self) -> None:
        # A failure here comes again in the first request, which can report it.
        with suppress(NamesakesError):
            self.ask(lambda network: (network.cache, network.search("a")))


def service_of(request: Request) -> Service:
    """Not a FastAPI dependency, since resolving one costs more than a cached relatedness."""
    service: Service = request.app.state.service
    return service
