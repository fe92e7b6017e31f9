"""A web page's visible text."""

import re
from html import unescape

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from ..document import Document
from .decoding import decode

_TAG = re.compile(r"<[^<>]*>")
_PREFORMATTED = re.compile(r"</?pre>")
_ADDRESSES = (
    ("link[rel~=canonical i]", "href"),
    ("meta[property='og:url']", "content"),
    ("base[href]", "href"),
)


def read_html(data: bytes, id: str) -> Document:
    """The page's title, visible text and stated address. Blocks and table cells are a blank line apart."""
    return parse_html(decode(data, html=True), id)


def parse_html(markup: str, id: str) -> Document:
    tree = HTMLTree.parse(markup)
    title = " ".join((tree.title or "").split())
    return Document(id, _text(tree), title=title or None, url=_address(tree))


def _text(tree: HTMLTree) -> str:
    # Only this output tells the line breaks of <pre>, which merely wrap, from those that end a block.
    outline = extract_plain_text(tree, "minimal_html", list_bullets=False, alt_texts=False)
    blocks: list[str] = []
    for at, part in enumerate(_PREFORMATTED.split(outline)):
        part = _TAG.sub("", part)
        blocks += [part] if at % 2 else part.replace("\t", "\n").split("\n")
    return unescape("\n\n".join(filter(None, map(str.strip, blocks))))


def _address(tree: HTMLTree) -> str | None:
    for selector, attribute in _ADDRESSES:
        element = tree.head.query_selector(selector) if tree.head else None
        address = (element.getattr(attribute) or "").strip() if element else ""
        if address.lower().startswith(("http://", "https://")):
            return address
    return None
