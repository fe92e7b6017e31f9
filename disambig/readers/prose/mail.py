"""A MIME message: its body, its correspondents and its attachments. A page saved as MHTML is one too."""

import base64
import email
import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import Any

from ...document import Document
from ..decoding import decode
from .html import read_html
from .margins import without_small_print
from .plain import read_rtf, read_text

_EMLX_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n")
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bq]\?[^?]*\?=(?:\s+(?==\?))?)+", re.IGNORECASE)
_PEOPLE = ("From", "To", "Cc", "Bcc")
_NO_DOCUMENTS = re.compile(r"(?:image|audio|video|font)/.*|.*-signature|.*/(?:applefile|delivery-status|pgp-keys)")
# Outlook's own copy of the body, as the tools that unpack its mailboxes name it.
_RTF_BODY = "rtf-body.rtf"


@dataclass
class Letter:
    document: Document
    attachments: list[tuple[str, bytes]] = field(default_factory=list)


def parse_mail(data: bytes) -> Message:
    """By the lenient policy, which no malformed header can stop."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if length := _EMLX_LENGTH.match(data):
        data = data[length.end() :][: int(length[1])]
    return email.message_from_bytes(data)


def read_mail(message: Message, id: str) -> Letter:
    if page := _saved_page(message, id):
        return Letter(page)
    fields: dict[str, Any] = {name: value for name in _PEOPLE if (value := _header(message, name))}
    fields |= {"Date": _date(message), "Message-ID": _header(message, "Message-ID") or None}
    letter = Letter(Document(id, "", fields=fields))
    parts = list(_body(message, letter))
    text, small_print = without_small_print("\n\n".join(part.text for part in parts))
    margins = "\n\n".join(filter(None, [*(part.margins for part in parts), small_print]))
    problem = None if text else next((part.problem for part in parts if part.problem), None)
    title = _header(message, "Subject") or None
    letter.document = replace(letter.document, text=text, title=title, margins=margins, problem=problem)
    return letter


def _saved_page(message: Message, id: str) -> Document | None:
    root = next((part for part in message.walk() if not part.is_multipart()), message)
    address = _header(message, "Snapshot-Content-Location") or _header(root, "Content-Location")
    if "To" in message or not address or root.get_content_type() != "text/html":
        return None
    page = read_html(_content(root), id, root.get_content_charset())
    url = address if address.startswith(("http://", "https://")) else page.url
    return replace(page, url=url, title=page.title or _header(message, "Subject") or None)


def _body(part: Any, letter: Letter) -> Iterator[Document]:
    """What a mail program shows of it. The rest is added to the letter's attachments."""
    kind, name = part.get_content_type(), _file_name(part)
    attached = part.get_content_disposition() == "attachment"
    if _NO_DOCUMENTS.fullmatch(kind):
        return
    if kind == "message/rfc822" and part.is_multipart():
        for inner in part.get_payload():
            # The standard forbids this encoding here, so the parser leaves it.
            if _header(part, "Content-Transfer-Encoding").lower() == "base64" and not inner.keys():
                inner = parse_mail(base64.b64decode(_content(inner) + b"=="))
            if attached:
                letter.attachments.append((f"{name.removesuffix('.eml') or 'message'}.eml", inner.as_bytes()))
            else:
                yield from _forwarded(inner, letter)
    elif part.is_multipart():
        shown = [list(_body(inner, letter)) for inner in part.get_payload() if inner.get_filename() != _RTF_BODY]
        if kind == "multipart/alternative" and shown:
            # The plain one comes first, and may only say that there is another.
            sizes = [sum(len(one.text.strip()) for one in version) for version in shown]
            shown = [next(version for version, size in zip(shown, sizes, strict=True) if 2 * size >= max(sizes))]
        found = [one for version in shown for one in version if one.text.strip() or one.problem]
        yield from found or (
            read_rtf(_content(rtf), "") for rtf in part.get_payload() if rtf.get_filename() == _RTF_BODY
        )
    elif attached or (name and kind not in ("text/plain", "text/html")) or not kind.startswith(("text/", "multipart/")):
        content, charset = _content(part), part.get_content_charset()
        if charset and kind.startswith("text/"):
            content = decode(content, charset).encode()
        letter.attachments.append((name or f"attachment{mimetypes.guess_extension(kind) or ''}", content))
    elif kind != "text/calendar":
        read = read_html if kind == "text/html" else read_text
        yield (
            read_rtf(_content(part), "") if kind == "text/rtf" else read(_content(part), "", part.get_content_charset())
        )


def _forwarded(message: Message, letter: Letter) -> Iterator[Document]:
    people = [letter.document.fields.get("Forwarded"), *(_header(message, name) for name in _PEOPLE)]
    letter.document.fields["Forwarded"] = ", ".join(filter(None, people)) or None
    yield Document("", _header(message, "Subject"))
    yield from _body(message, letter)


def _file_name(part: Message) -> str:
    """The parser would spoil one that is in raw UTF-8."""
    decoded = Message()
    for header in "Content-Disposition", "Content-Type":
        decoded[header] = _header(part, header)
    return decoded.get_filename("")


def _content(part: Any) -> bytes:
    return part.get_payload(decode=True) or b""


def _header(message: Message, name: str) -> str:
    return ", ".join(
        _decoded(value, name in _PEOPLE) for key, value in message.raw_items() if key.lower() == name.lower()
    )


def _decoded(value: str, is_address: bool = False) -> str:
    def words(match: re.Match[str]) -> str:
        with suppress(HeaderParseError, UnicodeError):
            pieces = decode_header(match[0])
            text = "".join(piece if isinstance(piece, str) else decode(piece, charset) for piece, charset in pieces)
            needs_quotes = is_address and "," in text and '"' not in text + match.string[match.start() - 1]
            return f'"{text}"' if needs_quotes else text
        return match[0]

    return " ".join(_ENCODED_WORDS.sub(words, decode(value.encode(errors="surrogateescape"))).split())


def _date(message: Message) -> str | None:
    written = _header(message, "Date") or _header(message, "Sent")
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).isoformat()
    return written or None
