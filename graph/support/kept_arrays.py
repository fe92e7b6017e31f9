"""Tables that take longer to work out than a hundred pages take to read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from .files import download_cache, replacing

Arrays = Sequence[NDArray[Any]]


def kept_arrays(name: str, work_out: Callable[[], Arrays]) -> Arrays:
    """Kept in the cache folder where that is possible."""
    path = download_cache() / name
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as stored:
        return list(stored.values())
    arrays = work_out()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, *arrays)
    return arrays
