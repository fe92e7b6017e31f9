"""Outlook's .msg files ([MS-OXMSG]), as the MIME messages that they stand for."""

import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.message import MIMEMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.utils import format_datetime
from io import BytesIO
from typing import Any

from ....graph.errors import InputError
from ..decoding import decode

_SUBJECT, _BODY, _HTML, _MESSAGE_ID = 0x0037, 0x1000, 0x1013, 0x1035
_SENDER = (0x0C1A, 0x5D01, 0x0C1F)
_RECIPIENT = (0x3001, 0x39FE, 0x3003)
"""The name, the SMTP address, and the address of whatever type."""
_RECIPIENT_TYPE, _SENT, _CODE_PAGE, _INTERNET_CODE_PAGE = 0x0C15, 0x0039, 0x3FFD, 0x3FDE
_LONG_FILE_NAME, _FILE_NAME, _ATTACHED = 0x3707, 0x3704, 0x3701
_RECIPIENT_HEADERS = {2: "Cc", 3: "Bcc"}
_PROPERTIES = "__properties_version1.0"


def parse_outlook(data: bytes) -> Message:
    from olefile import OleFileIO

    with OleFileIO(BytesIO(data)) as file:
        if not file.exists(_PROPERTIES):
            raise InputError("it has a password, or is in an old Office format. Save it as .docx, .pptx or .xlsx")
        return _message(_Storage(file, file.root, "", header_size=32))


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, file: Any, entry: Any, path: str, header_size: int, charset: str | None = None) -> None:
        self._file, self._path = file, path
        self._entries = {kid.name: kid for kid in entry.kids}
        table = self._stream(_PROPERTIES)[header_size:]
        self.numbers = dict(struct.iter_unpack("<2xH4xQ", table[: len(table) // 16 * 16]))
        code_page = (self.numbers.get(_CODE_PAGE) or self.numbers.get(_INTERNET_CODE_PAGE, 0)) & 0xFFFF
        self._charset = f"cp{code_page}" if code_page else charset

    def binary(self, id: int) -> bytes:
        return self._stream(f"__substg1.0_{id:04X}0102")

    def text(self, id: int) -> str:
        wide = self._stream(f"__substg1.0_{id:04X}001F").decode("utf-16-le", "replace").rstrip("\0")
        return wide or decode(self._stream(f"__substg1.0_{id:04X}001E").rstrip(b"\0"), self._charset)

    def inside(self, prefix: str, header_size: int = 8) -> Iterator[_Storage]:
        for name, entry in sorted(self._entries.items()):
            if name.startswith(prefix):
                yield _Storage(self._file, entry, f"{self._path}{name}/", header_size, self._charset)

    def _stream(self, name: str) -> bytes:
        return bytes(self._file.openstream(self._path + name).read()) if name in self._entries else b""


def _message(storage: _Storage) -> Message:
    message = MIMEMultipart()
    headers = [("Subject", storage.text(_SUBJECT)), ("From", _address(storage, *_SENDER))]
    headers += [("Message-ID", storage.text(_MESSAGE_ID))]
    for recipient in storage.inside("__recip_version1.0_"):
        header = _RECIPIENT_HEADERS.get(recipient.numbers.get(_RECIPIENT_TYPE, 0) & 3, "To")
        headers.append((header, _address(recipient, *_RECIPIENT)))
    if 0 < (ticks := storage.numbers.get(_SENT, 0)) < 2**61:
        headers.append(("Date", format_datetime(datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=ticks // 10**7))))
    for header, value in headers:
        if value:
            message[header] = " ".join(value.split())
    if (body := storage.text(_BODY)).strip():
        message.attach(MIMEText(body, "plain", "utf-8"))
    elif page := storage.text(_HTML) or decode(storage.binary(_HTML)):
        message.attach(MIMEText(page, "html", "utf-8"))
    for attachment in storage.inside("__attach_version1.0_"):
        embedded = next(attachment.inside(f"__substg1.0_{_ATTACHED:04X}000D", header_size=24), None)
        if embedded:
            message.attach(MIMEMessage(_message(embedded)))
        else:
            part = MIMEApplication(attachment.binary(_ATTACHED))
            name = attachment.text(_LONG_FILE_NAME) or attachment.text(_FILE_NAME)
            part.add_header("Content-Disposition", "attachment", filename=" ".join(name.split()))
            message.attach(part)
    return message


def _address(storage: _Storage, name: int, *addresses: int) -> str:
    """Inside an Exchange organisation, an address may be a directory path."""
    address = next((found for id in addresses if "@" in (found := storage.text(id))), "")
    shown = storage.text(name).replace('"', "")
    return " ".join(filter(None, [shown and f'"{shown}"', address and f"<{address}>"]))
