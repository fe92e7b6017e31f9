"""Puts a network that is staged in an existing server in the place of the old one, in batches.

A `:NamesakesLoad` node keeps a second load out, counts the batches so that a retried one is not applied twice, and
records how far the swap has come, so that any later command can finish one that was interrupted.
"""

import hashlib
import json
import platform
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from ..errors import ConflictError, NamesakesError
from ..server.database import Database, Row, rows_of
from ..server.schema import NODES, OURS, REGISTER
from ..support.progress import task

STAGED = "NamesakesStaged"

_BATCH = 20_000
_DELETE_BATCH = 2_000
_SILENT_MILLISECONDS = 300_000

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


class NetworkSwap:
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

    def begin(self, network: Row) -> None:
        """From here on the staged nodes are the network, whatever happens to this process."""
        self.apply(_BEGIN_SWAP, network=json.dumps(network))
        self._phase = "retiring"

    def finish(self) -> None:
        if self._phase is None:
            return
        with task("Swapping the networks"):
            if self._phase == "retiring":
                self._retire_network()
                self.apply("MATCH (load:NamesakesLoad) SET load.phase = 'promoting'")
            for node in NODES:
                staged = f"{STAGED}{node.label}"
                self._repeat(staged, f"REMOVE n:{STAGED}:{staged}, n.key SET n:{node.label}", _BATCH)
            self._database.write(f"DROP INDEX namesakes_{STAGED.lower()}_key IF EXISTS")
        network = json.loads(self._database.read("MATCH (load:NamesakesLoad) RETURN load.network AS it")[0]["it"])
        self.apply(f"MATCH (load:NamesakesLoad) REMOVE load.phase {REGISTER}", network=network | {"unlinked": True})
        self._phase = None

    def _retire_network(self) -> None:
        self.delete([node.label for node in NODES])

    def delete(self, labels: list[str]) -> None:
        # Outgoing relationships go first: a hub's million incoming ones would not fit one transaction.
        for label in labels:
            retire = f"REMOVE n:{label}:{STAGED} SET n:NamesakesRetired FOREACH (r IN [(n)-[r]->() | r] | DELETE r)"
            self._repeat(label, retire, _DELETE_BATCH)
        self._repeat("NamesakesRetired", "DETACH DELETE n", _DELETE_BATCH)

    def _repeat(self, label: str, change: str, batch: int) -> None:
        query = f"MATCH (n:{label}:{OURS}) USING SCAN n:{label} WITH n LIMIT {batch} {change} RETURN count(*) AS n"
        while self.apply(query) != [{"n": 0}]:
            pass

    def apply(self, query: str, **parameters: Any) -> list[Row]:
        self._batch += 1

        def once(tx: Any) -> list[Row]:
            beat = rows_of(tx, _BEAT, {"id": self._id, "batch": self._batch})
            if not beat:
                raise ConflictError("Another load has taken over this server.")
            return [] if beat[0]["applied"] else rows_of(tx, query, parameters)

        return self._database.transaction(once, write=True)


def relink_if_due(database: Database, relink: Callable[[], None]) -> None:
    """After a swap, the runs have no links to the new concepts until `relink` has been called."""
    unlinked = f"MATCH (network:Network:{OURS}) WHERE network.unlinked"
    if not database.managed and database.read(f"{unlinked} RETURN network.id"):
        relink()
        database.write(f"{unlinked} REMOVE network.unlinked")
