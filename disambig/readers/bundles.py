"""Files that hold many pages or messages: WARC and mbox."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from ...graph.errors import InputError, LimitError
from ..document import Document
from .limits import Budget, read_whole
from .prose import read_mail, read_typed
from .unpacking import metered

_READABLE = ("text/html", "application/xhtml+xml", "text/plain", "application/pdf")


def read_warc(stream: IO[bytes], budget: Budget) -> Iterator[Document]:
    """The pages that were fetched with success, under their record ids, since an address may recur."""
    from fastwarc.warc import ArchiveIterator, WarcRecordType

    wanted = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
    for record in ArchiveIterator(stream, record_types=wanted, auto_decode="all"):
        url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
        http = record.http_headers if record.is_http else None
        stated = (http or record.headers).get("Content-Type") or "text/html"
        media_type = stated.partition(";")[0].strip().lower()
        failed = http is not None and not 200 <= (http.status_code or 0) < 300
        if media_type in _READABLE and not failed and not url.startswith("metadata:"):
            id = (record.headers.get("WARC-TREC-ID") or record.record_id or url).strip("<>")
            yield replace(_attempt(partial(_page, record, id, media_type, budget), id), url=url or None)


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


def _page(record: Any, id: str, media_type: str, budget: Budget) -> Document:
    data = read_whole(metered(record.reader, budget.spend))
    return read_typed(data, id, media_type, record.http_charset)


def _message(stream: Any, id: str) -> Document:
    return read_mail(read_whole(stream), id)


def _attempt(read: Callable[[], Document], id: str) -> Document:
    try:
        return read()
    except (LimitError, MemoryError):
        raise
    except Exception as error:
        return Document(id, "", problem=str(error) or type(error).__name__)
