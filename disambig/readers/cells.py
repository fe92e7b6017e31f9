"""A cell's value, whichever library read it."""

import math
from collections.abc import Mapping
from datetime import datetime, time
from typing import Any

from .decoding import decode

_MOST_NUMBERS = 31


class Numeral(str):
    """A number of a JSON file as it was written, since it may be an id."""


def cell_text(value: Any) -> str:
    """As a person would have typed it: a spreadsheet's 7.0 is 7, and a missing value is nothing."""
    if isinstance(value, str):
        return str(value)
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bytes):
        return decode(value)
    if isinstance(value, list | tuple | dict):
        return "\n\n".join(map(cell_text, value.values() if isinstance(value, dict) else value))
    return str(value)


def json_value(value: Any) -> Any:
    """What JSON and UTF-8 can hold of it. A blank cell is None."""
    if isinstance(value, Numeral) and len(value) < 16:
        value = float(value)
    if isinstance(value, float):
        return None if not math.isfinite(value) else int(value) if value.is_integer() and abs(value) < 2**53 else value
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Mapping):
        return {storable(str(key)): json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [json_value(item) for item in value]
    if hasattr(value, "tolist"):
        return json_value(value.tolist())
    return storable(cell_text(value).strip()) or None


def storable(text: str) -> str:
    """Without lone surrogates, and of the same length."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def is_bulk(value: Any) -> bool:
    """A picture or an embedding, which is large and says nothing to a reader."""
    if isinstance(value, list | tuple) or bool(getattr(value, "ndim", 0)):
        return len(value) > _MOST_NUMBERS and all(isinstance(item, float | Numeral) for item in list(value)[:3])
    return isinstance(value, bytes) and b"\0" in value
