"""From dumps to the finished tables of a network."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...graph.errors import DumpError
from ...graph.install.tables import Tables
from ...graph.support.progress import log, task
from ..sources.dumps import read_site
from ..sources.properties import property_files
from ..sources.site import Site
from .budget import MemoryPlan
from .checkpoints import Stages
from .keyphraseness import write_surface_forms
from .reading import read_dump
from .resolving import resolve

_COUNTED = ("concepts", "redirects", "disambiguations", "links", "surface_forms", "categories")
_RESOLVED = ("concepts", "disambiguations", "redirects", "categories", "links", "may_refer_to", "in_category", "means")
# On the sample, spilling joins peak at 3.0 times the bz2 size, and the import with its store and cache at 3.3.
_DISK_PER_DUMP_BYTE = {"bz2": 3.5, "gzip": 2.8, "none": 0.85}
_TRANSACTION_LOG_BYTES = 260 << 20


@dataclass(frozen=True)
class Extraction:
    tables: Tables
    counts: dict[str, int]
    """Rows of the tables concepts, redirects, disambiguations, links, surface_forms and categories."""
    skipped: dict[str, int]
    """How many pages, redirects and links were left out, by reason."""


def extract(dumps: Sequence[Path], folder: Path, *, memory: int, workers: int | None = None) -> Extraction:
    """Builds the tables of one wiki's dumps in `folder`, within about `memory` bytes.

    If an earlier call on the same files was interrupted, its finished stages are kept.
    """
    budget = MemoryPlan.of(memory, workers)
    dumps = list(dict.fromkeys(dump.resolve() for dump in dumps))
    site = _common_site(dumps)
    stages = Stages(folder / "stages", [*dumps, *property_files(dumps, site.wiki)])
    tables = Tables(stages.path("tables"), site.wiki, site.language)
    skipped = stages.run("tables", lambda _: _build(dumps, site, stages, tables, budget))
    stages.keep_only("tables")
    counts = {table: tables.count(table) for table in _COUNTED}
    if not counts["links"]:
        log.warning("No article links to another one of these dumps, so no two concepts will be related.")
    return Extraction(tables, counts, skipped)


def disk_needed(dumps: Iterable[tuple[int, str]]) -> int:
    """About how many bytes the work folder and the Neo4j store take at their peak, from sizes and compressions."""
    growing = sum(size * _DISK_PER_DUMP_BYTE[compression] for size, compression in dumps)
    return _TRANSACTION_LOG_BYTES + int(growing)


def _build(dumps: Sequence[Path], site: Site, stages: Stages, tables: Tables, budget: MemoryPlan) -> dict[str, int]:
    reads = [f"read-{number}" for number in range(len(dumps))]
    unread = [dump for dump, read in zip(dumps, reads, strict=True) if not stages.is_finished(read)]
    if len(unread) < len(dumps):
        log.info("Resuming an interrupted load.")
    if unread:
        stages.discard("resolved")

    skipped: Counter[str] = Counter()
    with task("Reading dumps", sum(dump.stat().st_size for dump in unread), "bytes") as advance:
        for number, (dump, read) in enumerate(zip(dumps, reads, strict=True)):
            skipped.update(stages.run(read, partial(read_dump, dump, number, site, budget=budget, advance=advance)))

    folders = [stages.path(read) for read in reads]
    skipped.update(
        stages.run("resolved", partial(resolve, folders, property_files(dumps, site.wiki), site, budget=budget))
    )
    write_surface_forms(folders, stages.path("resolved"), tables.path("surface_forms"), budget)
    for table in _RESOLVED:
        (stages.path("resolved") / tables.path(table).name).replace(tables.path(table))
    return dict(+skipped)


def _common_site(dumps: Sequence[Path]) -> Site:
    if not dumps:
        raise DumpError("No dump was given.")
    sites = [read_site(dump) for dump in dumps]
    for dump, site in zip(dumps, sites, strict=True):
        if site.wiki != sites[0].wiki:
            raise DumpError(
                f"A network holds one wiki, but {dumps[0]} is of {sites[0].wiki} and {dump} is of {site.wiki}."
            )
    return max(sites, key=lambda site: len(site.namespaces))
