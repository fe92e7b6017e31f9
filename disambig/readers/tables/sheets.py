"""Documents from rows of cells under a header."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ....graph.errors import InputError
from ....graph.support.progress import log
from ..cells import cell_text
from .columns import Columns, checked_columns, find_columns
from .row import Labelled, to_document

Sheet = Iterable[Sequence[Any]]

ROWS_TO_SEARCH = 21
"""For the header."""


def header_merit(row: Sequence[Any], columns: Columns) -> int:
    """How many fields the row would name."""
    return len(find_columns(_headings(row), columns))


def from_sheets(sheets: Iterable[tuple[str, Sheet]], columns: Columns, prefix: str) -> Iterator[tuple[str, Labelled]]:
    """The rows of every sheet that has texts or records, each with its sheet's title."""
    count = 0
    refused: dict[str, InputError] = {}
    found = False
    for title, sheet in sheets:
        rows = filter(filled, sheet)
        if not (top := list(islice(rows, ROWS_TO_SEARCH))):
            continue
        try:
            at, headings = header_of(top, columns)
            own = _checked(headings, top[at + 1 :], columns)
        except InputError as error:
            refused[title] = error
            continue
        found = True
        for row in chain(top[at + 1 :], rows):
            if len(headings) > 1 and row == top[at]:
                continue
            count += 1
            document, entities = to_document(headings, row, own, f"{prefix}{count}")
            # Only in delimited text, whose one sheet has no title, can a cell run into the next.
            if not title and filled(row[len(headings) :]):
                problem = "its row has more cells than the header. Quote each cell that holds the separator"
                document = replace(document, text="", problem=problem)
            yield title, (document, entities)
    if refused and not found:
        raise next(iter(refused.values()))
    for title, reason in refused.items():
        log.warning("Skipped the sheet %r: %s.", title, reason)


def header_of(top: Sequence[Sequence[Any]], columns: Columns) -> tuple[int, tuple[str, ...]]:
    """The place and the headings of the row that names the most fields, or else of the fullest."""
    at = max(range(len(top)), key=lambda at: header_merit(top[at], columns))
    known, width = header_merit(top[at], columns), filled(top[at])
    # One telling word under rows that are as wide is a cell of data, and taking it would drop those rows.
    if not known or (known == 1 < width and any(filled(row) >= width for row in top[:at])):
        at = max(range(len(top)), key=lambda at: filled(top[at]))
    return at, _headings(top[at])


def _checked(headings: tuple[str, ...], sample: Sequence[Sequence[Any]], columns: Columns) -> Columns:
    columns = checked_columns(headings, sample, columns)
    places, width = find_columns(headings, columns), filled(headings)
    if "text" not in places and "snippet" in places and width > len(places) and "authors" not in places:
        log.warning(
            "Found no text column, only %r. Name one with --column text=HEADING.", headings[places["snippet"][0]]
        )
    return columns


def _headings(row: Sequence[Any]) -> tuple[str, ...]:
    return tuple(cell_text(cell)[:200].strip() for cell in row)


def filled(row: Sequence[Any]) -> int:
    return sum(cell is not None and (not isinstance(cell, str) or bool(cell.strip())) for cell in row)
