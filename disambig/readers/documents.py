"""The ways in: every source becomes one checked stream of documents."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice, starmap
from pathlib import Path
from typing import Any

from ...graph.errors import InputError
from ...graph.support.progress import log
from ..document import EMPTY, Document
from .cells import cell_text, json_value, storable
from .fields import evidence_of
from .files.kinds import looks_like_file_name
from .files.paths import common_folder, files
from .files.uploads import uploaded_file, uploaded_files
from .formats import FileReader
from .hurrying import read_files
from .ids import Sourced, unique
from .limits import MOST_CHARACTERS, hold
from .tables.columns import Columns, SubjectColumns
from .tables.grids import from_frame, is_frame
from .tables.records import columns_of, from_record
from .tables.row import Labelled, without_gold

type Source = str | os.PathLike[str] | Document | Mapping[str, Any] | Iterable[Any]

_MOST_REPORTED = 10


def read_documents(source: Source, *, columns: Columns | None = None) -> list[Document]:
    """The documents of a path, a Document, a dict, a data frame, or an iterable of those and of texts.

    A path is a file, a folder, a glob pattern, an archive, or "-" for standard input. A lone `str` is a
    path. A `str` in a list is a document's text, so a list of files must hold `Path` objects.
    A document that is unreadable or empty is logged, and returned with its `problem`.
    """
    return hold(iter_documents(source, columns=columns))


def iter_documents(source: Source, *, columns: Columns | None = None) -> Iterator[Document]:
    """As `read_documents`, one at a time. Duplicate ids raise their error after the last document."""
    return (document for document, _ in _read(source, columns))


def read_labelled(source: Source, *, columns: Columns | None = None) -> list[tuple[Document, list[str]]]:
    """As `read_documents`, each with the entities that its `entity` field gives, if any."""
    return hold((without_gold(document), entities) for document, entities in _read(source, columns))


def read_subjects(source: Source, *, columns: Columns | None = None) -> list[tuple[Document, str | None]]:
    """The rows of a subjects file, each with its `subject`. A row needs no more than a name."""
    reader = FileReader(SubjectColumns(**vars(columns or Columns())))
    items = hold((_sound(document), keys) for document, keys, _ in _expand(source, reader))
    return [(document, keys[0] if keys else None) for document, keys in items]


def read_bytes(filename: str, data: bytes, *, columns: Columns | None = None) -> list[Document]:
    """The documents of an uploaded file. `filename` only gives the id and hints at the format."""
    id = filename.replace("\\", "/").strip("/") or "upload"
    reader = FileReader(columns or Columns())
    return hold(document for document, _ in _checked(reader.read(uploaded_file(id, data)), reader))


def read_uploads(uploads: Iterable[tuple[str, bytes]], *, columns: Columns | None = None) -> Iterator[Document]:
    """The documents of several files' names and contents, just as `iter_documents` reads the files themselves."""
    reader = FileReader(columns or Columns())
    found = chain.from_iterable(map(reader.read, uploaded_files(uploads)))
    return (document for document, _ in _checked(found, reader))


def _read(source: Source, columns: Columns | None) -> Iterator[Labelled]:
    reader = FileReader(columns or Columns())
    return _checked(_expand(source, reader), reader)


def _expand(source: Any, reader: FileReader) -> Iterator[Sourced]:
    source = Path(source) if isinstance(source, str) and source else source
    single = isinstance(source, os.PathLike | Document | Mapping) or is_frame(source)
    if not single and (isinstance(source, str | bytes | io.IOBase) or not isinstance(source, Iterable)):
        raise _unusable(source)
    rest = iter([source] if single else source)
    items = list(islice(rest, 2))
    # Files' ids depend on all the paths. Other streams stay lazy.
    if isinstance(source, list | tuple) or (items and isinstance(items[0], os.PathLike)):
        items += rest
    base = common_folder([Path(item) for item in items if isinstance(item, os.PathLike)])
    alone = len(items) == 1
    for at, item in enumerate(chain(items, rest)):
        if isinstance(item, Document):
            yield Sourced(replace(item, fields=json_value(item.fields)) if item.fields else item)
        elif isinstance(item, os.PathLike):
            yield from read_files(files(Path(item), base, alone), reader)
        elif isinstance(item, str | Mapping | None) or is_frame(item):
            try:
                yield from starmap(Sourced, _from_value(item, reader.columns, at, alone))
            except InputError as error:
                raise InputError(f"Cannot read {'the input' if single else f'item {at}'}: {error}.") from error
        else:
            raise _unusable(item)


def _from_value(value: Any, columns: Columns, at: int, alone: bool) -> Iterator[Labelled]:
    if is_frame(value):
        yield from from_frame(value, columns, "" if alone else f"{at}#")
        return
    if isinstance(value, str):
        _refuse_path_as_text(value)
    elif value is not None:
        columns = columns_of(value, columns)
    yield from_record(value or "", columns, str(at))


def _refuse_path_as_text(item: str) -> None:
    if len(item) > 1000 or "\n" in item:
        return
    file_like = looks_like_file_name(item) and "://" not in item
    path_like = file_like or "/" in item or os.sep in item
    if (file_like and " " not in item) or (path_like and os.path.exists(item)):
        raise InputError(
            f"{item!r} looks like a path, but a string in a list is a document's text. "
            'Pass Path(...) for a file, or {"text": ...} for such a text'
        )


def _unusable(value: object) -> InputError:
    return InputError(
        f"Cannot read documents from {repr(value)[:60]}. "
        "Give a path, a Document, a dict, a data frame, or a list of those or of texts."
    )


def _checked(items: Iterable[Sourced], reader: FileReader) -> Iterator[Labelled]:
    count = problems = 0
    for document, entities, _ in unique(Sourced(_sound(item.document), item.entities, item.source) for item in items):
        count += 1
        if document.problem and (problems := problems + 1) <= _MOST_REPORTED:
            log.warning("Nothing to read in document %r: %s.", document.id, document.problem)
        yield document, list(entities)
    if problems > _MOST_REPORTED:
        log.warning("%s of %s documents are unreadable or empty.", f"{problems:,}", f"{count:,}")
    if reader.assets:
        log.warning("Skipped %d pictures, scripts or styles, such as %r.", len(reader.assets), reader.assets[0])
    if not count:
        log.warning("The input holds no documents.")


def _sound(document: Document) -> Document:
    """Within the limit, with no lone surrogate, which cannot be stored, and with `problem` set if empty."""
    mended: dict[str, Any] = {}
    for field, value in vars(document).items():
        if field == "fields":
            continue
        if not isinstance(value, str):
            if value is not None or field in ("id", "text"):
                mended[field] = cell_text(value)
        elif not value.isascii():
            # An id stays distinct, and a text keeps its length.
            mended[field] = value.encode(errors="backslashreplace").decode() if field == "id" else storable(value)
    document = replace(document, **mended) if mended else document
    parts = [part for part in (document.text, document.title, document.snippet) if part]
    if sum(map(len, parts)) > MOST_CHARACTERS:
        problem = f"it is longer than the limit of {MOST_CHARACTERS:,} characters"
        return replace(document, text="", title=None, snippet=None, margins="", problem=problem)
    if not document.problem and all(map(str.isspace, parts)) and not evidence_of(document):
        return replace(document, text="", problem=EMPTY)
    return document
