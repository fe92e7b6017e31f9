"""Tells a file's format from its first bytes and its name's ending."""

import re
from pathlib import PurePosixPath

from ..decoding import UTF16_MARKS, decode, unix_lines

_ENDINGS = {
    "html": "html htm xhtml shtml",
    "markdown": "md markdown",
    "text": "txt text",
    "mail": "eml emlx mht mhtml",
    "mbox": "mbox",
    "delimited": "csv tsv tab psv",
    "json": "json jsonl ndjson jsonlines",
    "bibtex": "bib bibtex",
    "ris": "ris",
    "medline": "nbib",
    "marc": "mrc",
    "damaged": "pdf docx pptx xlsx xlsm xlsb odt odp ods parquet zip",
    "asset": "css js mjs map png jpg jpeg gif svg webp avif heic tif tiff ico bmp woff woff2 ttf otf eot "
    "mp3 mp4 m4a mov wav webm swf",
}
_KINDS = {f".{ending}": kind for kind, endings in _ENDINGS.items() for ending in endings.split()}
_SIGNATURES = re.compile(
    rb"(?P<pdf>(\xef\xbb\xbf)?\s*%PDF-)|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<parquet>PAR1[\x00-\x1f])"
    rb"|(?P<warc>WARC/\d\.\d+\r?\n)|(?P<tar>.{257}ustar[\x00 ])|(?P<outlook>\xd0\xcf\x11\xe0)"
    rb"|(?P<rtf>(\xef\xbb\xbf)?\s*\{\\rtf)|(?P<marc>\d{5}[a-z]{2}.{3}22\d{5}.{3}45)",
    re.DOTALL,
)
_PREAMBLE = r"\s*(?:(?:%.*|Scopus|[\w -]{1,20}: .{0,100})\n\s*)*+"
# These are saved as .txt too.
_EXPORTS = re.compile(
    rf"(?P<ris>{_PREAMBLE}TY {{1,2}}- \w+ *\n)|(?P<medline>\s*PMID- ?\d)"
    r"|(?P<web_of_science>\s*(?:FN .*\nVR .*\n|PT [A-Z]\n[A-Z]{2} ))|(?P<delimited>PT\tAU\t)"
    rf"|(?P<bibtex>{_PREAMBLE}@(?:\w+ ?\{{[^,\n]*,\s*[\w-]+\s*=|(?i:string|preamble|comment) ?\{{))"
    r"|(?P<mbox>From \S+ .*\d\n[\w-]+:)"
)
_OPENINGS = re.compile(
    r"(?P<pubmed>\s*(?:<[!?][^<>]*>\s*)*<PubmedArticle)"
    r"|(?P<marcxml>\s*<(?!(?i:!doctype html|html))(?s:.*?)<(?:\w+:)?(?:leader>|(?:control|data)field\s))"
    r"|(?P<html>\s*<[!?a-zA-Z])|(?P<json>\s*(\{\s*\"|\[\s*[{\"\]]))"
)
_HEADERS = re.compile(r"(?:\d+ *\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+){2,}+")
_OF_MAIL = re.compile(r"(?im)^(?:Received|Return-Path|Delivered-To|Message-ID|MIME-Version):")
# Without those it may be a memo, whose other headings are part of what it says.
_PLAIN_HEADERS = re.compile(
    r"(?im)(?=(?s:.*)^From:.*@)"
    r"(?:(?:From|To|Cc|Bcc|Reply-To|Date|Sent|Subject|Status):.*\n(?:[ \t].*\n)*)+"
)
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19]")
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_HEAD = 8000


def kind_of(ending: str, head: bytes) -> str:
    """`unknown` is text that may turn out to be a table. `outlook` may turn out to be another old Office file."""
    if signature := _SIGNATURES.match(head):
        return "xls" if signature.lastgroup == "outlook" and ending == ".xls" else str(signature.lastgroup)
    kind = _KINDS.get(ending, "unknown").replace("asset", "unknown")
    if kind in ("damaged", "marc"):
        return "pdf" if b"%PDF-" in head[:1024] else kind
    if not head.startswith(UTF16_MARKS) and len(_CONTROLS.findall(head[:2000])) > 2 + len(head[:2000]) // 50:
        return "binary"
    if kind not in ("unknown", "text", "ris", "medline"):
        return kind
    text = unix_lines(decode(head[:_HEAD])).replace("\xa0", " ")
    if opening := _EXPORTS.match(text) or (kind == "unknown" and _OPENINGS.match(text)):
        return str(opening.lastgroup)
    headers = _HEADERS.match(text)
    return "mail" if headers and (_OF_MAIL.search(headers[0]) or _PLAIN_HEADERS.fullmatch(headers[0])) else kind


def is_one_document(ending: str) -> bool:
    """As far as the ending tells."""
    return _KINDS.get(ending) == "html" or ending in (".pdf", ".docx", ".pptx", ".odt", ".rtf", ".md", ".eml", ".msg")


def is_asset(ending: str) -> bool:
    """A picture, script or style, as saved beside a web page."""
    return _KINDS.get(ending) == "asset"


def is_clutter(path: str) -> bool:
    """A file or folder that systems and editors leave around, or one inside such a folder."""
    return any((name.startswith((".", "~$")) and name != "..") or name in _CLUTTER for name in path.split("/"))


def looks_like_file_name(text: str) -> bool:
    return PurePosixPath(text.lower()).suffix in _KINDS
