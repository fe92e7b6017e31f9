"""Streams many names through worker processes, on this machine or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ...graph.errors import InputError, NamesakesError, ServerError
from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.support.threads import thread_count
from ..methods.base import Method
from ..settings import Settings
from .jobs import Failure, Job, NamedDocuments, Whereabouts

T = TypeVar("T")
Result = TypeVar("Result")

_DOCUMENTS_PER_BATCH = 100
_BATCHES_AHEAD = 3
_DIED = "A worker process died, perhaps for lack of memory."
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def runs_of(
    piles: Iterable[NamedDocuments],
    method: Method,
    settings: Settings,
    network: Network | None,
    workers: int | None,
    scheduler: str | None,
) -> Iterator[Run | Failure]:
    job = Job(method, settings, _whereabouts(network, local=not scheduler))
    work = batches(piles, lambda pile: len(pile[1]))
    return mapped(job, work, workers, scheduler, lambda pile: Failure(pile[0], _DIED))


def mapped(
    job: Callable[[list[T]], Iterable[Result]],
    work: Iterable[list[T]],
    workers: int | None = None,
    scheduler: str | None = None,
    failure: Callable[[T], Result] | None = None,
) -> Iterator[Result]:
    """What `job` makes of each batch, in order. An item that kills its worker is an error, or else its `failure`."""
    pending: deque[tuple[list[T], Any]] = deque()

    def alone(item: T) -> Iterator[Result]:
        try:
            yield from pool.submit(job, [item]).result()
        except pool.death as error:
            if failure is None:
                raise NamesakesError(_DIED) from error
            yield failure(item)

    def oldest() -> Iterator[Result]:
        batch, future = pending.popleft()
        try:
            yield from future.result()
        except pool.death:
            for item in batch:
                yield from alone(item)
            # Nothing new starts until the others that the death may have struck are settled.
            while pending:
                yield from oldest()

    with _dask(scheduler) if scheduler else _processes(workers or thread_count()) as pool:
        for batch in work:
            pending.append((batch, pool.submit(job, batch)))
            if len(pending) >= pool.size * _BATCHES_AHEAD:
                yield from oldest()
        while pending:
            yield from oldest()


def batches(items: Iterable[T], documents_in: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    for item in items:
        batch.append(item)
        if sum(map(documents_in, batch)) >= _DOCUMENTS_PER_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


class _Pool(NamedTuple):
    submit: Callable[[Callable[[Any], Any], Any], Any]
    size: int
    death: type[Exception]


@contextmanager
def _processes(count: int) -> Iterator[_Pool]:
    from loky import BrokenProcessPool, get_reusable_executor

    executor = partial(get_reusable_executor, count, env=_ONE_THREAD)
    try:
        yield _Pool(lambda job, batch: executor().submit(job, batch), count, BrokenProcessPool)
    finally:
        executor().shutdown(kill_workers=True)


@contextmanager
def _dask(scheduler: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError("--scheduler needs Dask. Install Namesakes with its `dask` extra.") from error
    try:
        client: Any = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ServerError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from error

    def submit(job: Callable[[Any], Any], batch: Any) -> Any:
        # Closed over, so that Dask does not search the documents for tasks.
        return client.submit(lambda: job(batch), pure=False)

    with client:
        yield _Pool(submit, max(sum(client.nthreads().values()), 2), KilledWorker)


def _whereabouts(network: Network | None, *, local: bool) -> Whereabouts | None:
    """The password never crosses the network: Dask's connections are not encrypted by default."""
    if network is None:
        return None
    database = network.database
    home = str(database.home.folder) if local or database.managed else None
    password = database.password if local else None
    return Whereabouts(network.info.stamp, home, database.uri, database.username, password, database.name)
