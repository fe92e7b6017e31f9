"""Finds the pages in a piece of a dump's XML. Every schema from 0.3 on writes the same few elements."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Bytes, Ints
from ...graph.support.compiled import kernel
from .spans import end_of_cdata, end_of_name, find, look_up, name_table

ABSENT = -(1 << 62)

_OPEN, _CLOSE, _SLASH, _BANG, _DASH, _QUOTE, _APOSTROPHE, _ZERO, _NINE = b"<>/!-\"'09"
_PAGE, _REVISION, _TITLE, _TEXT, _REDIRECT, _ID, _NS = range(1, 8)
# Columns of a page's row. A span takes two.
_ID_AT, _REVISION_AT, _NS_AT, _TITLE_AT, _TEXT_AT, _REDIRECT_AT, _COLUMNS = 0, 1, 2, 3, 5, 7, 9


class Pages(NamedTuple):
    """A number that a page lacks is `ABSENT`. Spans are rows of start and end; the text is the last one."""

    ids: Ints
    revisions: Ints
    namespaces: Ints
    titles: Ints
    texts: Ints
    redirect_targets: Ints
    has_redirect_element: Bools


class MalformedXml(ValueError):
    """Reading turns this into an error that names the dump."""


def find_pages(xml: Bytes) -> Pages:
    """`xml` holds whole pages, and perhaps a header or a footer."""
    rows, fault = _scan(xml, _elements())
    if fault >= 0:
        raise MalformedXml(f"the XML is broken near {bytes(xml[fault : fault + 60])!r}")
    ids, revisions, namespaces = [rows[:, column] for column in (_ID_AT, _REVISION_AT, _NS_AT)]
    titles, texts, targets = [
        np.maximum(rows[:, column : column + 2], 0) for column in (_TITLE_AT, _TEXT_AT, _REDIRECT_AT)
    ]
    return Pages(ids, revisions, namespaces, titles, texts, targets, rows[:, _REDIRECT_AT] != ABSENT)


@cache
def _elements() -> Ints:
    names = ["page", "revision", "title", "text", "redirect", "id", "ns"]
    return name_table({name: number for number, name in enumerate(names, _PAGE)})


@kernel
def _number(xml: Bytes, start: int, end: int) -> int:
    number, digits, sign = 0, 0, 1
    for at in range(start, end):
        if _ZERO <= xml[at] <= _NINE:
            number = number * 10 + int(np.int64(xml[at])) - _ZERO
            digits += 1
        elif xml[at] == _DASH:
            sign = -1
    return sign * number if 0 < digits < 18 else ABSENT


@kernel
def _end_of_tag(xml: Bytes, at: int) -> tuple[int, int, int]:
    """Where the tag's `>` is, and the span of its last attribute's value."""
    start = end = at
    while at < len(xml) and xml[at] != _CLOSE:
        if xml[at] == _QUOTE or xml[at] == _APOSTROPHE:
            start = at + 1
            at = end = find(xml, np.int64(xml[at]), start, len(xml))
        at += 1
    return at, start, end


@kernel
def end_of_comment(data: Bytes, at: int, end: int) -> int:
    """Past the comment that starts at `at`; `at` itself if none does."""
    if at + 3 >= end or data[at + 1] != _BANG or data[at + 2] != _DASH or data[at + 3] != _DASH:
        return at
    for last in range(at + 6, end):
        if data[last] == _CLOSE and data[last - 1] == _DASH and data[last - 2] == _DASH:
            return last + 1
    return end


@kernel
def _scan(xml: Bytes, elements: Ints) -> tuple[Ints, int]:
    """A row for each page, and the place of the first fault or -1."""
    rows = np.empty((len(xml) // len("<page></page>") + 1, _COLUMNS), np.int64)
    size = len(xml)
    count = depth = 0
    in_revision = False
    at = find(xml, np.int64(_OPEN), int(np.int64(0)), size)
    while at + 1 < size:
        after_comment = end_of_comment(xml, at, size)
        if after_comment > at:
            at = find(xml, np.int64(_OPEN), after_comment, size)
            continue
        closing = xml[at + 1] == _SLASH
        name_end = end_of_name(xml, at + 1 + closing, size)
        element = look_up(elements, xml, at + 1 + closing, name_end)
        tag_end, value_start, value_end = _end_of_tag(xml, name_end)
        if tag_end >= size or (depth > 0 and name_end == at + 1):
            return rows[:count], at
        following = find(xml, np.int64(_OPEN), tag_end + 1, size)
        while following + 1 < size and xml[following + 1] == _BANG and end_of_cdata(xml, following, size) > following:
            following = find(xml, np.int64(_OPEN), end_of_cdata(xml, following, size), size)
        empty = xml[tag_end - 1] == _SLASH
        start, end = tag_end + 1, tag_end + 1 if empty else following
        if element == _PAGE:
            if depth != closing:
                return rows[:count], at
            depth = 0 if closing or empty else 1
            count += closing
            for column in range(0 if closing else _COLUMNS):
                rows[count, column] = ABSENT
        elif depth == 0:
            if element == _REVISION:
                return rows[:count], at
        elif closing:
            depth -= 1
        else:
            if depth == 1:
                in_revision = element == _REVISION
                if element == _TITLE:
                    rows[count, _TITLE_AT], rows[count, _TITLE_AT + 1] = start, end
                elif element == _REDIRECT:
                    rows[count, _REDIRECT_AT], rows[count, _REDIRECT_AT + 1] = value_start, value_end
                elif element == _ID:
                    rows[count, _ID_AT] = _number(xml, start, end)
                elif element == _NS:
                    rows[count, _NS_AT] = _number(xml, start, end)
            elif depth == 2 and in_revision:
                if element == _TEXT:
                    rows[count, _TEXT_AT], rows[count, _TEXT_AT + 1] = start, end
                elif element == _ID:
                    rows[count, _REVISION_AT] = _number(xml, start, end)
            depth += not empty
        at = following
    return rows[:count], -1 if depth == 0 else max(size - 60, 0)
