"""The cells of spreadsheets, Parquet files and data frames."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, count, islice
from typing import IO, Any

from ....graph.support.progress import log
from ..decoding import unix_lines
from ..limits import MB, Budget
from .columns import Columns, checked_columns
from .row import Labelled, to_document
from .sheets import Sheet

_PADDED = re.compile(r"0{2,50}")
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_BATCH_ROWS = 4096
_SAMPLE_ROWS = 20
_MOST_BATCH_BYTES = 250 * MB


def xlsx_sheets(stream: IO[bytes], budget: Budget) -> Iterator[tuple[str, Sheet]]:
    """By openpyxl, which streams rows and knows that a 7 is shown as 007."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            if sheet.sheet_state != "visible":
                log.info("Reading the hidden sheet %r too.", sheet.title)
            # Programs state sizes that are too small, and stray formatting makes them vast.
            sheet.reset_dimensions()
            yield sheet.title, (_paid([_shown(cell) for cell in row], budget) for row in sheet.rows)


def other_sheets(stream: IO[bytes], budget: Budget) -> Iterator[tuple[str, Sheet]]:
    """Of OpenDocument, and of Excel's old, binary and Strict formats."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(stream)
    for title in book.sheet_names:
        yield title, (_paid(row, budget) for row in book.get_sheet_by_name(title, load_merged_cells=False).iter_rows())


def parquet_sheets(stream: IO[bytes], budget: Budget) -> Iterator[tuple[str, Sheet]]:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(stream)
    headings = tuple(file.schema_arrow.names)
    yield "Parquet", chain([headings], _parquet_rows(file, headings, budget))


def from_parquet(stream: IO[bytes], budget: Budget, columns: Columns, prefix: str) -> Iterator[Labelled]:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(stream)
    headings = _without_vectors(file.schema_arrow)
    ids = (f"{prefix}{number}" for number in count(1))
    yield from _documents(headings, _parquet_rows(file, headings, budget), columns, ids)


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
        frame = (frame.reset_index(named) if named else frame).rename(columns=str)
        headings = tuple(frame.columns)
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    else:
        import pyarrow

        table = pyarrow.table({"text": frame} if isinstance(frame, pyarrow.ChunkedArray) else frame)
        headings = _without_vectors(table.schema)
        rows = (row for batch in table.to_batches(_BATCH_ROWS) for row in _batch_rows(batch, headings))
    cells = ([cell.tolist() if hasattr(cell, "tolist") else cell for cell in row] for row in rows)
    yield from _documents(headings, cells, columns, (f"{prefix}{label}" for label in labels or count()))


def _documents(
    headings: tuple[str, ...], rows: Iterator[Sequence[Any]], columns: Columns, ids: Iterable[str]
) -> Iterator[Labelled]:
    sample = list(islice(rows, _SAMPLE_ROWS))
    columns = checked_columns(headings, sample, columns) if headings else columns
    for row, id in zip(chain(sample, rows), ids, strict=False):
        yield to_document(headings, row, columns, id)


def _without_vectors(schema: Any) -> tuple[str, ...]:
    """Embeddings are large, and are not even unpacked."""
    from pyarrow import null
    from pyarrow.types import is_floating, is_nested

    items = {column.name: getattr(column.type, "value_type", null()) for column in schema if is_nested(column.type)}
    return tuple(name for name in schema.names if not is_floating(items.get(name, null())))


def _parquet_rows(file: Any, headings: Sequence[str], budget: Budget) -> Iterator[Sequence[Any]]:
    sizes = [file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups)]
    budget.foresee(sum(sizes))
    # One value may fill its row group and be repeated in every row.
    batch_size = min(max(_MOST_BATCH_BYTES // max([1, *sizes]), 1), _BATCH_ROWS)
    for batch in file.iter_batches(batch_size, columns=headings, use_threads=False):
        budget.spend(batch.nbytes + 8 * batch.num_rows)
        yield from _batch_rows(batch, headings)


def _batch_rows(batch: Any, headings: Sequence[str]) -> Iterator[Sequence[Any]]:
    return zip(*(batch[heading].to_pylist() for heading in headings), strict=True)


def _shown(cell: Any) -> Any:
    if isinstance(cell.value, int) and _PADDED.fullmatch(cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    if isinstance(cell.value, str) and "_x" in cell.value:
        return _ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), cell.value)
    return cell.value


def _paid(row: Sequence[Any], budget: Budget) -> Sequence[Any]:
    """A workbook stores a repeated text once, and an empty cell not at all."""
    budget.spend(32 + sum(len(cell) + 8 if isinstance(cell, str) else 8 for cell in row))
    return [unix_lines(cell) if isinstance(cell, str) else cell for cell in row]
