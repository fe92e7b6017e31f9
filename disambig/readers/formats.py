"""Sends each file to the reader of its format, and keeps one file's failure from the others."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import IO, Any
from zipfile import ZipFile

from ...graph.errors import InputError
from ..document import Document
from .bibliographies.bibtex import read_bibtex
from .bibliographies.marc import read_marc, read_marcxml
from .bibliographies.pubmed import read_pubmed
from .bibliographies.tagged import read_medline, read_ris, read_web_of_science
from .bundles import mbox_messages, read_warc
from .decoding import decode_lines
from .files.kinds import is_asset, is_clutter
from .files.unpacking import File, tar_members, zip_members
from .ids import Sourced, distinct_names
from .limits import read_whole
from .opening import TABLES, cause, is_fatal, opened, sheets
from .prose.clippings import articles_in
from .prose.html import read_html
from .prose.mail import parse_mail, read_mail
from .prose.office import read_office
from .prose.outlook import parse_outlook
from .prose.pdf import read_pdf
from .prose.plain import read_markdown, read_rtf, read_text
from .tables.columns import Columns
from .tables.grids import from_parquet
from .tables.records import from_records, json_records
from .tables.sheets import from_sheets

_PROSE: dict[str, Callable[[bytes, str], Document]] = {
    "html": read_html,
    "text": read_text,
    "unknown": read_text,
    "markdown": read_markdown,
    "pdf": read_pdf,
    "rtf": read_rtf,
}
_MAIL = {"mail": parse_mail, "outlook": parse_outlook}
_BIBLIOGRAPHIES: dict[str, Callable[[IO[bytes]], Iterable[Any]]] = {
    "bibtex": lambda stream: read_bibtex(_lines(stream)),
    "ris": lambda stream: read_ris(_lines(stream)),
    "medline": lambda stream: read_medline(_lines(stream)),
    "web_of_science": lambda stream: read_web_of_science(_lines(stream)),
    "pubmed": read_pubmed,
    "marcxml": read_marcxml,
    "marc": read_marc,
}
_REFUSALS = {
    "binary": "it holds no text in a format that Namesakes reads",
    "damaged": "it is damaged, or is not what its ending says",
    "other_office": "this office format is not read. Save it as .docx or PDF",
}
_MANY_DOCUMENTS = (*TABLES, *_BIBLIOGRAPHIES, "json", "zip", "tar", "warc", "mbox")
_MANY_ENDINGS = re.compile(r"\.(csv|tsv|jsonl?|xls[xmb]?|ods|parquet|zip|tar|tgz|warc)")


class FileReader:
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.assets: list[str] = []
        """The pictures, scripts and styles that it passed over."""

    def read(self, file: File) -> Iterator[Sourced]:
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
            yield Sourced(Document(file.id, "", problem=cause(error)))

    def _documents(self, file: File, kind: str, stream: IO[bytes]) -> Iterator[Sourced]:
        prefix = "" if file.alone else f"{file.id}#"
        if kind in _PROSE or kind == "office":
            whole = _PROSE[kind](read_whole(stream), file.id) if kind in _PROSE else read_office(stream, file.id)
            yield from map(Sourced, articles_in(whole, prefix))
        elif kind in _MAIL:
            yield from self._letter(file, lambda: _MAIL[kind](read_whole(stream)))
        elif kind == "mbox":
            for number, message in enumerate(mbox_messages(stream), 1):
                yield from self._letter(replace(file, id=f"{prefix}{number}"), partial(_parsed, message))
        elif kind == "warc":
            yield from (Sourced(page, source=file.id) for page in read_warc(stream, file.budget))
        elif kind in ("zip", "tar"):
            for member in _members(file, kind, stream):
                if not is_clutter(member.id.removeprefix(file.id)):
                    yield from self.read(member)
        elif kind in _REFUSALS:
            raise InputError(_REFUSALS[kind])
        else:
            yield from self._rows(file, kind, stream, prefix)

    def _rows(self, file: File, kind: str, stream: IO[bytes], prefix: str) -> Iterator[Sourced]:
        if kind in _BIBLIOGRAPHIES:
            # Nobody chose their ids to be unique: Wang2020 is the key of many a paper.
            number = 0
            for number, row in enumerate(from_records(_BIBLIOGRAPHIES[kind](stream), self.columns, prefix), 1):
                yield Sourced(*row, source=f"{file.id}#{number}")
            if not number:
                raise InputError("it holds no records")
        elif kind == "json":
            rows = from_records(json_records(decode_lines(stream), self.columns), self.columns, prefix)
            yield from (Sourced(*row, source=file.id) for row in rows)
        elif kind == "parquet":
            yield from (
                Sourced(*row, source=file.id) for row in from_parquet(stream, file.budget, self.columns, prefix)
            )
        else:
            for sheet, row in from_sheets(sheets(file, kind, stream, self.columns), self.columns, prefix):
                yield Sourced(*row, source=f"{file.id}/{sheet}" if sheet else file.id)

    def _letter(self, file: File, parse: Callable[[], Any]) -> Iterator[Sourced]:
        try:
            letter = read_mail(parse(), file.id)
        except Exception as error:
            if is_fatal(error):
                raise
            yield Sourced(Document(file.id, "", problem=cause(error)))
            return
        yield Sourced(letter.document)
        names = distinct_names(re.sub(r"[/\\]", "_", name) for name, _ in letter.attachments)
        for name, (_, content) in zip(names, letter.attachments, strict=True):
            yield from self.read(replace(file, alone=False).member(name, partial(io.BytesIO, content)))


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """Records that were copied from a web page have its no-break spaces."""
    return (line.replace("\xa0", " ") for line in decode_lines(stream))


def _parsed(message: IO[bytes]) -> Any:
    return parse_mail(read_whole(message))


def _members(file: File, kind: str, stream: IO[bytes]) -> Iterator[File]:
    if kind == "tar":
        yield from tar_members(file, stream)
    else:
        with ZipFile(stream) as archive:
            yield from zip_members(file, archive)
