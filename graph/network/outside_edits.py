"""Notices when another client changes links, even if their number stays the same.

A checksum of the links is noted with the cache. Neo4j sums them again only after a write that was not ours.
"""

import json
import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from ..server.database import Database
from ..support.arrays import positions_in
from ..support.files import replacing
from ..support.progress import task
from .cache import Cache

_P, _Q = 60_013, 60_017
_CHECKSUM = f"""
MATCH (a:Concept:Namesakes)-[:LINKS_TO]->(b:Concept:Namesakes)
RETURN sum((a.id % {_P} + 1) * (b.id % {_Q} + 1)) AS checksum"""
_SOURCES_AT_ONCE = 50_000
# Other programs may write to an existing server all the time. This keeps summing to a small share of it.
_LINKS_PER_SECOND_OF_REST = 100_000


class _Noted(NamedTuple):
    network: str
    checksum: int
    edits: int
    summed_at: float


def outside_edits(database: Database, network: str, links: int) -> int:
    """How many were noticed since the cache was first filled."""
    noted = _read(database, network)
    if noted is None:
        return 0
    resting = not database.managed and 0 <= time.time() - noted.summed_at < links // _LINKS_PER_SECOND_OF_REST
    if resting or database.is_accounted_for(database.last_transaction()):
        return noted.edits
    # Of the many requests that may notice one write, only the first sums.
    with FileLock(database.cache_folder / "links.lock"):
        noted, transaction = _read(database, network) or noted, database.last_transaction()
        if database.is_being_accounted_for() or database.is_accounted_for(transaction):
            return noted.edits
        with task("Checking the links"):
            checksum = int(database.read(_CHECKSUM)[0]["checksum"])
        edits = noted.edits + (checksum != noted.checksum)
        _write(database, _Noted(network, checksum, edits, time.time()), transaction)
        return edits


def note_links(database: Database, network: str, cache: Cache, transaction: str) -> None:
    """`transaction` was the last one before the cache was filled."""
    checksum = 0
    for start in range(0, len(cache), _SOURCES_AT_ONCE):
        sources = np.arange(start, min(start + _SOURCES_AT_ONCE, len(cache)))
        links, counts = positions_in(cache.outlink_offsets, sources)
        checksum += int(np.repeat(cache.ids[sources] % _P + 1, counts) @ (cache.ids[cache.outlinks[links]] % _Q + 1))
    noted = _read(database, network)
    _write(database, _Noted(network, checksum, noted.edits if noted else 0, 0), transaction)


def _read(database: Database, network: str) -> _Noted | None:
    with suppress(OSError, ValueError, TypeError):
        noted = _Noted(*json.loads((database.cache_folder / "links.json").read_bytes()))
        return noted if noted.network == network else None
    return None


def _write(database: Database, noted: _Noted, transaction: str) -> None:
    with replacing(database.cache_folder / "links.json") as draft:
        draft.write_text(json.dumps(noted), "utf-8")
    database.account_for(transaction)
