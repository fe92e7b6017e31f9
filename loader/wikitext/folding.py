"""`graph.text.fold` for whole columns."""

from functools import cache

import numpy as np
import pyarrow as pa

from ...graph.support.arrays import Bytes, Ints
from ...graph.support.compiled import kernel
from ...graph.text.folding import fold_character
from ...graph.text.tokens import read_character
from .spans import as_strings, buffers_of, write_character

_SPACE = 32
_UNSEEN = -1
_DROPPED = 0
_ALONE = 1 << 21


def folded(strings: pa.StringArray) -> tuple[pa.StringArray, Ints]:
    """The folded strings, and how many words each has."""
    table = _foldings()
    data, offsets = buffers_of(strings)
    for code in set(_unseen(data, offsets, table).tolist()):
        text = fold_character(chr(code))
        table[code] = ord(text[1]) | _ALONE if len(text) > 1 else ord(text) if text else _DROPPED
    data, offsets, words = _fold(data, offsets, table)
    return as_strings(data, offsets), words


@cache
def _foldings() -> Ints:
    return np.full(0x110000, _UNSEEN, np.int32)


@kernel
def _unseen(data: Bytes, offsets: Ints, table: Ints) -> Ints:
    codes = np.empty(len(data), np.int32)
    count = 0
    at = int(np.int64(offsets[0]))
    while at < offsets[-1]:
        code, at = read_character(data, at)
        if table[code] == _UNSEEN:
            codes[count] = code
            count += 1
    return codes[:count]


@kernel
def _fold(data: Bytes, offsets: Ints, table: Ints) -> tuple[Bytes, Ints, Ints]:
    out = np.empty(2 * len(data), np.uint8)
    ends = np.empty(len(offsets), np.int32)
    words = np.empty(len(offsets) - 1, np.int32)
    ends[0] = size = int(np.int64(0))
    for row in range(len(words)):
        at = int(np.int64(offsets[row]))
        count = 0
        inside = False
        while at < offsets[row + 1]:
            code, at = read_character(data, at)
            entry = table[code]
            if entry == _SPACE:
                inside = False
            elif entry != _DROPPED:
                if not inside or entry & _ALONE:
                    out[size] = _SPACE
                    size += count > 0
                    count += 1
                if entry < 0x80:
                    out[size] = entry
                    size += 1
                else:
                    size = write_character(entry & (_ALONE - 1), out, size)
                inside = not entry & _ALONE
        ends[row + 1] = size
        words[row] = count
    return out[:size], ends, words
