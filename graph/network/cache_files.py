"""Keeps a cache in the home: a folder of arrays for one state of one network, with a manifest that vouches for them."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from ..errors import ConflictError
from ..server.database import Database
from ..support.files import replacing
from .cache import Cache
from .info import NetworkInfo, network_info
from .outside_edits import note_links

CACHE_FORMAT = 2
_FILES = {field.name: f"{field.name}.npy" for field in fields(Cache)}


def open_cache(database: Database, info: NetworkInfo) -> Cache | None:
    """The cache of exactly this network, if it is there and untouched since it was written."""
    folder = _folder(database, info)
    with suppress(OSError, ValueError):
        if json.loads((folder / "manifest.json").read_bytes()) == _manifest(database, info):
            return _mapped(folder)
    return None


def ensure_cache(database: Database, info: NetworkInfo, fill: Callable[[Path], object] | None = None) -> Cache:
    """`fill` is given a folder to make, with the arrays in it. By default they are fetched from Neo4j."""
    if cache := open_cache(database, info):
        return cache
    folder = _folder(database, info)
    database.home.make_private_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "fill.lock"):
        if cache := open_cache(database, info):
            return cache
        transaction = database.last_transaction()
        _check_unchanged(database, info)
        for outdated in folder.parent.glob("*/"):
            shutil.rmtree(outdated, ignore_errors=True)
        if fill:
            fill(folder)
        else:
            from .cache_arrays import arrays_of
            from .cache_fill import fetch_columns

            save_arrays(arrays_of(*fetch_columns(database, info.concepts)), folder)
        _check_unchanged(database, info)
        note_links(database, info.id, _mapped(folder), transaction)
        with replacing(folder / "manifest.json") as draft:
            draft.write_text(json.dumps(_manifest(database, info)), "utf-8")
    return ensure_cache(database, info)


def save_arrays(arrays: Iterable[tuple[str, NDArray[Any]]], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, array in arrays:
        with replacing(folder / _FILES[name]) as draft, draft.open("wb") as file:
            np.save(file, array)


def file_states(database: Database, info: NetworkInfo) -> dict[str, list[int]]:
    """The size and time of change of each array's file; nothing if one is missing."""
    folder = str(_folder(database, info))
    with suppress(OSError):
        states = {name: os.stat(f"{folder}/{file}") for name, file in _FILES.items()}
        return {name: [state.st_size, state.st_mtime_ns] for name, state in states.items()}
    return {}


def _mapped(folder: Path) -> Cache:
    return Cache(**{name: np.asarray(np.load(folder / file, mmap_mode="r")) for name, file in _FILES.items()})


def _check_unchanged(database: Database, info: NetworkInfo) -> None:
    if network_info(database) != info:
        raise ConflictError("The network was replaced while this work was under way. Try again.")


def _folder(database: Database, info: NetworkInfo) -> Path:
    return database.cache_folder / hashlib.sha256(info.stamp.encode()).hexdigest()[:16]


def _manifest(database: Database, info: NetworkInfo) -> dict[str, object]:
    return {"format_version": CACHE_FORMAT, "network": info.stamp, "files": file_states(database, info)}
