"""The main job: documents in, runs out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..graph.errors import InputError, NamesakesError, NoNetworkError
from ..graph.network.network import Network
from ..graph.runs.model import Run
from ..graph.runs.store import RunStore
from ..graph.server.database import Database
from ..graph.support.threads import thread_count
from .methods import METHODS, get_method
from .methods.base import Method
from .parallel.jobs import Failure, attempt
from .parallel.workers import on_dask, on_processes
from .pile import NEEDS_WIKI
from .readers import Columns, Source, iter_documents, iter_piles, read_documents
from .readers.piles import name_key, named_by_folder
from .results.building import extend_run, make_run, settings_of
from .settings import Settings

_FEW_NAMES = 6
"""Starting worker processes costs more than this many names gain from them."""


class SomeNamesFailedError(NamesakesError):
    """`runs` holds the other names' runs, which are saved as usual."""

    def __init__(self, failures: Sequence[Failure], runs: Sequence[Run] = ()) -> None:
        reasons = "\n".join(f"{failure.name}: {failure.message}" for failure in failures[:20])
        super().__init__(f"{len(failures)} of the names could not be clustered.\n{reasons}")
        self.failures = list(failures)
        self.runs = list(runs)


def cluster(source: Source, name: str | None = None, method: str | Method = "auto", **choices: Any) -> list[Run]:
    """One run for each name in `source` (see `read_documents`). It takes the arguments of `iter_cluster`."""
    outcomes = list(iter_cluster(source, name, method, **choices))
    runs = [outcome for outcome in outcomes if isinstance(outcome, Run)]
    if len(runs) < len(outcomes):
        raise SomeNamesFailedError([outcome for outcome in outcomes if isinstance(outcome, Failure)], runs)
    return runs


def iter_cluster(
    source: Source,
    name: str | None = None,
    method: str | Method = "auto",
    *,
    columns: Columns | None = None,
    folder_names: bool = False,
    database: Database | None = None,
    save: bool | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Iterator[Run | Failure]:
    """Yields each name's run in the order of the input. If there are several names, one that fails is a `Failure`.

    Runs are saved where a wiki is loaded, unless `save` says otherwise. `settings` are the fields of `Settings`.
    Many names are shared between `workers` processes, or between the workers of the Dask `scheduler`.
    """
    chosen = get_method(method)
    checked = Settings(**settings)
    chosen.check_options(checked)
    if folder_names and name:
        raise InputError("Give either a name or --folder-names, not both.")
    documents = iter_documents(source, columns=columns)
    piles = iter_piles(named_by_folder(documents) if folder_names else documents, name)
    first = list(islice(piles, _FEW_NAMES + 1))
    database = database or Database()
    network = Network.open_if_loaded(database)
    if network is None and chosen.needs_network:
        raise NoNetworkError(NEEDS_WIKI)
    outcomes: Iterable[Run | Failure]
    if scheduler:
        outcomes = on_dask(chain(first, piles), chosen, checked, network, scheduler)
    elif len(first) > _FEW_NAMES and (workers or thread_count()) > 1:
        outcomes = on_processes(chain(first, piles), chosen, checked, network, workers)
    elif len(first) == 1:
        outcomes = [make_run(*first[0], chosen, checked, network)]
    else:
        outcomes = (attempt(pile, chosen, checked, network) for pile in chain(first, piles))
    store = RunStore(database) if (network is not None if save is None else save) else None
    for outcome in outcomes:
        if store and isinstance(outcome, Run):
            store.save(outcome)
        yield outcome


def assign(
    run: Run | str,
    source: Source,
    *,
    method: str | Method | None = None,
    columns: Columns | None = None,
    database: Database | None = None,
    save: bool | None = None,
) -> Run:
    """Places new documents in a run's entities, or in new ones, and returns the larger run.

    The change is saved if the run was, unless `save` says otherwise. `method` is needed only for a user's own.
    """
    database = database or Database()
    store = RunStore(database)
    earlier = store.get(run) if isinstance(run, str) else run
    documents = read_documents(source, columns=columns)
    if others := sorted({d.name for d in documents if d.name and name_key(d.name) != name_key(earlier.name)}):
        raise InputError(f"Run {earlier.id} is about {earlier.name!r}, but some documents are about {others[0]!r}.")
    chosen = method_of(earlier, method)
    chosen.check_options(settings_of(earlier))
    extended = extend_run(earlier, documents, chosen, Network.open_if_loaded(database))
    if earlier.revision > 0 if save is None else save:
        store.save(extended)
    return extended


def method_of(run: Run, method: str | Method | None = None) -> Method:
    """A stored run never decides what is imported, so a user's own method must be named again."""
    if method is None and run.method not in METHODS:
        raise InputError(f"Run {run.id} was made by your own method {run.method!r}. Add --method module:Class.")
    chosen = get_method(method or run.method)
    if chosen.name != run.method:
        raise InputError(f"Run {run.id} was made by {run.method}, not by {chosen.name}.")
    return chosen
