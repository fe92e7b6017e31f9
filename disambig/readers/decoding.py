"""Bytes to text."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO

from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5

from ...graph.errors import LimitError
from .limits import MB, MOST_FILE_BYTES

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Rare encodings that the detector often names for a short text in Windows-1252.
_MISTAKEN_FOR_WESTERN = ("iso8859-3", "iso8859-4", "iso8859-10", "iso8859-13")


def decode(data: bytes, declared: str | None = None, *, html: bool = False) -> str:
    label = declared or detect_encoding(data, html5_compatible=False, from_html_meta=html) or ""
    known = map_encoding_to_html5(label, fallback_utf8=False)
    otherwise = known if known and known not in _MISTAKEN_FOR_WESTERN else "cp1252"
    return bytes_to_str(data, errors="replace", fallback_encodings=[otherwise])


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
