"""The main job: documents in, runs out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..graph.errors import InputError, NamesakesError, NoNetworkError
from ..graph.network.network import Network
from ..graph.runs.model import Run
from ..graph.runs.store import RunStore
from ..graph.server.database import Database
from ..graph.support.threads import thread_count
from ..graph.text.folding import fold
from .methods import get_method
from .methods.base import Method
from .names.parsing import parse_name
from .names.variants import can_be_one
from .parallel.jobs import Failure, attempt
from .parallel.workers import batches, runs_of
from .pile import NEEDS_WIKI
from .readers import Columns, Source, iter_documents, iter_piles, read_documents, with_margins_that_name
from .readers.piles import named_by_folder
from .results.building import make_run
from .results.extending import extend_run
from .results.reopening import method_of, settings_of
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
    aliases: Sequence[str] = (),
    columns: Columns | None = None,
    folder_names: bool = False,
    database: Database | None = None,
    save: bool | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Iterator[Run | Failure]:
    """Yields each name's run in the order of the input. If there are several names, one that fails is a `Failure`.

    `aliases` are other names of the one name's bearers, which are searched for too.
    Runs are saved where a wiki is loaded, unless `save` says otherwise. `settings` are the fields of `Settings`.
    Many names are shared between `workers` processes, or between the workers of the Dask `scheduler`.
    """
    chosen = get_method(method)
    checked = Settings(**settings)
    chosen.check_options(checked)
    checked = _with_absolute_paths(checked) if chosen.name == "auto" else checked
    if folder_names and name:
        raise InputError("Give either a name or --folder-names, not both.")
    aliases = _checked_aliases(aliases)
    documents = iter_documents(source, columns=columns)
    piles = iter_piles(named_by_folder(documents) if folder_names else documents, name, aliases)
    first = list(islice(piles, _FEW_NAMES + 1))
    if aliases and len(first) > 1:
        raise InputError("An alias belongs to one name, and these documents have several. Give that with --name.")
    database = database or Database()
    network = Network.open_if_loaded(database)
    if network is None and chosen.needs_network:
        raise NoNetworkError(NEEDS_WIKI)
    outcomes: Iterable[Run | Failure]
    if (scheduler and not aliases) or (len(first) > _FEW_NAMES and (workers or thread_count()) > 1):
        outcomes = runs_of(chain(first, piles), chosen, checked, network, workers, scheduler)
    elif len(first) == 1:
        outcomes = [make_run(*first[0], chosen, checked, network, aliases)]
    else:
        outcomes = (attempt(pile, chosen, checked, network) for pile in chain(first, piles))
    yield from _saved(outcomes, RunStore(database)) if (network is not None if save is None else save) else outcomes


def _with_absolute_paths(settings: Settings) -> Settings:
    """So that the run finds its model again from any folder."""
    given = {key: settings.options.get(key) for key in ("model", "embedding_folder")}
    paths = {key: str(Path(str(path)).expanduser().absolute()) for key, path in given.items() if path}
    return replace(settings, options=settings.options | paths)


def _checked_aliases(aliases: Sequence[str]) -> list[str]:
    cleaned = [" ".join(alias.split()) for alias in ([aliases] if isinstance(aliases, str) else aliases)]
    for alias in cleaned:
        if not fold(alias):
            raise InputError(f"The alias {alias!r} has no letter or digit.")
    return list(dict.fromkeys(cleaned))


def _saved(outcomes: Iterable[Run | Failure], store: RunStore) -> Iterator[Run | Failure]:
    """Small runs share a transaction, which costs more than they do."""
    for batch in batches(outcomes, lambda outcome: len(outcome.observations) if isinstance(outcome, Run) else 0):
        store.save(*(outcome for outcome in batch if isinstance(outcome, Run)))
        yield from batch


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

    Documents that it has are skipped. Those that were added have the highest `batch`.
    The change is saved if the run was, unless `save` says otherwise. `method` is needed only for a user's own.
    """
    database = database or Database()
    store = RunStore(database)
    if store.holds_everyone(run) if isinstance(run, str) else run.details.everyone:
        from .archive.extending import extend_archive

        return extend_archive(run, read_documents(source, columns=columns), database, save)
    earlier = store.get(run) if isinstance(run, str) else run
    documents = list(with_margins_that_name(read_documents(source, columns=columns), earlier.name, earlier.aliases))
    names = [parse_name(name) for name in (earlier.name, *earlier.aliases)]
    for other in sorted({d.name for d in documents if d.name and not earlier.details.searched}):
        if not any(can_be_one(parse_name(other), name) for name in names):
            raise InputError(f"Run {earlier.id} is about {earlier.name!r}, but some documents are about {other!r}.")
    chosen = method_of(earlier, method)
    chosen.check_options(settings_of(earlier))
    extended = extend_run(earlier, documents, chosen, Network.open_if_loaded(database))
    is_in_store = extended is earlier and earlier.revision > 0
    if not is_in_store and (earlier.revision > 0 if save is None else save):
        store.save(extended)
    return extended
