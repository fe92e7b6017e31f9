"""Makes the cache from the tables while Neo4j takes them in. That spares reading it all back."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as parquet

from ..network.cache import KINDS
from ..network.cache_arrays import ArraysByName, arrays_of, joined, words_of
from ..network.cache_files import ensure_cache, save_arrays
from ..network.network import Network
from ..server.database import Database
from ..support.arrays import Ints
from ..support.progress import log
from .tables import Tables

_BATCH = 1 << 16
_SHARE_OF_MEMORY = 0.2


@contextmanager
def filling_cache(tables: Tables, database: Database, memory: int) -> Iterator[int]:
    """The block installs these tables. It is given the bytes of `memory` that are left for that."""
    needed = 12 * tables.count("links") + 40 * tables.count("concepts") + 100 * tables.count("surface_forms")
    if needed >= memory * _SHARE_OF_MEMORY:
        yield memory
        log.info("The cache would not fit the memory budget. The first command that needs it will fill it.")
        return
    arrays = tables.folder / "cache"
    with ThreadPoolExecutor(1) as pool:
        filling = pool.submit(lambda: save_arrays(arrays_of(*_read_columns(tables)), arrays))
        yield memory - needed
        filling.result()
    ensure_cache(database, Network.open(database).info, partial(shutil.move, arrays))


def _read_columns(tables: Tables) -> tuple[ArraysByName, ArraysByName]:
    """Those of the concepts and of the surface forms, for `arrays_of`."""
    table = parquet.read_table(tables.path("concepts"), columns=["id", "title", "excluded", "kind"])
    ids = table["id"].to_numpy()
    concepts = {
        "ids": ids,
        "nodes": np.arange(len(ids)),
        "excluded": table["excluded"].is_valid().to_numpy(),
        "kinds": pc.index_in(table["kind"], pa.array(KINDS)).to_numpy().astype(np.uint8),
        "title_lengths": pc.binary_length(table["title"]).to_numpy(),
        "title_bytes": np.frombuffer("".join(table["title"].to_pylist()).encode(), np.uint8),
    }
    forms = joined(
        [
            words_of(batch["text"].to_pylist()) | _numbers(batch, keyphraseness=np.float32, links=np.int32)
            for batch in _batches(tables, "surface_forms")
        ]
    )
    means = _targets(tables, "means", np.arange(len(forms["links"])), ids, commonness=np.float32, count=np.int32)
    means["sense_links"] = means.pop("count")
    return concepts | _targets(tables, "links", ids, ids), forms | means


def _batches(tables: Tables, table: str) -> Iterator[pa.RecordBatch]:
    """An empty one first, so that even an empty table gives its columns."""
    with parquet.ParquetFile(tables.path(table)) as file:
        yield pa.RecordBatch.from_pylist([], file.schema_arrow)
        yield from file.iter_batches(_BATCH, use_threads=False)


def _numbers(batch: pa.RecordBatch, **types: type) -> ArraysByName:
    return {name: batch[name].to_numpy().astype(dtype) for name, dtype in types.items()}


def _targets(tables: Tables, table: str, sources: Ints, ids: Ints, **types: type) -> ArraysByName:
    counts = np.zeros(len(sources), np.int32)
    parts = []
    for batch in _batches(tables, table):
        owners, lengths = np.unique(batch["source"].to_numpy(), return_counts=True)
        counts[np.searchsorted(sources, owners)] += lengths
        targets = np.searchsorted(ids, batch["target"].to_numpy()).astype(np.uint32)
        parts.append({"targets": targets} | _numbers(batch, **types))
    return joined(parts) | {"target_counts": counts}
