"""Sends each file to the reader of its format, and keeps one file's failure from the others."""

import csv
import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING

from ...graph.errors import CancelledError, InputError, LimitError
from ..document import Document
from .columns import Columns, Labelled, find_columns, has_content, has_text
from .decoding import decode, decode_lines
from .delimited import delimited_rows
from .grids import from_parquet, other_sheets, parquet_sheets, xlsx_sheets
from .kinds import is_asset, is_clutter, kind_of
from .limits import MB, MOST_FILE_BYTES, read_whole
from .prose import READERS, read_word
from .records import from_records, json_records
from .tables import Sheet, from_sheets, header_merit
from .unpacking import File, decompressed, seekable, tar_members, zip_members

if TYPE_CHECKING:
    from zipfile import ZipFile

_GRIDS = {"xlsx": xlsx_sheets, "ods": other_sheets, "xls": other_sheets, "parquet": parquet_sheets}
TABLES = ("delimited", *_GRIDS)
_REFUSALS = {
    "binary": "it holds no text in a format that Namesakes reads",
    "damaged": "it is damaged, or is not what its ending says",
    "old_office": "it has a password, or is in an old Office format. Save it as .docx, .xlsx or .eml",
    "rtf": "RTF is not read. Save it as .docx",
    "other_office": "this office format is not read. Save it as .docx or PDF",
}
_MANY_DOCUMENTS = (*TABLES, "json", "zip", "tar", "warc", "mbox")
_MANY_ENDINGS = re.compile(r"\.(csv|tsv|jsonl?|xls[xm]?|ods|parquet|zip|tar|tgz|warc)")


class FileReader:
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.assets: list[str] = []
        """The pictures, scripts and styles that it passed over."""

    def read(self, file: File) -> Iterator[Labelled]:
        if not file.named and is_asset(file.ending):
            self.assets.append(file.id)
            return
        kind = None
        try:
            with opened(file, self.columns) as (unpacked, kind, stream):
                yield from self._documents(unpacked, kind, stream)
        # Each library fails in its own ways on a damaged file.
        except Exception as error:
            if is_fatal(error):
                raise
            if file.named and (kind in _MANY_DOCUMENTS or _MANY_ENDINGS.fullmatch(file.ending)):
                raise InputError(f"Cannot read {file.id}: {cause(error)}.") from error
            yield Document(file.id, "", problem=cause(error)), []

    def _documents(self, file: File, kind: str, stream: IO[bytes]) -> Iterator[Labelled]:
        prefix = "" if file.alone else f"{file.id}#"
        if kind in READERS:
            yield READERS[kind](read_whole(stream), file.id), []
        elif kind == "json":
            yield from from_records(json_records(decode_lines(stream), self.columns), self.columns, prefix)
        elif kind == "parquet":
            yield from from_parquet(stream, file.budget, self.columns, prefix)
        elif kind in TABLES:
            yield from from_sheets(sheets(file, kind, stream, self.columns), self.columns, prefix)
        elif kind == "docx":
            yield read_word(stream, file.id), []
        elif kind in ("zip", "tar"):
            for member in _members(file, kind, stream):
                if not any(map(is_clutter, member.id.removeprefix(file.id).split("/"))):
                    yield from self.read(member)
        elif kind in ("warc", "mbox"):
            from .bundles import read_mbox, read_warc

            documents = read_warc(stream, file.budget) if kind == "warc" else read_mbox(stream, prefix)
            yield from ((document, []) for document in documents)
        else:
            raise InputError(_REFUSALS[kind])


@contextmanager
def opened(file: File, columns: Columns) -> Iterator[tuple[File, str, IO[bytes]]]:
    """The file without its compression, and its kind."""
    with decompressed(file) as (file, stream):
        head = stream.peek()
        kind = kind_of(file.ending, head)
        if kind == "old_office" and file.ending == ".xls":
            kind = "xls"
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


def _members(file: File, kind: str, stream: IO[bytes]) -> Iterator[File]:
    if kind == "tar":
        yield from tar_members(file, stream)
    else:
        with _zip(stream) as archive:
            yield from zip_members(file, archive)


def _zip(stream: IO[bytes]) -> "ZipFile":
    from zipfile import ZipFile

    return ZipFile(stream)


def _zip_kind(file: File, stream: IO[bytes]) -> str:
    """Also charges the sizes that it declares, beyond which zipfile gives no byte."""
    with _zip(stream) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        file.budget.spend(sum(member.file_size for member in archive.infolist()))
        opendocument = "content.xml" in sizes and sizes.get("mimetype", 1000) < 1000
        spreadsheet = opendocument and b"spreadsheet" in archive.read("mimetype")
    stream.seek(0)
    if "xl/workbook.xml" in sizes:
        return "xlsx"
    if spreadsheet:
        return "ods"
    if "[Content_Types].xml" in sizes and any(name.startswith("word/document") for name in sizes):
        if sum(size for name, size in sizes.items() if name.endswith(".xml")) > MOST_FILE_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MOST_FILE_BYTES // MB} MB")
        return "docx"
    return "other_office" if opendocument or "[Content_Types].xml" in sizes else "zip"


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
