"""The whole load: find or download the dumps, extract the tables, and put them into Neo4j."""

import errno
import shutil
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..graph.errors import LimitError
from ..graph.install.caching import filling_cache
from ..graph.install.installation import install, sole_load
from ..graph.server.database import Database
from ..graph.server.store import usual_memory
from ..graph.support.machine import total_memory
from .sources.dumps import compression_of
from .sources.finding import find_dumps
from .sources.folders import check_room
from .stages.budget import MIN_MEMORY, MemoryPlan
from .stages.extraction import disk_needed, extract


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
    memory = memory or max(total_memory() // 2, MIN_MEMORY)
    MemoryPlan.of(memory, workers)  # Refuses too small a budget before anything is downloaded.
    work = database.home.folder / "load"
    with sole_load(database, replace=replace, discard_own_data=discard_own_data):
        named = [sources] if isinstance(sources, str | Path) else sources
        dumps = find_dumps(named, date=date, later_needs=lambda size: _room_for(work, [(size, "bz2")]))
        check_room(_room_for(work, [(dump.stat().st_size, compression_of(dump)) for dump in dumps]))
        started = time.perf_counter()
        try:
            extraction = extract(dumps, work, memory=memory, workers=workers)
            extracted = time.perf_counter()
            with filling_cache(extraction.tables, database, memory) as left:
                install(extraction.tables, database, memory=left, discard_own_data=discard_own_data)
                imported = time.perf_counter()
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise LimitError(f"The disk of {work.parent} is full. Free some space and load again.") from error
        shutil.rmtree(work)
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


def _room_for(work: Path, dumps: Iterable[tuple[int, str]]) -> dict[Path, int]:
    already_used = sum(path.stat().st_size for path in work.rglob("*") if path.is_file())
    return {work.parent: disk_needed(dumps) - already_used}
