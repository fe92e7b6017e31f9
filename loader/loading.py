"""The whole load: find or download the dumps, extract the tables, and put them into Neo4j."""

import errno
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..graph.errors import LimitError
from ..graph.install.installation import install, sole_load
from ..graph.network.network import Network
from ..graph.server.database import Database
from ..graph.server.store import usual_memory
from ..graph.support.progress import log
from .sources.finding import find_dumps
from .stages.budget import MIN_MEMORY, Budget
from .stages.extraction import disk_needed, extract

_CACHE_SHARE = 0.2


@dataclass(frozen=True)
class LoadSummary:
    wiki: str
    concepts: int
    redirects: int
    disambiguations: int
    links: int
    surface_forms: int
    categories: int
    skipped: dict[str, int]
    """How many pages or links were left out, by reason."""
    seconds: dict[str, float]


def load(
    sources: str | Path | Sequence[str | Path],
    database: Database | None = None,
    *,
    replace: bool = False,
    date: str | None = None,
    memory: int | None = None,
    workers: int | None = None,
    discard_own_data: bool = False,
) -> LoadSummary:
    """Loads dump files, folders of them, or a wiki by name. After an interruption it resumes.

    `memory` is a budget in bytes, by default half of the machine's.
    """
    database = database or Database()
    memory = memory or max(psutil.virtual_memory().total // 2, MIN_MEMORY)
    Budget.of(memory, workers)  # Refuses too small a budget before anything is downloaded.
    work = database.home.folder / "load"
    with sole_load(database, replace=replace, discard_own_data=discard_own_data):
        dumps = find_dumps([sources] if isinstance(sources, str | Path) else sources, date=date)
        _check_disk(dumps, work)
        started = time.perf_counter()
        try:
            extraction = extract(dumps, work, memory=memory, workers=workers)
            extracted = time.perf_counter()
            install(extraction.tables, database, memory=memory, discard_own_data=discard_own_data)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise LimitError(f"The disk of {work.parent} is full. Free some space and load again.") from error
        imported = time.perf_counter()
        shutil.rmtree(work)
        if _cache_fill_bytes(extraction.counts) < memory * _CACHE_SHARE:
            _ = Network.open(database).cache
        else:
            log.info("The cache would not fit the memory budget. The first command that needs it will fill it.")
        if database.managed and memory < usual_memory():
            # It was started small, to fit the budget.
            database.close()
            database.home.stop()
    seconds = {"extract": extracted - started, "import": imported - extracted, "cache": time.perf_counter() - imported}
    return LoadSummary(
        extraction.tables.wiki,
        **extraction.counts,
        skipped=dict(extraction.skipped),
        seconds={stage: round(spent, 2) for stage, spent in seconds.items()},
    )


def _cache_fill_bytes(counts: dict[str, int]) -> int:
    return 10 * counts["links"] + 40 * counts["concepts"] + 100 * counts["surface_forms"]


def _check_disk(dumps: Sequence[Path], work: Path) -> None:
    already_used = sum(path.stat().st_size for path in work.rglob("*") if path.is_file())
    needed, free = disk_needed(dumps) - already_used, shutil.disk_usage(work.parent).free
    if needed > free:
        raise LimitError(
            f"This load needs about {needed / 1e9:.1f} GB in {work.parent}, and {free / 1e9:.1f} GB is free. "
            "Free some space, or set NAMESAKES_HOME to a folder on a larger disk."
        )
