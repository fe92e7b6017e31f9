"""Tells a file's format from its first bytes and its name's ending."""

import re
from pathlib import PurePosixPath

from .decoding import UTF16_MARKS, decode

_ENDINGS = {
    "html": "html htm xhtml shtml",
    "markdown": "md markdown",
    "text": "txt text",
    "mail": "eml mht mhtml",
    "mbox": "mbox",
    "delimited": "csv tsv tab psv",
    "json": "json jsonl ndjson jsonlines",
    "damaged": "pdf docx xlsx xlsm ods parquet zip",
    "asset": "css js mjs map png jpg jpeg gif svg webp avif ico bmp woff woff2 ttf otf eot mp3 mp4 webm swf",
}
_KINDS = {f".{ending}": kind for kind, endings in _ENDINGS.items() for ending in endings.split()}
_SIGNATURES = re.compile(
    rb"(?P<pdf>\s*%PDF-)|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<parquet>PAR1[\x00-\x1f])|(?P<warc>WARC/\d\.\d+\r?\n)"
    rb"|(?P<tar>.{257}ustar[\x00 ])|(?P<old_office>\xd0\xcf\x11\xe0)|(?P<rtf>\{\\rtf)",
    re.DOTALL,
)
_OPENINGS = re.compile(
    r"(?P<html>\s*<[!?a-zA-Z])|(?P<json>\s*(\{\s*\"|\[\s*[{\"\]]))|(?P<mbox>From \S+ .*\d\r?\n[\w-]+:)"
    r"|(?P<mail>(Received|Return-Path|Delivered-To|Message-I[dD]|MIME-Version|From): .*\n([\w-]+:|\s))"
)
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19]")
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


def kind_of(ending: str, head: bytes) -> str:
    """`unknown` is text that may turn out to be a table."""
    if signature := _SIGNATURES.match(head):
        return str(signature.lastgroup)
    kind = _KINDS.get(ending)
    if kind == "damaged":
        return kind
    if not head.startswith(UTF16_MARKS) and len(_CONTROLS.findall(head[:2000])) > 2 + len(head[:2000]) // 50:
        return "binary"
    if kind and kind != "asset":
        return kind
    opening = _OPENINGS.match(decode(head[:2000]))
    return str(opening.lastgroup) if opening else "unknown"


def is_asset(ending: str) -> bool:
    """A picture, script or style, as saved beside a web page."""
    return _KINDS.get(ending) == "asset"


def is_clutter(name: str) -> bool:
    """A file or folder that systems and editors leave around."""
    return (name.startswith((".", "~$")) and name != "..") or name in _CLUTTER


def looks_like_file_name(text: str) -> bool:
    return PurePosixPath(text.lower()).suffix in _KINDS
