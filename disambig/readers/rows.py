"""Any table's cells as text."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from ...graph.errors import InputError
from .cells import cell_text
from .decoding import decode_lines
from .files.paths import common_folder, files
from .files.unpacking import File
from .limits import hold
from .opening import TABLES, cause, is_fatal, opened, sheets
from .tables.columns import Columns
from .tables.records import json_records

_MOST_TITLE_ROWS = 10


def read_rows(path: str | PathLike[str]) -> list[list[str]]:
    """The rows of a table, or of a workbook's first sheet with one. A header, if any, is the first row.

    Blank rows, blank columns at the left, and a title above the table are dropped.
    """
    path = Path(path)
    found = [] if path.is_dir() else list(files(path, common_folder([path]), alone=True))
    if len(found) != 1:
        raise InputError(f"{path} is not one file.")
    try:
        return _table(found[0])
    except Exception as error:
        if is_fatal(error):
            raise
        raise InputError(f"Cannot read {path}: {cause(error)}.") from error


def _table(file: File) -> list[list[str]]:
    with opened(file, Columns()) as (file, kind, stream):
        if kind == "json":
            return _trimmed(_json_rows(hold(json_records(decode_lines(stream), Columns()))))
        if kind not in (*TABLES, "text", "unknown"):
            raise InputError("it is no table. Give CSV, TSV, Excel, JSON or Parquet")
        tables = [_trimmed(sheet) for _, sheet in sheets(file, kind, stream, None)]
    return max(tables, key=lambda rows: min(len(rows[0]), 2) if rows else 0, default=[])


def _json_rows(records: list[Any]) -> list[list[Any]]:
    keys = list({key: None for record in records if isinstance(record, dict) for key in record})
    rows: list[list[Any]] = [keys]
    for record in records:
        if isinstance(record, InputError):
            raise record
        if isinstance(record, dict):
            record = [record.get(key) for key in keys]
        rows.append(record if isinstance(record, list) else [record])
    return rows


def _trimmed(sheet: Iterable[Iterable[Any]]) -> list[list[str]]:
    rows = hold([" ".join(cell_text(cell).split()) for cell in row] for row in sheet)
    widths = [sum(map(bool, row)) for row in rows]
    filled = sorted(filter(None, widths))
    if not filled:
        return []
    usual = filled[len(filled) // 2] if filled[len(filled) // 2] > 1 else filled[-1]
    start = 0
    for at, width in enumerate(widths[:_MOST_TITLE_ROWS]):
        if width >= usual:
            break
        # A narrow row of several cells may be data, unless a gap parts it from the table.
        if width == 0 or (width == 1 and start == at):
            start = at + 1
    rows = [row for row in rows[start:] if any(row)]
    left = min(next(at for at, cell in enumerate(row) if cell) for row in rows)
    right = max(max(at for at, cell in enumerate(row) if cell) for row in rows) + 1
    return [row[left:right] for row in rows]
