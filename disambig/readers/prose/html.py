"""A web page's visible text."""

import re
from collections import Counter
from html import unescape

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import HTMLTree

from ....graph.errors import InputError
from ...document import Document
from ..decoding import decode
from ..limits import MOST_OPEN_TAGS, MOST_TAGS
from .joints import LOOK_BACK, is_note_mark, starts_a_word
from .margins import FURNITURE, LIKELY_FURNITURE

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
_LEAST_SHARE = 0.1
_DECLARED = re.compile(
    rb"""<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,50}?encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE
)
_HEAD_BYTES = 16384
_INLINE = "a|abbr|b|big|button|cite|em|font|i|img|label|mark|small|span|strong|sup|time|u"
_TAGS_IN_A_WORD = re.compile(
    rf"<(?<=\w<)/?(?:{_INLINE})\b[^<>]*+>(?:</?(?:{_INLINE})\b[^<>]*+>)*+(?=\w)", re.IGNORECASE
)
_ALWAYS_APART = re.compile(r"</a>.*<a\s|</?(?:button|img|label|time)\b", re.IGNORECASE | re.DOTALL)
_ABOVE_CHARACTERS = ["rt", "rp", "rtc"]
_ADDRESSES = (
    ("link[rel~=canonical i]", "href"),
    ("meta[property='og:url']", "content"),
    ("base[href]", "href"),
)


def read_html(data: bytes, id: str, charset: str | None = None) -> Document:
    """The page's title, visible text and stated address. Blocks and table cells are a blank line apart."""
    declared = _DECLARED.search(data, 0, _HEAD_BYTES)
    return parse_html(decode(data, charset or (declared[1].decode() if declared else None)), id)


def parse_html(markup: str, id: str) -> Document:
    try:
        tree = _parse(markup)
        blocks = _blocks(tree) or _blocks_for_plain_browsers(tree)
    except InputError as error:
        return Document(id, "", problem=str(error))
    title = " ".join((tree.title or "").split())
    own = _without_furniture(tree, blocks)
    margins = set(blocks).difference(own)
    return Document(
        id,
        "\n\n".join(own),
        title=title or None,
        url=_address(tree),
        margins="\n\n".join(block for block in dict.fromkeys(blocks) if block in margins),
    )


def _parse(markup: str) -> HTMLTree:
    """HTML's rules for unclosed tags take quadratic time and memory, so long pages need care."""
    tags = markup.count("<")
    if tags > MOST_TAGS:
        raise InputError(f"it has more than the limit of {MOST_TAGS:,} tags")
    markup = _TAGS_IN_A_WORD.sub(_parted, markup)
    if tags > _FEW_TAGS:
        # The parser would copy each unclosed one into every later block. None of them bears on the text.
        markup = _FORMATTING.sub("<wbr", markup)
    if tags > MOST_OPEN_TAGS:
        counts = Counter(_TAG_NAME.findall(markup.lower()))
        opened = (name for name in counts if name[0] != "/" and not _NEED_NO_END.fullmatch(name))
        if sum(max(counts[name] - counts[f"/{name}"], 0) for name in opened) > MOST_OPEN_TAGS:
            raise InputError(f"it leaves more than the limit of {MOST_OPEN_TAGS:,} tags unclosed")
    return HTMLTree.parse(markup)


def _parted(tags: re.Match[str]) -> str:
    """Style sheets and raised type set apart much that has no space in the markup."""
    before = tags.string[max(tags.start() - LOOK_BACK, 0) : tags.start()]
    after, names = tags.string[tags.end()], tags[0].lower()
    if "<sup" in names:
        apart = is_note_mark(before, after)
    elif "</sup" in names:
        apart = not before[-1].islower()
    else:
        apart = starts_a_word(before, after) or bool(_ALWAYS_APART.search(names[:2000]))
    return f" {tags[0]}" if apart else tags[0]


def _without_furniture(tree: HTMLTree, blocks: list[str]) -> list[str]:
    if tree.body is None or tree.body.query_selector(", ".join([*FURNITURE, LIKELY_FURNITURE])) is None:
        return blocks
    own = _blocks(tree, *FURNITURE, LIKELY_FURNITURE)
    # A menu that was never closed swallows the page.
    if sum(map(len, own)) < _LEAST_SHARE * sum(map(len, blocks)):
        own = _blocks(tree, *FURNITURE)
    return own or blocks


def _blocks_for_plain_browsers(tree: HTMLTree) -> list[str]:
    """All that a page of frames or scripts has to say."""
    frameless = tree.document.query_selector("noframes") if tree.document else None
    return _blocks(_parse(frameless.text or "") if frameless else tree, noscript=True)


def _blocks(tree: HTMLTree, *skipped: str, noscript: bool = False) -> list[str]:
    # Only this output tells the line breaks of <pre>, which merely wrap, from those that end a block.
    outline = extract_plain_text(
        tree,
        "minimal_html",
        list_bullets=False,
        alt_texts=False,
        noscript=noscript,
        skip_elements=[*_ABOVE_CHARACTERS, *skipped],
    )
    blocks: list[str] = []
    for at, part in enumerate(_PREFORMATTED.split(outline)):
        part = _TAG.sub("", part)
        blocks += [part] if at % 2 else part.replace("\t", "\n").split("\n")
    return [_unescaped(block) if "&" in block else block for block in map(str.strip, blocks) if block]


def _unescaped(block: str) -> str:
    return unescape(_ESCAPED_AGAIN.sub("&", block))


def _address(tree: HTMLTree) -> str | None:
    for selector, attribute in _ADDRESSES:
        element = tree.head.query_selector(selector) if tree.head else None
        address = (element.getattr(attribute) or "").strip() if element else ""
        if address.lower().startswith(("http://", "https://")):
            return address
    return None
