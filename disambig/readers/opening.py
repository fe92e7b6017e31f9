"""Opens a file, and tells what is in it."""

import csv
import errno
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from zipfile import ZipFile

from ...graph.errors import CancelledError, LimitError
from .decoding import decode, decode_lines
from .files.kinds import kind_of
from .files.unpacking import File, decompressed, seekable
from .tables.columns import Columns, find_columns, has_content, has_text
from .tables.delimited import delimited_rows
from .tables.grids import other_sheets, parquet_sheets, xlsx_sheets
from .tables.sheets import Sheet, header_merit

_GRIDS = {"xlsx": xlsx_sheets, "workbook": other_sheets, "xls": other_sheets, "parquet": parquet_sheets}
TABLES = ("delimited", *_GRIDS)
_STRICT_OOXML = b"http://purl.oclc.org/ooxml/spreadsheetml/main"


@contextmanager
def opened(file: File, columns: Columns) -> Iterator[tuple[File, str, IO[bytes]]]:
    """The file without its compression, and its kind."""
    with decompressed(file) as (file, stream):
        head = stream.peek()
        kind = kind_of(file.ending, head)
        if kind in ("text", "unknown") and file.named and _is_table(head, columns, kind):
            kind = "delimited"
        if kind in ("zip", "parquet", "xls"):
            with seekable(stream) as whole:
                yield file, _zip_kind(file, whole) if kind == "zip" else kind, whole
        else:
            yield file, kind, stream


def sheets(file: File, kind: str, stream: IO[bytes], columns: Columns | None) -> Iterator[tuple[str, Sheet]]:
    """Without `columns`, no header is expected."""
    if kind in _GRIDS:
        return _GRIDS[kind](stream, file.budget)
    merit = partial(header_merit, columns=columns) if columns else lambda row: 0
    return iter([("", delimited_rows(decode_lines(stream), merit))])


def is_fatal(error: Exception) -> bool:
    full_disk = isinstance(error, OSError) and error.errno == errno.ENOSPC
    return full_disk or isinstance(error, LimitError | CancelledError | MemoryError)


def cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return (getattr(error, "strerror", None) or str(error) or type(error).__name__).rstrip(".")


def _zip_kind(file: File, stream: IO[bytes]) -> str:
    """Also charges the sizes that it declares, beyond which zipfile gives no byte."""
    with ZipFile(stream) as archive:
        file.budget.spend(sum(member.file_size for member in archive.infolist()))
        names = set(archive.namelist())
        heads = {}
        for name in names & {"mimetype", "xl/workbook.xml"}:
            with archive.open(name) as member:
                heads[name] = member.read(2000)
    stream.seek(0)
    opendocument = heads.get("mimetype", b"") if "content.xml" in names else b""
    if "xl/workbook.xml" in heads and _STRICT_OOXML not in heads["xl/workbook.xml"]:
        return "xlsx"
    if b"spreadsheet" in opendocument or names & {"xl/workbook.xml", "xl/workbook.bin"}:
        return "workbook"
    if opendocument or "[Content_Types].xml" in names:
        known = opendocument or any(name.startswith(("word/document", "ppt/slides/")) for name in names)
        return "office" if known else "other_office"
    return "zip"


def _is_table(head: bytes, columns: Columns, kind: str) -> bool:
    """Standard input has no ending, and Excel's "Unicode text" ends in .txt."""
    lines = decode(head[:4096]).splitlines()[:10]
    for separator in "\t;|,":
        for at, row in enumerate(csv.reader(lines, delimiter=separator)):
            places = find_columns(tuple(row), columns)
            sure = len(places) > 1 or columns.text or (at == 0 and kind == "unknown" and "text" in map(str.lower, row))
            if (has_text(places) and sure) or (has_content(places) and len(places) > 2):
                return True
    return False
