"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

import webencodings
from resiliparse.parse.encoding import detect_encoding

from ...graph.errors import LimitError
from .limits import MB, MOST_FILE_BYTES

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# The detector often names these rare ones for a short text in Windows-1252.
_NEVER_GUESSED = ("iso8859-3", "iso8859-4", "iso8859-10", "iso8859-13")
# Labels that mail uses, and the web reads otherwise or not at all.
_PYTHON_LABELS = re.compile(r"(?:cp|ibm)(?:437|85[0257]|9(?:32|36|49|50))|euc_(?:jp|kr)|utf-7|iso-2022-kr|gb18030")
_SHIFTS = re.compile(rb"\x1b\$|\0")


def decode(data: bytes, declared: str | None = None) -> str:
    """A byte order mark decides, then UTF-8 if the bytes are that, then the declared encoding, then a guess."""
    encoding = _encoding(declared)
    if not (encoding and encoding.name == "utf-7") and _is_utf8(data):
        encoding = webencodings.UTF8
    elif encoding in (None, webencodings.UTF8) or (encoding.name.startswith("utf-16") and b"\0" not in data):
        guess = detect_encoding(data, html5_compatible=False)
        encoding = _encoding(None if guess in _NEVER_GUESSED else guess)
    return str(webencodings.decode(data, encoding or "windows-1252", errors="replace")[0])


def decode_lines(stream: IO[bytes]) -> Iterator[str]:
    """The lines of a file that may be too large to decode at once."""
    assert isinstance(stream, io.BufferedReader)
    if stream.peek().startswith(UTF16_MARKS):
        text = io.TextIOWrapper(stream, "utf-16", "replace")
        pieces = iter(partial(text.readline, MOST_FILE_BYTES), "")
    else:
        pieces = map(decode, iter(lambda: stream.read(MB) + stream.readline(MOST_FILE_BYTES), b""))
    for piece in pieces:
        if len(piece) >= MOST_FILE_BYTES:
            raise LimitError(f"A line is longer than the limit of {MOST_FILE_BYTES // MB} MB.")
        yield from io.StringIO(piece, newline=None)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def whole_characters(text: str) -> str:
    """Joins the halves in which UTF-16 has a character beyond 16 bits."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _encoding(label: str | None) -> webencodings.Encoding | None:
    """With the meaning that browsers give it: Shift_JIS is Windows-932, and GB2312 is GB18030."""
    label = (label or "").strip().lower()
    known = webencodings.lookup(label) or webencodings.lookup(label.replace("iso2022_", "iso-2022-"))
    if known and known.name == "gbk":
        label = "gb18030"
    if _PYTHON_LABELS.fullmatch(label):
        return webencodings.Encoding(label, codecs.lookup(label))
    return known if known and known.name != "replacement" else None


def _is_utf8(data: bytes) -> bool:
    """Other encodings hardly ever pass for it, whereas it often has a wrong label, or a few broken bytes."""
    if data.isascii():
        return not _SHIFTS.search(data, 0, MB)
    text = data.decode(errors="ignore")
    broken = len(data) - len(text.encode())
    return broken * 4 <= len(text) - len(text.encode("ascii", "ignore"))
