"""Streams many names through worker processes, on this machine or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator

from ...graph.network.network import Network
from ...graph.runs.model import Run
from ...graph.support.processes import DIED, mapped
from ..methods.base import Method
from ..settings import Settings
from .jobs import Failure, Job, NamedDocuments, Whereabouts

_DOCUMENTS_PER_BATCH = 100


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
    return mapped(job, work, workers, scheduler, lambda pile: Failure(pile[0], DIED))


def batches[T](items: Iterable[T], documents_in: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    for item in items:
        batch.append(item)
        if sum(map(documents_in, batch)) >= _DOCUMENTS_PER_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _whereabouts(network: Network | None, *, local: bool) -> Whereabouts | None:
    """The password never crosses the network: Dask's connections are not encrypted by default."""
    if network is None:
        return None
    database = network.database
    home = str(database.home.folder) if local or database.managed else None
    password = database.password if local else None
    return Whereabouts(network.info.stamp, home, database.uri, database.username, password, database.name)
