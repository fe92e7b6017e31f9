"""Documents from rows of cells under a header."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ...graph.errors import InputError
from ...graph.support.progress import log
from .cells import cell_text
from .columns import (
    Columns,
    Labelled,
    NoTextColumnError,
    check_columns,
    find_columns,
    has_content,
    to_document,
    with_prose,
)

Sheet = Iterable[Sequence[Any]]

_MOST_ROWS_ABOVE_HEADER = 20


def header_merit(row: Sequence[Any], columns: Columns) -> int:
    """How many fields the row would name."""
    return len(find_columns(_headings(row), columns))


def from_sheets(sheets: Iterable[tuple[str, Sheet]], columns: Columns, prefix: str) -> Iterator[Labelled]:
    """The rows of every sheet that has texts or records."""
    count = 0
    refused: dict[str, InputError] = {}
    found = False
    for title, sheet in sheets:
        rows = filter(_filled, sheet)
        if not (top := list(islice(rows, _MOST_ROWS_ABOVE_HEADER + 1))):
            continue
        try:
            at = _header_place(top, columns)
        except InputError as error:
            refused[title] = error
            continue
        found = True
        headings = _headings(top[at])
        own = with_prose(headings, top[at + 1 :], columns)
        for row in chain(top[at + 1 :], rows):
            if len(headings) > 1 and row == top[at]:
                continue
            count += 1
            document, entities = to_document(headings, row, own, f"{prefix}{count}")
            # Only in delimited text, whose one sheet has no title, can a cell run into the next.
            if not title and _filled(row[len(headings) :]):
                problem = "its row has more cells than the header. Quote each cell that holds the separator"
                document = replace(document, text="", problem=problem)
            yield document, entities
    if refused and not found:
        raise next(iter(refused.values()))
    for title, reason in refused.items():
        log.warning("Skipped the sheet %r: %s.", title, reason)


def _header_place(top: list[Sequence[Any]], columns: Columns) -> int:
    at = max(range(len(top)), key=lambda at: header_merit(top[at], columns))
    headings = _headings(top[at])
    places = find_columns(headings, columns)
    width = _filled(headings)
    # One telling word under rows that are as wide is a cell of data, and taking it would drop those rows.
    if not places or (len(places) == 1 < width and any(_filled(row) >= width for row in top[:at])):
        headings = _headings(max(top, key=_filled))
        if not has_content(find_columns(headings, columns)) and not columns.text:
            raise NoTextColumnError(headings)
    check_columns(headings, columns)
    if "text" not in places and "snippet" in places and width > len(places) and "authors" not in places:
        log.warning(
            "Found no text column, only %r. Name one with --column text=HEADING.", headings[places["snippet"][0]]
        )
    return at


def _headings(row: Sequence[Any]) -> tuple[str, ...]:
    return tuple(cell_text(cell)[:200].strip() for cell in row)


def _filled(row: Sequence[Any]) -> int:
    return sum(cell is not None and (not isinstance(cell, str) or bool(cell.strip())) for cell in row)
