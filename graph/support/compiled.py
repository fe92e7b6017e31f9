"""The one way that hot loops are compiled."""

from collections.abc import Callable
from typing import Any, cast

import numba


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiles on first use, keeps the result on disk, and releases the GIL so that threads share cores."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A small helper of kernels."""
    return cast(Function, numba.njit(cache=True, inline="always", error_model="numpy")(function))
