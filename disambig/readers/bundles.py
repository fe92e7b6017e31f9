"""Files that hold many pages or messages: WARC and mbox."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeVar

from ...graph.errors import InputError, LimitError
from ..document import Document
from .limits import Budget, read_whole
from .prose import read_mail, read_typed
from .unpacking import metered

Read = TypeVar("Read")

_READABLE = ("text/html", "application/xhtml+xml", "text/plain", "application/pdf")


def read_warc(stream: IO[bytes], budget: Budget) -> Iterator[Document]:
    """The pages that were fetched with success, under their record ids, since an address may recur."""
    from fastwarc.warc import ArchiveIterator, WarcRecordType

    wanted = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
    promised, id = 0, ""
    for record in ArchiveIterator(stream, parse_http=False, stream_detect=False):
        promised = record.stream_pos + sum(len(f"{key}:{value}\n") for key, value in record.headers)
        promised += record.content_length
        url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
        id = (record.headers.get("WARC-TREC-ID") or record.record_id or url).strip("<>")
        # A crawler's own logs are resources too.
        is_page = record.record_type & wanted and not url.startswith("metadata:")
        if is_page and (page := _attempt(partial(_page, record, id, budget), id)):
            yield replace(page, url=url or None)
    # FastWARC ends without a word where a download broke off.
    if stream.tell() < promised:
        yield Document(f"after {id}", "", problem="the WARC file is cut short")


def read_mbox(stream: IO[bytes], prefix: str) -> Iterator[Document]:
    import mailbox

    with TemporaryDirectory() as folder:
        path = Path(folder, "mbox")
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        with closing(mailbox.mbox(path)) as box:
            if not len(box) and path.stat().st_size:
                raise InputError('it is no mbox: no line starts with "From "')
            for number, key in enumerate(box.iterkeys(), 1):
                id = f"{prefix}{number}"
                yield _attempt(partial(_message, box.get_file(key), id), id)


def _page(record: Any, id: str, budget: Budget) -> Document | None:
    record.parse_http(auto_decode="all", quirks_mode=True)
    http = record.http_headers if record.is_http else None
    stated = (record.headers if http is None else http).get("Content-Type") or "text/html"
    media_type = stated.partition(";")[0].strip().lower()
    if media_type not in _READABLE or (http is not None and not 200 <= (http.status_code or 0) < 300):
        return None
    return read_typed(read_whole(metered(record.reader, budget.spend)), id, media_type, record.http_charset)


def _message(stream: Any, id: str) -> Document:
    return read_mail(read_whole(stream), id)


def _attempt(read: Callable[[], Read], id: str) -> Read | Document:
    try:
        return read()
    except (LimitError, MemoryError):
        raise
    except Exception as error:
        return Document(id, "", problem=str(error) or type(error).__name__)
