"""Fills a new store of the managed server with Neo4j's offline importer."""

import shutil
from pathlib import Path

import duckdb

from ..errors import ServerError
from ..server import java
from ..server.schema import NODES, OURS, RELATIONSHIPS
from ..server.store import Store
from ..support.progress import task
from .tables import Tables, connect_duckdb


def bulk_import(tables: Tables, store: Store, memory: int) -> None:
    folder = store.folder / "csv"
    folder.mkdir()
    inputs = []
    with task("Preparing the import"):
        for node in NODES:
            columns = {f":ID({node.id_space})": "id"} | _typed(node.properties)
            _export(tables.path(node.table), columns, folder / f"{node.label}.csv", memory)
            inputs.append(f"--nodes={node.label}:{OURS}=./{node.label}.csv")
        for kind in RELATIONSHIPS:
            ends = {f":START_ID({kind.source_space})": kind.source_column, f":END_ID({kind.target_space})": "target"}
            _export(tables.path(kind.table), ends | _typed(kind.properties), folder / f"{kind.type}.csv", memory)
            inputs.append(f"--relationships={kind.type}=./{kind.type}.csv")
    heap, off_heap = java.share_out(memory, most_heap=2048)
    arguments = [
        f"-Xmx{heap}m",
        java.ADMIN,
        *("database", "import", "full", "neo4j"),
        "--id-type=integer",
        "--bad-tolerance=0",
        f"--max-off-heap-memory={off_heap}m",
        # File names are relative because the importer splits a path at its commas. It wants a folder in each.
        "--report-file=./report.txt",
        *inputs,
    ]
    with task("Importing into Neo4j"):
        store.administer("The import into Neo4j", arguments, folder, "import")
    shutil.rmtree(folder)


def _typed(properties: dict[str, str]) -> dict[str, str]:
    return {f"{name}:{kind}": name for name, kind in properties.items()}


def _export(table: Path, columns: dict[str, str], csv: Path, memory: int) -> None:
    selection = ", ".join(f'"{column}" AS "{heading}"' for heading, column in columns.items())
    try:
        with connect_duckdb(memory_limit=f"{max(memory >> 21, 256)}MiB") as connection:
            connection.read_parquet(str(table)).select(selection).write_csv(str(csv), header=True)
    except duckdb.IOException as error:
        raise ServerError(f"Cannot prepare the import: {error}") from error
