"""Writes a network into an existing server, in batches over Bolt.

The new nodes are staged under labels of their own while the old network stays in use. Then the old nodes are
deleted and the new ones take their labels. A `:NamesakesLoad` node keeps a second load out, counts the batches
so that a retried one is not applied twice, and records how far a swap has come, so that any later command can
finish one that was interrupted.
"""

import hashlib
import json
import platform
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import pyarrow.parquet as parquet

from ..errors import ConflictError, NamesakesError
from ..runs.store import RunStore
from ..server.database import Database, Row, rows_of
from ..server.schema import NODES, OURS, REGISTER, RELATIONSHIPS, create_indexes
from ..support.progress import Advance, task
from .tables import Tables

_BATCH = 20_000
_DELETE_BATCH = 2_000
_SILENT_MILLISECONDS = 300_000
_ID_SPACES = sorted({node.id_space for node in NODES})
_STAGED = "NamesakesStaged"

_CLAIM = f"""
MERGE (load:NamesakesLoad:{OURS}) SET load.locked = true
WITH load WHERE load.owner IS NULL OR load.owner = $owner OR load.beat < timestamp() - $silence
SET load.id = $id, load.owner = $owner, load.beat = timestamp(), load.batch = 0
RETURN load.phase AS phase"""
_BEGIN_SWAP = f"""
MATCH (load:NamesakesLoad) SET load.phase = 'retiring', load.network = $network
WITH load MATCH (network:Network:{OURS}) DELETE network"""
_RELEASE = """
MATCH (load:NamesakesLoad {id: $id}) REMOVE load.owner
WITH load WHERE load.phase IS NULL DELETE load"""
_BEAT = """
MATCH (load:NamesakesLoad {id: $id}) WITH load, load.batch >= $batch AS applied
SET load.beat = timestamp(), load.batch = $batch RETURN applied"""


class BoltImport:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._id = secrets.token_hex(8)
        self._batch = 0
        # The home's own lock shows that an earlier load from this home is over.
        owner = hashlib.sha256(f"{platform.node()} {database.home.folder}".encode()).hexdigest()
        claimed = database.write(_CLAIM, id=self._id, owner=owner, silence=_SILENT_MILLISECONDS)
        if not claimed:
            raise ConflictError("Another load is writing to this server. If it died, try again in 5 minutes.")
        self._phase = claimed[0]["phase"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(NamesakesError):
            self._database.write(_RELEASE, id=self._id)

    def stage(self, tables: Tables) -> None:
        self._delete([f"{_STAGED}{node.label}" for node in NODES])
        create_indexes(self._database, [(_STAGED, "key")])
        total = sum(parquet.read_metadata(tables.path(kind.table)).num_rows for kind in (*NODES, *RELATIONSHIPS))
        with task("Writing to Neo4j", total) as advance:
            for node in NODES:
                properties = [f"key: {_key(node.id_space, 'id')}", *_assignments(node.properties)]
                create = f"CREATE (:{_STAGED}:{_STAGED}{node.label}:{OURS} {{{', '.join(properties)}}})"
                self._write(tables, node.table, ["id", *node.properties], create, advance)
            for kind in RELATIONSHIPS:
                create = (
                    f"MATCH (a:{_STAGED} {{key: {_key(kind.source_space, kind.source_column)}}}) "
                    f"MATCH (b:{_STAGED} {{key: {_key(kind.target_space, 'target')}}}) "
                    f"CREATE (a)-[:{kind.type} {{{', '.join(_assignments(kind.properties))}}}]->(b)"
                )
                self._write(tables, kind.table, [kind.source_column, "target", *kind.properties], create, advance)

    def begin_swap(self, network: Row) -> None:
        """From here on the staged nodes are the network, whatever happens to this process."""
        self._apply(_BEGIN_SWAP, network=json.dumps(network))
        self._phase = "retiring"

    def finish_swap(self) -> None:
        if self._phase is None:
            return
        with task("Swapping the networks"):
            if self._phase == "retiring":
                self._retire_network()
                self._apply("MATCH (load:NamesakesLoad) SET load.phase = 'promoting'")
            for node in NODES:
                staged = f"{_STAGED}{node.label}"
                self._repeat(staged, f"REMOVE n:{_STAGED}:{staged}, n.key SET n:{node.label}", _BATCH)
            self._database.write(f"DROP INDEX namesakes_{_STAGED.lower()}_key IF EXISTS")
        RunStore(self._database).relink()
        network = json.loads(self._database.read("MATCH (load:NamesakesLoad) RETURN load.network AS it")[0]["it"])
        self._apply(f"MATCH (load:NamesakesLoad) REMOVE load.phase {REGISTER}", network=network)
        self._phase = None

    def _retire_network(self) -> None:
        self._delete([node.label for node in NODES])

    def _delete(self, labels: list[str]) -> None:
        # Outgoing relationships go first: a hub's million incoming ones would not fit one transaction.
        for label in labels:
            retire = f"REMOVE n:{label}:{_STAGED} SET n:NamesakesRetired FOREACH (r IN [(n)-[r]->() | r] | DELETE r)"
            self._repeat(label, retire, _DELETE_BATCH)
        self._repeat("NamesakesRetired", "DETACH DELETE n", _DELETE_BATCH)

    def _repeat(self, label: str, change: str, batch: int) -> None:
        query = f"MATCH (n:{label}:{OURS}) USING SCAN n:{label} WITH n LIMIT {batch} {change} RETURN count(*) AS n"
        while self._apply(query) != [{"n": 0}]:
            pass

    def _write(self, tables: Tables, table: str, columns: list[str], change: str, advance: Advance) -> None:
        for batch in _batches(tables, table, list(dict.fromkeys(columns))):
            size = len(batch[columns[0]])
            self._apply(f"UNWIND range(0, $size - 1) AS i {change}", size=size, **batch)
            advance(size)

    def _apply(self, query: str, **parameters: Any) -> list[Row]:
        self._batch += 1

        def once(tx: Any) -> list[Row]:
            beat = rows_of(tx, _BEAT, {"id": self._id, "batch": self._batch})
            if not beat:
                raise ConflictError("Another load has taken over this server.")
            return [] if beat[0]["applied"] else rows_of(tx, query, parameters)

        return self._database.transaction(once, write=True)


def _batches(tables: Tables, table: str, columns: list[str]) -> Iterator[dict[str, list[Any]]]:
    with parquet.ParquetFile(tables.path(table)) as file:
        for batch in file.iter_batches(_BATCH, columns=columns):
            yield batch.to_pydict()


def _key(id_space: str, column: str) -> str:
    return f"${column}[i] * {len(_ID_SPACES)} + {_ID_SPACES.index(id_space)}"


def _assignments(properties: dict[str, str]) -> list[str]:
    return [f"{name}: ${name}[i]" for name in properties]
