"""The second stage: joins what was read into the network's tables, in DuckDB, which spills to disk."""

import errno
import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from ...graph.errors import DumpError, LimitError
from ...graph.install.tables import connect_duckdb
from ...graph.support.progress import task
from ...graph.text.folding import stop_words
from ..sources.properties import ITEMS, read_items
from ..sources.site import Site
from .budget import MemoryPlan
from .pieces import template_keys

MAX_REDIRECT_HOPS = 16

_READ_TABLES = ("pages", "links", "categories", "templates", "template_pages")
_CHRONOLOGY_CATEGORIES = ["Years", "Decades", "Centuries", "Millennia", "Days of the year"]


def resolve(
    read: Sequence[Path], properties: Sequence[Path], site: Site, folder: Path, budget: MemoryPlan
) -> dict[str, int]:
    """Writes every table but `surface_forms`, and `forms` towards it. Returns what was skipped, by reason."""
    settings: dict[str, str | int] = {
        "memory_limit": f"{budget.table_bytes}B",
        "threads": budget.workers,
        "temp_directory": str(folder / "spill"),
        "preserve_insertion_order": False,
        # DuckDB sizes a table by its first file, which may be empty, and then holds the wrong side of a join in
        # memory. So joins run as written: the left side streams past the right.
        "disabled_optimizers": "join_order,build_side_probe_side",
    }
    with _plain_failures(folder), connect_duckdb(**settings) as database:
        for name in _READ_TABLES:
            files = [file for dump in read for file in sorted(dump.glob(f"{name}-*.parquet"))]
            _create_view(database, f"read_{name}", files)
        with pq.ParquetWriter(folder / "items.parquet", ITEMS) as writer:
            for batch in read_items(properties):
                writer.write_batch(batch)
        _create_view(database, "items", [folder / "items.parquet"])
        joins = _Joins(database, site, folder)
        steps = [joins.pages, joins.redirects, joins.links, joins.categories, joins.concepts, joins.forms]
        with task("Resolving links", len(steps)) as advance:
            for step in steps:
                step()
                advance(1)
        return joins.skipped


@contextmanager
def _plain_failures(folder: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise LimitError(
            f"These dumps need a larger memory budget, or more free disk in {folder}. Finished stages are kept."
        ) from error
    except duckdb.IOException as error:
        full = os.strerror(errno.ENOSPC) in str(error)
        raise OSError(errno.ENOSPC if full else errno.EIO, str(error)) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


def _create_view(database: duckdb.DuckDBPyConnection, name: str, files: Sequence[Path]) -> None:
    """DuckDB takes a path as a pattern, and a folder named `a=b` as a column."""
    database.read_parquet([glob.escape(str(file)) for file in files], hive_partitioning=False).create_view(name)


class _Joins:
    def __init__(self, database: duckdb.DuckDBPyConnection, site: Site, folder: Path) -> None:
        self.skipped: dict[str, int] = {}
        self._database = database
        self._run = database.execute
        self._site = site
        self._folder = folder

    def _count(self, query: str) -> int:
        return int(self._run(query).fetchall()[0][0] or 0)

    def _write(self, table: str, query: str, parameters: dict[str, object] | None = None) -> None:
        path = self._folder / f"{table}.parquet"
        self._run(f"COPY ({query}) TO $path (FORMAT parquet)", {"path": str(path), **(parameters or {})})
        _create_view(self._database, table, [path])

    def pages(self) -> None:
        """Keeps the newest page of each title, gives it an id of its own, and says what kind it is."""
        conventions = self._site.conventions
        known = template_keys(pa.array(conventions.disambiguation_templates)).to_pylist()
        self._run(
            """CREATE TABLE markers AS
            WITH named AS (
                SELECT unnest($known::UBIGINT[]) AS key
                UNION SELECT key FROM read_template_pages WHERE has_magic_word AND $discover)
            FROM named UNION SELECT key FROM read_template_pages WHERE redirect IN (FROM named)""",
            {"known": known, "discover": not conventions.templates},
        )
        self._run("""
            CREATE TABLE superseded AS SELECT page FROM read_pages
            WHERE key IN (SELECT key FROM read_pages GROUP BY key HAVING count(*) > 1)
            QUALIFY row_number() OVER (PARTITION BY key ORDER BY revision DESC, page DESC) > 1;

            CREATE VIEW newest AS FROM read_pages ANTI JOIN superseded USING (page);

            CREATE TABLE new_ids AS
            SELECT page, (SELECT coalesce(max(id), 0) FROM newest) + row_number() OVER (ORDER BY page) AS id
            FROM (
                SELECT page FROM newest
                WHERE id IS NULL OR id IN (SELECT id FROM newest GROUP BY id HAVING count(*) > 1)
                QUALIFY id IS NULL OR row_number() OVER (PARTITION BY id ORDER BY page) > 1);

            CREATE TABLE pages AS
            SELECT page, coalesce(new_ids.id, newest.id) AS id, key, redirect, is_redirect,
                NOT is_redirect AND NOT has_magic_word AND NOT ends_with(title, ' (disambiguation)')
                    AND page NOT IN (SELECT page FROM read_templates SEMI JOIN markers USING (key)) AS is_concept
            FROM newest LEFT JOIN new_ids USING (page);
        """)
        self.skipped["repeated pages"] = self._count("SELECT count(*) FROM superseded")
        if not self._count("SELECT count(*) FROM pages WHERE is_concept"):
            raise DumpError("There are no articles in the dump: only redirects or other kinds of page, if any.")
        self._write(
            "disambiguations",
            """SELECT p.id, title, folded FROM read_pages JOIN pages p USING (page)
            WHERE NOT p.is_redirect AND NOT is_concept ORDER BY p.id""",
        )

    def redirects(self) -> None:
        """`destinations` leads from the key of every title to the page where it ends up."""
        self._run("""
            CREATE TABLE destinations AS SELECT key, id, is_concept FROM pages WHERE NOT is_redirect;
            CREATE TABLE unresolved AS SELECT key, redirect FROM pages WHERE is_redirect""")
        for _ in range(MAX_REDIRECT_HOPS):
            if not self._count("""
                INSERT INTO destinations
                SELECT u.key, id, is_concept FROM destinations d JOIN unresolved u ON u.redirect = d.key"""):
                break
            self._run("CREATE OR REPLACE TABLE unresolved AS FROM unresolved ANTI JOIN destinations USING (key)")
        self.skipped["redirects that reach no article"] = self._count("SELECT count(*) FROM unresolved")
        self._write(
            "redirects",
            """SELECT p.id, title, folded, d.id AS target
            FROM read_pages JOIN pages p USING (page) JOIN destinations d ON p.key = d.key
            WHERE p.is_redirect ORDER BY p.id""",
        )

    def links(self) -> None:
        self._write(
            "resolved",
            """SELECT p.id AS source, p.is_concept AS from_concept, d.id AS target, d.is_concept AS to_concept,
                anchor, first_use
            FROM read_links l JOIN pages p USING (page) LEFT JOIN destinations d ON l.key = d.key""",
        )
        for reason, condition in [
            ("links to missing pages", "target IS NULL"),
            ("links to disambiguation pages", "NOT to_concept"),
            ("links from a page to itself", "to_concept AND source = target"),
        ]:
            self.skipped[reason] = self._count(f"SELECT count(*) FROM resolved WHERE {condition}")
        pairs = "SELECT DISTINCT source, target FROM resolved WHERE to_concept AND source <> target"
        self._write("links", f"{pairs} AND from_concept ORDER BY source, target")
        self._write("may_refer_to", f"{pairs} AND NOT from_concept ORDER BY source, target")

    def categories(self) -> None:
        self._run("""
            CREATE VIEW memberships AS SELECT id AS source, title
            FROM read_categories JOIN pages USING (page) WHERE is_concept""")
        self._write(
            "categories",
            """SELECT row_number() OVER (ORDER BY title) - 1 AS id, title
            FROM (SELECT DISTINCT title FROM memberships) ORDER BY id""",
        )
        self._write(
            "in_category",
            "SELECT DISTINCT source, id AS target FROM memberships JOIN categories USING (title) ORDER BY ALL",
        )

    def concepts(self) -> None:
        """Applies the filter of Han and Zhao. Acronyms and names such as C++ are not stop words."""
        self._write(
            "concepts",
            r"""WITH inlinks AS (SELECT target AS id, count(*) AS inlinks FROM links GROUP BY target),
            dated AS (
                SELECT source FROM in_category JOIN categories ON target = id
                WHERE list_contains($categories, title))
            SELECT p.id, title, folded, coalesce(inlinks, 0) AS inlinks, summary, opening, kind, born, died, wikidata,
                CASE WHEN regexp_full_match(title, $dates) OR p.id IN (FROM dated) THEN 'chronology'
                    WHEN regexp_matches(title, '^[^\P{Ll}\p{Georgian}ß]') THEN 'lower case'
                    WHEN folded IN (SELECT unnest($stop_words::VARCHAR[]))
                        AND regexp_full_match(title, '\pL[^\P{L}\p{Lu}]*') THEN 'stop word'
                END AS excluded
            FROM read_pages JOIN pages p USING (page) LEFT JOIN inlinks ON p.id = inlinks.id
            LEFT JOIN items ON items.id = if(p.id = read_pages.id, p.id, NULL)
            WHERE is_concept ORDER BY p.id""",
            {
                "categories": _CHRONOLOGY_CATEGORIES,
                "dates": self._site.conventions.date_pattern,
                "stop_words": sorted(stop_words(self._site.language) - set(self._site.conventions.topics.split("|"))),
            },
        )

    def forms(self) -> None:
        """A title, with and without its qualifier, counts as one link to its concept."""
        self._write(
            "senses",
            """SELECT text, target, count(*) AS count, count_if(first_use)::BIGINT AS linking,
                bool_or(is_title) AS is_title
            FROM (
                SELECT anchor AS text, if(to_concept, target, NULL) AS target, first_use, false AS is_title
                FROM resolved WHERE from_concept
                UNION ALL
                SELECT unnest([form, nullif(short_form, form)]), d.id, false, true
                FROM read_pages SEMI JOIN pages USING (page) JOIN destinations d USING (key) WHERE is_concept)
            WHERE text IS NOT NULL GROUP BY text, target""",
        )
        self._write(
            "forms",
            """SELECT row_number() OVER (ORDER BY text) - 1 AS id, * FROM (
                SELECT text, sum(if(target IS NULL, 0, count))::BIGINT AS total, sum(count)::BIGINT AS links,
                    sum(linking)::BIGINT AS linking, bool_or(is_title) AS is_title
                FROM senses GROUP BY text HAVING total > 0)
            ORDER BY id""",
        )
        self._write(
            "means",
            """SELECT id AS source, target, count, count / total AS commonness
            FROM senses JOIN forms USING (text) WHERE target IS NOT NULL ORDER BY source, target""",
        )
        self._write(
            "uncounted",
            "SELECT page FROM superseded UNION ALL SELECT page FROM pages WHERE NOT is_redirect AND NOT is_concept",
        )
        for scratch in ("resolved", "senses"):
            (self._folder / f"{scratch}.parquet").unlink()
