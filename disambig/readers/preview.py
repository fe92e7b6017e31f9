"""A table's first rows, for a user to say which column is which."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from ...graph.errors import InputError
from .cells import storable
from .decoding import decode_lines
from .files.unpacking import File
from .files.uploads import uploaded_file
from .opening import TABLES, cause, is_fatal, opened, sheets
from .participants import one_line
from .tables.columns import Columns, find_columns, has_content, with_prose
from .tables.records import flat_record, json_records
from .tables.sheets import ROWS_TO_SEARCH, filled, header_of

_MOST_CHARACTERS = 300

_Table = tuple[Sequence[str], Sequence[Sequence[Any]]]


@dataclass(frozen=True)
class TablePreview:
    headings: list[str]
    rows: list[list[str]]
    chosen: dict[str, str]
    """The heading that each field would be read from."""
    usable: bool
    """Whether it can be read with those."""


def preview_table(filename: str, data: bytes, *, rows: int = 5, columns: Columns | None = None) -> TablePreview | None:
    """None if the file is no table. Of a workbook, the first sheet that is usable, or else the first."""
    columns = columns or Columns()
    try:
        with opened(uploaded_file(filename, data), columns) as (file, kind, stream):
            tables = _tables(file, kind, stream, columns, ROWS_TO_SEARCH + rows)
    except Exception as error:
        if is_fatal(error):
            raise
        raise InputError(f"Cannot read {filename}: {cause(error)}.") from error
    previews = [_preview(headings, sample, rows, columns) for headings, sample in tables if headings]
    return max(previews, key=lambda preview: preview.usable, default=None)


def _tables(file: File, kind: str, stream: IO[bytes], columns: Columns, most: int) -> list[_Table]:
    if kind == "json":
        found = islice(json_records(decode_lines(stream), columns), most)
        records = [flat_record(record, columns) for record in found if isinstance(record, dict)]
        keys = list({key: None for record in records for key in record})
        return [(keys, [list(map(record.get, keys)) for record in records])]
    tables: list[_Table] = []
    for _, sheet in sheets(file, kind, stream, columns) if kind in TABLES else ():
        if top := list(islice(filter(filled, sheet), most)):
            at, headings = header_of(top[:ROWS_TO_SEARCH], columns)
            tables.append((headings, top[at + 1 :]))
    return tables


def _preview(headings: Sequence[str], sample: Sequence[Sequence[Any]], rows: int, columns: Columns) -> TablePreview:
    places = find_columns(tuple(headings), with_prose(headings, sample, columns))
    cells = [[*row, *[None] * len(headings)][: len(headings)] for row in sample[:rows]]
    return TablePreview(
        list(map(storable, headings)),
        [[storable(one_line(cell)[:_MOST_CHARACTERS]) for cell in row] for row in cells],
        {field: storable(headings[found[0]]) for field, found in places.items()},
        has_content(places),
    )
