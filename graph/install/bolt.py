"""Writes a network into an existing server over Bolt, under labels of its own while the old one stays in use."""

from collections.abc import Iterator
from typing import Any

import pyarrow.parquet as parquet

from ..network.swapping import STAGED, NetworkSwap
from ..server.database import Database
from ..server.schema import NODES, OURS, RELATIONSHIPS, create_indexes
from ..support.progress import Advance, task
from .tables import Tables

_BATCH = 20_000
_ID_SPACES = sorted({node.id_space for node in NODES})


def stage(tables: Tables, database: Database, swap: NetworkSwap) -> None:
    swap.delete([f"{STAGED}{node.label}" for node in NODES])
    create_indexes(database, [(STAGED, "key")])
    total = sum(tables.count(kind.table) for kind in (*NODES, *RELATIONSHIPS))
    with task("Writing to Neo4j", total) as advance:
        for node in NODES:
            properties = [f"key: {_key(node.id_space, 'id')}", *_assignments(node.properties)]
            create = f"CREATE (:{STAGED}:{STAGED}{node.label}:{OURS} {{{', '.join(properties)}}})"
            _write(swap, tables, node.table, ["id", *node.properties], create, advance)
        for kind in RELATIONSHIPS:
            create = (
                f"MATCH (a:{STAGED} {{key: {_key(kind.source_space, kind.source_column)}}}) "
                f"MATCH (b:{STAGED} {{key: {_key(kind.target_space, 'target')}}}) "
                f"CREATE (a)-[:{kind.type} {{{', '.join(_assignments(kind.properties))}}}]->(b)"
            )
            _write(swap, tables, kind.table, [kind.source_column, "target", *kind.properties], create, advance)


def _write(swap: NetworkSwap, tables: Tables, table: str, columns: list[str], change: str, advance: Advance) -> None:
    for batch in _batches(tables, table, list(dict.fromkeys(columns))):
        size = len(batch[columns[0]])
        swap.apply(f"UNWIND range(0, $size - 1) AS i {change}", size=size, **batch)
        advance(size)


def _batches(tables: Tables, table: str, columns: list[str]) -> Iterator[dict[str, list[Any]]]:
    with parquet.ParquetFile(tables.path(table)) as file:
        for batch in file.iter_batches(_BATCH, columns=columns):
            yield batch.to_pydict()


def _key(id_space: str, column: str) -> str:
    return f"${column}[i] * {len(_ID_SPACES)} + {_ID_SPACES.index(id_space)}"


def _assignments(properties: dict[str, str]) -> list[str]:
    return [f"{name}: ${name}[i]" for name in properties]
