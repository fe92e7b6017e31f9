"""A web page's visible text."""

import re
from collections import Counter
from html import unescape

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from ...graph.errors import InputError
from ..document import Document
from .decoding import decode
from .limits import MOST_OPEN_TAGS, MOST_TAGS

_TAG = re.compile(r"<[^<>]*>")
# resiliparse escapes some runs of text more than once.
_ESCAPED_AGAIN = re.compile(r"&(?:amp;)+(?=(?:amp|lt|gt|quot|nbsp);)")
_PREFORMATTED = re.compile(r"</?pre>")
_FORMATTING = re.compile(
    r"<(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.IGNORECASE | re.ASCII
)
_TAG_NAME = re.compile(r"<(/?[a-z][a-z0-9-]*)")
_NEED_NO_END = re.compile("area|base|br|col|d[dt]|embed|hr|img|input|li|link|meta|option|p|param|source|t[dhr]|wbr")
_FEW_TAGS = 2000
_ADDRESSES = (
    ("link[rel~=canonical i]", "href"),
    ("meta[property='og:url']", "content"),
    ("base[href]", "href"),
)


def read_html(data: bytes, id: str) -> Document:
    """The page's title, visible text and stated address. Blocks and table cells are a blank line apart."""
    return parse_html(decode(data, html=True), id)


def parse_html(markup: str, id: str) -> Document:
    try:
        tree = _parse(markup)
        text = _text(tree) or _text_for_plain_browsers(tree)
    except InputError as error:
        return Document(id, "", problem=str(error))
    title = " ".join((tree.title or "").split())
    return Document(id, text, title=title or None, url=_address(tree))


def _parse(markup: str) -> HTMLTree:
    """HTML's rules for unclosed tags take quadratic time and memory, so long pages need care."""
    tags = markup.count("<")
    if tags > MOST_TAGS:
        raise InputError(f"it has more than the limit of {MOST_TAGS:,} tags")
    if tags > _FEW_TAGS:
        # The parser would copy each unclosed one into every later block. None of them bears on the text.
        markup = _FORMATTING.sub("<wbr", markup)
    if tags > MOST_OPEN_TAGS:
        counts = Counter(_TAG_NAME.findall(markup.lower()))
        opened = (name for name in counts if name[0] != "/" and not _NEED_NO_END.fullmatch(name))
        if sum(max(counts[name] - counts[f"/{name}"], 0) for name in opened) > MOST_OPEN_TAGS:
            raise InputError(f"it leaves more than the limit of {MOST_OPEN_TAGS:,} tags unclosed")
    return HTMLTree.parse(markup)


def _text_for_plain_browsers(tree: HTMLTree) -> str:
    """All that a page of frames or scripts has to say."""
    frameless = tree.document.query_selector("noframes") if tree.document else None
    return _text(_parse(frameless.text or "") if frameless else tree, noscript=True)


def _text(tree: HTMLTree, noscript: bool = False) -> str:
    # Only this output tells the line breaks of <pre>, which merely wrap, from those that end a block.
    outline = extract_plain_text(tree, "minimal_html", list_bullets=False, alt_texts=False, noscript=noscript)
    blocks: list[str] = []
    for at, part in enumerate(_PREFORMATTED.split(outline)):
        part = _TAG.sub("", part)
        blocks += [part] if at % 2 else part.replace("\t", "\n").split("\n")
    return unescape(_ESCAPED_AGAIN.sub("&", "\n\n".join(filter(None, map(str.strip, blocks)))))


def _address(tree: HTMLTree) -> str | None:
    for selector, attribute in _ADDRESSES:
        element = tree.head.query_selector(selector) if tree.head else None
        address = (element.getattr(attribute) or "").strip() if element else ""
        if address.lower().startswith(("http://", "https://")):
            return address
    return None
