"""Spans of UTF-8 bytes: how the compiled parsers name, decode and hand over text without Python objects."""

from collections.abc import Mapping
from functools import cache
from html.entities import html5

import numpy as np
import pyarrow as pa

from ...graph.support.arrays import Bytes, Hashes, Ints
from ...graph.support.compiled import inlined, kernel

_AMPERSAND, _HASH, _SEMICOLON, _ZERO, _NINE, _A, _X, _Z, _RETURN, _LINE = b"&#;09axz\r\n"
_OPEN, _CLOSE, _BRACKET = b"<>]"
_CDATA = np.frombuffer(b"<![CDATA[", np.uint8)
_LOWER_CASE = 0x20
_LONGEST_ENTITY = 34


def as_bytes(data: bytes | pa.Buffer) -> Bytes:
    """Always read-only, so that each kernel is compiled for one type of array."""
    array = np.frombuffer(data, np.uint8)
    array.flags.writeable = False
    return array


def as_strings(data: Bytes, offsets: Ints) -> pa.StringArray:
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))


def buffers_of(strings: pa.StringArray) -> tuple[Bytes, Ints]:
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(strings) + 1, 4 * strings.offset)
    return as_bytes(data or b""), bounds.copy()


def keys_of(strings: pa.StringArray) -> Hashes:
    """A 64-bit hash of each string. Joins on these are far smaller than joins on the strings."""
    return _keys(*buffers_of(strings), 0)


def name_table(values: Mapping[str, int], *, any_case: bool = True) -> Ints:
    """A hash table for `look_up`, from names to numbers above 0."""
    if any_case:
        cases = (str, str.lower, str.upper, str.capitalize)
        values = {case(name): value for name, value in values.items() for case in cases}
    keys = _keys(*buffers_of(pa.array(values, pa.string())), _LOWER_CASE if any_case else 0)
    table = np.zeros((1 << (4 * len(values)).bit_length(), 2), np.int64)
    for key, value in zip(keys.view(np.int64).tolist(), values.values(), strict=True):
        slot = key % len(table)
        while table[slot, 1] and table[slot, 0] != key:
            slot = (slot + 1) % len(table)
        table[slot] = key, value
    return table


@cache
def entity_table() -> Ints:
    named = {name[:-1]: ord(text) for name, text in html5.items() if name[-1] == ";" and len(text) == 1}
    return name_table(named, any_case=False)


@inlined
def _key(data: Bytes, start: int, end: int, mask: int) -> np.uint64:
    key = np.uint64(0xCBF29CE484222325)
    for at in range(start, end):
        key = (key ^ np.uint64(data[at] | mask)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(32)
    return key


@kernel
def _keys(data: Bytes, offsets: Ints, mask: int) -> Hashes:
    keys = np.empty(len(offsets) - 1, np.uint64)
    for row in range(len(keys)):
        keys[row] = _key(data, offsets[row], offsets[row + 1], mask)
    return keys


@inlined
def _value(table: Ints, key: np.uint64) -> int:
    slot = np.int64(key) & (len(table) - 1)
    while table[slot, 1] and table[slot, 0] != np.int64(key):
        slot = (slot + 1) & (len(table) - 1)
    return int(table[slot, 1])


@kernel
def look_up(table: Ints, data: Bytes, start: int, end: int) -> int:
    """The number of the name in this span, in any letter case; 0 if it has none."""
    return _value(table, _key(data, start, end, _LOWER_CASE))


@kernel
def find(data: Bytes, byte: int | np.int64, start: int, end: int) -> int:
    """Where `byte` first is, or `end`."""
    while start < end and data[np.uint64(start)] != byte:
        start += 1
    return start


@kernel
def end_of_name(data: Bytes, at: int, end: int) -> int:
    while at < end and (_A <= data[at] | _LOWER_CASE <= _Z or _ZERO <= data[at] <= _NINE):
        at += 1
    return at


@kernel
def copy(data: Bytes, start: int, end: int, out: Bytes, size: int) -> int:
    """Appends a span to the first `size` bytes of `out`, and returns the new size."""
    for at in range(start, end):
        out[np.uint64(size)] = data[np.uint64(at)]
        size += 1
    return size


@kernel
def write_character(code: int, out: Bytes, size: int) -> int:
    if code < 0x80:
        out[size] = code
        return size + 1
    following = 1 if code < 0x800 else 2 if code < 0x10000 else 3
    out[size] = 0xFF80 >> following & 0xFF | code >> 6 * following
    for step in range(following):
        out[size + following - step] = 0x80 | code >> 6 * step & 0x3F
    return size + following + 1


@kernel
def read_entity(data: Bytes, at: int, end: int, entities: Ints) -> tuple[int, int]:
    """The code point that the `&` at `at` stands for, and where it ends. The semicolon is required."""
    numeric = at + 1 < end and data[at + 1] == _HASH
    first = at + 1 + numeric
    last = end_of_name(data, first, min(end, at + _LONGEST_ENTITY))
    code = 0
    if last < end and data[last] == _SEMICOLON:
        if numeric:
            hexadecimal = data[first] | _LOWER_CASE == _X
            base = 16 if hexadecimal else 10
            for place in range(first + hexadecimal, last):
                digit = data[place] - _ZERO if data[place] <= _NINE else (data[place] | _LOWER_CASE) - _A + 10
                code = min(code * base + int(np.int64(digit)), 0x110000) if digit < base else 0x110000
        else:
            code = _value(entities, _key(data, first, last, 0))
    if code == 0 or code >= 0x110000 or 0xD800 <= code < 0xE000:
        return _AMPERSAND, at + 1
    return code, last + 1


@kernel
def end_of_cdata(xml: Bytes, at: int, end: int) -> int:
    """Past the CDATA section that starts at `at`; `at` itself if none does."""
    for step in range(len(_CDATA)):
        if at + step >= end or xml[at + step] != _CDATA[step]:
            return at
    for last in range(at + len(_CDATA) + 2, end):
        if xml[last] == _CLOSE and xml[last - 1] == _BRACKET and xml[last - 2] == _BRACKET:
            return last + 1
    return end


def unescaped(xml: Bytes, spans: Ints) -> pa.StringArray:
    """The text of each span (a row of start and end) of XML. Raises `ArrowInvalid` unless it is UTF-8."""
    strings = as_strings(*_unescape(xml, np.ascontiguousarray(spans), entity_table()))
    strings.validate(full=True)
    return strings


@kernel
def _unescape(xml: Bytes, spans: Ints, entities: Ints) -> tuple[Bytes, Ints]:
    size = 0
    for row in range(len(spans)):
        size += spans[row, 1] - spans[row, 0]
    out = np.empty(size, np.uint8)
    offsets = np.empty(len(spans) + 1, np.int32)
    offsets[0] = size = int(np.int64(0))
    for row in range(len(spans)):
        at, end = spans[row, 0], spans[row, 1]
        while at < end:
            byte = xml[np.uint64(at)]
            if byte == _AMPERSAND:
                code, at = read_entity(xml, at, end, entities)
                size = write_character(code, out, size)
            elif byte == _OPEN and end_of_cdata(xml, at, end) > at:
                after = end_of_cdata(xml, at, end)
                size = copy(xml, at + len(_CDATA), after - len("]]>"), out, size)
                at = after
            elif byte == _RETURN:
                out[size] = _LINE
                size += 1
                at += 2 if at + 1 < end and xml[at + 1] == _LINE else 1
            else:
                out[np.uint64(size)] = byte
                size += 1
                at += 1
        offsets[row + 1] = size
    return out[:size], offsets
