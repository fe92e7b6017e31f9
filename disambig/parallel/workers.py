"""Streams many names through worker processes, on this machine or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...graph.errors import InputError, ServerError
from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.support.threads import thread_count
from ..methods.base import Method
from ..settings import Settings
from .jobs import Failure, Job, NamedDocuments, Whereabouts

Batch = list[NamedDocuments]
Outcomes = Iterator[Run | Failure]

_DOCUMENTS_PER_BATCH = 100
_BATCHES_AHEAD = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def on_processes(
    piles: Iterable[NamedDocuments], method: Method, settings: Settings, network: Network | None, workers: int | None
) -> Outcomes:
    from loky import BrokenProcessPool, get_reusable_executor

    job = Job(method, settings, _whereabouts(network, local=True))
    count = workers or thread_count()

    def submit(batch: Batch) -> Any:
        return get_reusable_executor(count, env=_ONE_THREAD).submit(job, batch)

    try:
        yield from _stream(piles, submit, count, BrokenProcessPool)
    finally:
        get_reusable_executor(count, env=_ONE_THREAD).shutdown(kill_workers=True)


def on_dask(
    piles: Iterable[NamedDocuments], method: Method, settings: Settings, network: Network | None, scheduler: str
) -> Outcomes:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError("--scheduler needs Dask. Install Namesakes with its `dask` extra.") from error
    try:
        client: Any = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ServerError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from error
    job = Job(method, settings, _whereabouts(network, local=False))

    def submit(batch: Batch) -> Any:
        # Closed over, so that Dask does not search the documents for tasks.
        return client.submit(lambda: job(batch), pure=False)

    with client:
        yield from _stream(piles, submit, max(sum(client.nthreads().values()), 2), KilledWorker)


def _whereabouts(network: Network | None, *, local: bool) -> Whereabouts | None:
    """The password never crosses the network: Dask's connections are not encrypted by default."""
    if network is None:
        return None
    database = network.database
    home = str(database.home.folder) if local or database.managed else None
    password = database.password if local else None
    return Whereabouts(network.info.stamp, home, database.uri, database.username, password, database.name)


def _stream(
    piles: Iterable[NamedDocuments], submit: Callable[[Batch], Any], workers: int, death: type[Exception]
) -> Outcomes:
    """In order, with a bounded number of batches under way."""
    pending: deque[tuple[Batch, Any]] = deque()

    def alone(pile: NamedDocuments) -> Outcomes:
        try:
            yield from submit([pile]).result()
        except death:
            yield Failure(pile[0], "Its worker process died, perhaps for lack of memory.")

    def oldest() -> Outcomes:
        batch, future = pending.popleft()
        try:
            yield from future.result()
        except death:
            for pile in batch:
                yield from alone(pile)
            # Nothing new starts until the others that the death may have struck are settled.
            while pending:
                yield from oldest()

    for batch in _batches(piles):
        pending.append((batch, submit(batch)))
        if len(pending) >= workers * _BATCHES_AHEAD:
            yield from oldest()
    while pending:
        yield from oldest()


def _batches(piles: Iterable[NamedDocuments]) -> Iterator[Batch]:
    batch: Batch = []
    for pile in piles:
        batch.append(pile)
        if sum(len(documents) for _, documents in batch) >= _DOCUMENTS_PER_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch
