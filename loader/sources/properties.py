"""Wikidata ids, which a dump's XML lacks. Wikimedia publishes them beside it, in the table `page_props`."""

import gzip
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from .dumps import blaming

ITEMS = pa.schema([("id", pa.int64()), ("wikidata", pa.string())])
_ITEM = re.compile(rb"\((\d{1,18}),'wikibase_item','(Q\d+)'")
_BYTES_AT_ONCE = 1 << 23


def property_files(dumps: Sequence[Path], wiki: str) -> list[Path]:
    """The newest that lies beside the dumps, if any does."""
    beside = {file for dump in dumps for file in dump.parent.glob("*page_props.sql.gz")}
    return sorted(file for file in beside if file.name.startswith(f"{wiki}-"))[-1:]


def read_items(files: Sequence[Path]) -> Iterator[pa.RecordBatch]:
    for path in files:
        with blaming(path), gzip.open(path) as file:
            while lines := file.readlines(_BYTES_AT_ONCE):
                found = _ITEM.findall(b"".join(lines))
                yield pa.record_batch([[int(page) for page, _ in found], [item for _, item in found]], ITEMS)
