"""A network as Parquet files: what the loader writes and the importers read.

| Table | Columns |
|---|---|
| concepts | id, title, folded, inlinks, summary, opening, kind, born, died, wikidata, excluded (a reason, or null) |
| disambiguations | id, title, folded |
| redirects | id, title, folded, target (a concept or a disambiguation) |
| categories | id, title |
| surface_forms | id, text, links (with those to missing pages), keyphraseness |
| links, may_refer_to, in_category | source, target |
| means | source (a surface form), target, count, commonness |

The first three share Wikipedia's page ids; categories and surface forms each have ids of their own, from 0.
`folded` and `text` are `text.fold`ed. No row is repeated, no id dangles, and no text holds a line break.
Rows are in the order of their first column, and surface forms also in that of their text.
"""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow.parquet as parquet


@dataclass(frozen=True)
class Tables:
    folder: Path
    wiki: str
    language: str

    def path(self, table: str) -> Path:
        return self.folder / f"{table}.parquet"

    def count(self, table: str) -> int:
        return int(parquet.read_metadata(self.path(table)).num_rows)


def connect_duckdb(**settings: str | int) -> duckdb.DuckDBPyConnection:
    """Silent and offline. Left to itself, DuckDB downloads the extensions that it thinks a query needs."""
    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    connection = duckdb.connect(config={**offline, **settings})
    connection.execute("SET enable_progress_bar = false")
    return connection
