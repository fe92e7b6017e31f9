"""Streams batches of work through processes, on this machine or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from ..errors import InputError, NamesakesError, ServerError
from .own_process import tune_own_process
from .threads import thread_count

DIED = "A worker process died, perhaps for lack of memory."

_BATCHES_AHEAD = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
"""Loky takes 300 MB of growth for a leak. Here that is the models and the mapped wiki, which it would open again."""


def mapped[T, Result](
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
                raise NamesakesError(DIED) from error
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


class _Pool(NamedTuple):
    submit: Callable[[Callable[[Any], Any], Any], Any]
    size: int
    death: type[Exception]


@contextmanager
def _processes(count: int) -> Iterator[_Pool]:
    from loky import BrokenProcessPool, get_reusable_executor

    executor = partial(get_reusable_executor, count, initializer=tune_own_process, env=_ONE_THREAD | _NO_RESTARTS)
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
