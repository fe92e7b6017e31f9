"""The tokeniser for bulk text: the words of `text.words` as 64-bit hashes, with their places."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..support.arrays import Bytes, Hashes, Ints
from ..support.compiled import inlined, kernel
from .folding import fold_character

# Token flags.
CAPITALISED = 1
AFTER_PUNCTUATION = 2
AFTER_BLANK_LINE = 4

# An entry of the character table is a folded code point and these bits, or 0 if it is unseen.
_CODE = (1 << 21) - 1
_UPPER = 1 << 21
_ALONE = 1 << 22
_IGNORED = 1 << 23
_BETWEEN = 1 << 24

_FNV_START = np.uint64(0xCBF29CE484222325)
_FNV_PRIME = np.uint64(0x100000001B3)


class Tokens(NamedTuple):
    """One item per word. `starts` and `ends` count code points."""

    hashes: Hashes
    starts: Ints
    ends: Ints
    flags: Bytes


def tokenise(text: str) -> Tokens:
    return tokenise_utf8(np.frombuffer(text.encode("utf-8", "replace"), np.uint8))


def tokenise_utf8(data: Bytes) -> Tokens:
    """`data` must be valid UTF-8."""
    table = _character_table()
    for code in _unseen_characters(data, table):
        table[code] = _entry(chr(code))
    return Tokens(*_split(data, table))


@cache
def _character_table() -> NDArray[np.int32]:
    table = np.zeros(0x200000, np.int32)
    table[:128] = [_entry(chr(code)) for code in range(128)]
    return table


def _entry(character: str) -> int:
    folded = fold_character(character)
    if folded == "":
        return _IGNORED
    if folded == " ":
        return _BETWEEN
    return ord(folded.strip()) | (_ALONE if len(folded) > 1 else 0) | (_UPPER if character.isupper() else 0)


@inlined
def read_character(data: Bytes, at: int) -> tuple[int, int]:
    """The code point at `at` of valid UTF-8, and where the next one starts."""
    lead = int(np.int64(data[at]))
    if lead < 0x80:
        return lead, at + 1
    size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    code = lead & (0x7F >> size)
    for following in range(at + 1, min(at + size, len(data))):
        code = code << 6 | int(data[following]) & 0x3F
    return code, at + size


@kernel
def _unseen_characters(data: Bytes, table: NDArray[np.int32]) -> set[int]:
    unseen = {0}
    for at in range(len(data)):
        if data[at] >= 0xC0:
            code, _ = read_character(data, at)
            if not table[code]:
                unseen.add(code)
    return unseen


@kernel
def _split(data: Bytes, table: NDArray[np.int32]) -> tuple[Hashes, Ints, Ints, Bytes]:
    room = len(data) // 2 + 2
    hashes = np.empty(room, np.uint64)
    starts = np.empty(room, np.int32)
    ends = np.empty(room, np.int32)
    flags = np.empty(room, np.uint8)
    last = -1
    at = place = newlines = gap = 0
    inside = False
    state = _FNV_START
    while at < len(data):
        code, at = read_character(data, at)
        entry = table[code]
        place += 1
        if entry == _BETWEEN:
            inside = False
            if code == 10:
                newlines += 1
            elif code > 32 and code != 0xA0:
                gap = AFTER_PUNCTUATION
        elif entry == _IGNORED:
            if inside:
                ends[last] = place
        else:
            if not inside or entry & _ALONE:
                last += 1
                state = _FNV_START
                starts[last] = place - 1
                capital = CAPITALISED if entry & _UPPER else 0
                flags[last] = gap | capital | (AFTER_BLANK_LINE if newlines > 1 else 0)
                newlines = gap = 0
            state = (state ^ np.uint64(entry & _CODE)) * _FNV_PRIME
            hashes[last] = state
            ends[last] = place
            inside = not entry & _ALONE
    count = last + 1
    return hashes[:count].copy(), starts[:count].copy(), ends[:count].copy(), flags[:count].copy()
