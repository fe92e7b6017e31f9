"""Rows as an Excel workbook."""

import json
import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from ...graph.errors import LimitError
from .formats import Row

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _MOST_EXACT = 1_048_575, 16_384, 32_767, 10**15
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def workbook(rows: Sequence[Row], columns: Sequence[str]) -> bytes:
    """Text stays text, whatever it starts with. Text that no cell can hold is cut, and ends in an ellipsis."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
        raise LimitError(f"A sheet cannot hold {len(rows):,} rows of {len(columns):,} columns. Write CSV instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Documents")
    sheet.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        if value is None or (isinstance(value, int | float) and abs(value) < _MOST_EXACT):
            return value
        text = _NOT_XML.sub(" ", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        made = WriteOnlyCell(sheet, text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…")
        made.data_type = "s"
        return made

    sheet.append(list(map(cell, columns)))
    for row in rows:
        sheet.append([cell(row.get(column)) for column in columns])
    book.save(saved := BytesIO())
    return saved.getvalue()
