"""Text, Markdown and RTF."""

from ...document import Document
from ..decoding import decode, unix_lines, whole_characters
from .html import parse_html

_MOST_MARKDOWN = 1_000_000


def read_text(data: bytes, id: str, charset: str | None = None) -> Document:
    return Document(id, unix_lines(decode(data, charset)))


def read_markdown(data: bytes, id: str) -> Document:
    from markdown_it import MarkdownIt

    plain = read_text(data, id)
    # The parser's tokens take hundreds of times the size of the text.
    if len(plain.text) > _MOST_MARKDOWN:
        return plain
    return parse_html(MarkdownIt().enable("table").render(plain.text), id)


def read_rtf(data: bytes, id: str) -> Document:
    from striprtf.striprtf import rtf_to_text

    text = whole_characters(rtf_to_text(decode(data), errors="replace"))
    # It ends a table's cell with a bar.
    blocks = text.replace("|", "\n") if b"\\cell" in data else text
    return Document(id, "\n\n".join(filter(None, map(str.strip, blocks.split("\n")))))
