"""The local cache: what Cypher returned about one network, in memory-mapped arrays.

A concept's *row* is its place among the concepts in order of page id. The cache can be deleted at any time.
"""

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from filelock import FileLock

from ..errors import ConflictError
from ..server.database import Database
from ..support.arrays import Bools, Bytes, Floats, Hashes, Ints
from ..support.files import replacing
from .info import NetworkInfo, network_info

CACHE_FORMAT = 2
KINDS = (None, "person", "organisation", "place")


@dataclass(frozen=True)
class Cache:
    """Each `*_offsets` array cuts the arrays after it into one run per concept, or per surface form."""

    ids: Ints
    excluded: Bools
    kinds: Bytes
    """Places in `KINDS`."""
    title_offsets: Ints
    title_bytes: Bytes
    inlink_offsets: Ints
    inlinks: Ints
    outlink_offsets: Ints
    outlinks: Ints
    phrase_keys: Hashes
    phrase_values: Ints
    keyphraseness: Floats
    form_links: Ints
    """How many links and titles have this text. Those not in `sense_links` lead to no concept that is recognised."""
    sense_offsets: Ints
    senses: Ints
    """Commonest first, and never an excluded concept."""
    commonness: Floats
    sense_links: Ints

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: list[int]) -> Ints:
        wanted = np.array(ids, np.int64)
        rows = np.minimum(np.searchsorted(self.ids, wanted), len(self) - 1)
        if (self.ids[rows] != wanted).any():
            raise ConflictError("The network was changed by another client. Delete the home's `cache` folder.")
        return rows

    def titles(self, rows: Ints) -> list[str]:
        data = self.title_bytes.data
        starts, ends = self.title_offsets[rows].tolist(), self.title_offsets[rows + 1].tolist()
        return [str(data[start:end], "utf-8") for start, end in zip(starts, ends, strict=True)]

    def inlinks_of(self, row: int) -> Ints:
        """Ascending."""
        return self.inlinks[self.inlink_offsets[row] : self.inlink_offsets[row + 1]]

    def outlinks_of(self, row: int) -> Ints:
        return self.outlinks[self.outlink_offsets[row] : self.outlink_offsets[row + 1]]

    def inlink_counts(self, rows: Ints) -> Ints:
        return self.inlink_offsets[rows + 1] - self.inlink_offsets[rows]


def open_cache(database: Database, info: NetworkInfo) -> Cache | None:
    """The cache of exactly this network, if it is there and untouched since it was written."""
    folder = _folder(database, info)
    with suppress(OSError, ValueError):
        if json.loads((folder / "manifest.json").read_bytes()) == _manifest(folder, info):
            return Cache(**{name: np.asarray(np.load(path, mmap_mode="r")) for name, path in _files(folder).items()})
    return None


def ensure_cache(database: Database, info: NetworkInfo) -> Cache:
    if cache := open_cache(database, info):
        return cache
    from .cache_fill import fetch_arrays

    folder = _folder(database, info)
    database.home.make_private_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "fill.lock"):
        if cache := open_cache(database, info):
            return cache
        _check_unchanged(database, info)
        for outdated in folder.parent.glob("*/"):
            shutil.rmtree(outdated, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        for name, array in fetch_arrays(database, info):
            with replacing(_files(folder)[name]) as draft, draft.open("wb") as file:
                np.save(file, array)
        _check_unchanged(database, info)
        with replacing(folder / "manifest.json") as draft:
            draft.write_text(json.dumps(_manifest(folder, info)), "utf-8")
    return ensure_cache(database, info)


def _check_unchanged(database: Database, info: NetworkInfo) -> None:
    if network_info(database) != info:
        raise ConflictError("The network was replaced while this work was under way. Try again.")


def _folder(database: Database, info: NetworkInfo) -> Path:
    server = "managed" if database.managed else _digest(f"{database.uri} {database.name}")
    return database.home.folder / "cache" / server / _digest(info.stamp)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _files(folder: Path) -> dict[str, Path]:
    return {field.name: folder / f"{field.name}.npy" for field in fields(Cache)}


def _manifest(folder: Path, info: NetworkInfo) -> dict[str, object]:
    states = {name: path.stat() for name, path in _files(folder).items()}
    files = {name: [state.st_size, state.st_mtime_ns] for name, state in states.items()}
    return {"format_version": CACHE_FORMAT, "network": info.stamp, "files": files}
