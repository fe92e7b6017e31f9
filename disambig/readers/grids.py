"""The cells of spreadsheets, Parquet files and data frames."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import IO, Any

from .columns import Columns, Labelled, check_columns, find_columns, to_document
from .limits import MB, Budget
from .tables import Sheet

_PADDED = re.compile(r"0{2,50}")
_MOST_BATCH_BYTES = 250 * MB


def xlsx_sheets(stream: IO[bytes], budget: Budget) -> Iterator[tuple[str, Sheet]]:
    """By openpyxl, which streams rows and knows that a 7 is shown as 007."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                # Programs state sizes that are too small, and stray formatting makes them vast.
                sheet.reset_dimensions()
                yield sheet.title, (_paid([_shown(cell) for cell in row], budget) for row in sheet.rows)


def other_sheets(stream: IO[bytes], budget: Budget) -> Iterator[tuple[str, Sheet]]:
    """Of Excel 97 and OpenDocument."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(stream)
    for title in book.sheet_names:
        yield title, (_paid(row, budget) for row in book.get_sheet_by_name(title, load_merged_cells=False).iter_rows())


def parquet_sheets(stream: IO[bytes], budget: Budget) -> Iterator[tuple[str, Sheet]]:
    return iter([("Parquet", _parquet_rows(stream, budget))])


def is_frame(value: object) -> bool:
    return hasattr(value, "__arrow_c_stream__")


def from_frame(frame: Any, columns: Columns, prefix: str) -> Iterator[Labelled]:
    """Without an id column, a row's id is its pandas index label, or else its place from 0."""
    if hasattr(frame, "to_frame"):
        frame = frame.to_frame("text")
    labels = None
    if hasattr(frame, "itertuples"):
        # Not through Arrow, which refuses the mixed columns that pandas allows.
        labels = frame.index.tolist() if frame.index.is_unique and frame.index.nlevels == 1 else None
        named = [name for name in frame.index.names if name is not None and name not in frame.columns]
        frame = frame.reset_index(named) if named else frame
        headings = tuple(map(str, frame.columns))
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    else:
        import pyarrow

        batches = pyarrow.RecordBatchReader.from_stream(frame)
        headings = tuple(batches.schema.names)
        rows = (row for batch in batches for row in _batch_rows(batch))
    if headings:
        check_columns(headings, columns)
    gold = find_columns(headings, columns).get("entity")
    for at, row in enumerate(rows):
        cells = list(row)
        if gold is not None and hasattr(cells[gold], "tolist"):
            cells[gold] = cells[gold].tolist()
        yield to_document(headings, cells, columns, f"{prefix}{labels[at] if labels else at}")


def _parquet_rows(stream: IO[bytes], budget: Budget) -> Iterator[Sequence[Any]]:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(stream)
    sizes = [file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups)]
    budget.foresee(sum(sizes))
    yield file.schema_arrow.names
    # One value may fill its row group and be repeated in every row.
    batch_size = min(max(_MOST_BATCH_BYTES // max([1, *sizes]), 1), 4096)
    for batch in file.iter_batches(batch_size, use_threads=False):
        budget.spend(batch.nbytes + 8 * batch.num_rows)
        yield from _batch_rows(batch)


def _batch_rows(batch: Any) -> Iterator[Sequence[Any]]:
    return zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _shown(cell: Any) -> Any:
    if isinstance(cell.value, int) and _PADDED.fullmatch(cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def _paid(row: Sequence[Any], budget: Budget) -> Sequence[Any]:
    """A workbook stores a repeated text once, and an empty cell not at all."""
    budget.spend(32 + sum(len(cell) + 8 if isinstance(cell, str) else 8 for cell in row))
    return row
