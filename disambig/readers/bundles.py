"""Files that hold many pages or messages: WARC and mbox."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from ...graph.errors import InputError
from ..document import Document
from .files.unpacking import metered
from .limits import Budget, read_whole
from .opening import cause, is_fatal
from .prose.html import read_html
from .prose.pdf import read_pdf
from .prose.plain import read_text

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


def mbox_messages(stream: IO[bytes]) -> Iterator[Any]:
    """Each as a stream, which must be read before the next is asked for."""
    import mailbox

    with TemporaryDirectory() as folder:
        path = Path(folder, "mbox")
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        with closing(mailbox.mbox(path)) as box:
            if not len(box) and path.stat().st_size:
                raise InputError('it is no mbox: no line starts with "From "')
            yield from map(box.get_file, box.iterkeys())


def _page(record: Any, id: str, budget: Budget) -> Document | None:
    # A decoder that fails inside the archive's own stream would take the later records with it.
    content = read_whole(record.reader)
    http = _http(content, "none") if record.is_http else None
    stated = (http.http_headers if http else record.headers).get("Content-Type") or "text/html"
    media_type = stated.partition(";")[0].strip().lower()
    if media_type not in _READABLE or (http and not 200 <= (http.http_headers.status_code or 0) < 300):
        return None
    if http:
        content = _payload(content, budget)
    if media_type == "application/pdf":
        return read_pdf(content, id)
    return (read_html if "html" in media_type else read_text)(content, id, http.http_charset if http else None)


def _http(message: bytes, decoding: Any) -> Any:
    from fastwarc.warc import WarcRecord

    record = WarcRecord()
    record.set_bytes_payload(message)
    record.is_http = True
    record.parse_http(auto_decode=decoding, quirks_mode=True)
    return record


def _payload(message: bytes, budget: Budget) -> bytes:
    """Some crawlers undo the chunks or the compression, and leave the header that announces them."""
    try:
        return read_whole(metered(_http(message, "all").reader, budget.spend))
    except OSError:
        for decoding in "content", "transfer", "none":
            with suppress(OSError):
                content = read_whole(metered(_http(message, decoding).reader, budget.spend))
                if content.lstrip().startswith((b"<", b"%PDF")):
                    return content
        raise


def _attempt(read: Callable[[], Document | None], id: str) -> Document | None:
    try:
        return read()
    except Exception as error:
        if is_fatal(error):
            raise
        return Document(id, "", problem=cause(error))
