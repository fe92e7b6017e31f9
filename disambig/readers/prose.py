"""Files that hold one document each: text, Markdown, PDF, Word and e-mail."""

import threading
from contextlib import closing
from dataclasses import replace
from typing import IO, Any

from ...graph.errors import InputError
from ..document import Document
from .decoding import decode
from .html import parse_html, read_html
from .limits import MOST_CHARACTERS

# PDFium must not be entered by two threads, even for different files.
_PDFIUM = threading.Lock()
_MOST_MARKDOWN = 1_000_000
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_DUPLICATE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_WORD_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_WORD_EXTRAS = ("/word/footnotes", "/word/endnotes", "/word/header", "/word/footer")


def read_text(data: bytes, id: str) -> Document:
    return Document(id, _unix_lines(decode(data)))


def read_markdown(data: bytes, id: str) -> Document:
    from markdown_it import MarkdownIt

    plain = read_text(data, id)
    # The parser's tokens take hundreds of times the size of the text.
    if len(plain.text) > _MOST_MARKDOWN:
        return plain
    return parse_html(MarkdownIt().enable("table").render(plain.text), id)


def read_pdf(data: bytes, id: str) -> Document:
    import pypdfium2

    pages: list[str] = []
    size = 0
    with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as words:
                pages.append(words.get_text_bounded())
            if (size := size + len(pages[-1])) > MOST_CHARACTERS:
                break
        title = pdf.get_metadata_value("Title").strip()
    # PDFium marks a hyphen at the end of a line, and joins the lines.
    text = _unix_lines("\n\n".join(pages)).replace("\x02", "").replace("\ufffe", "")
    if not text.strip():
        raise InputError("the PDF has no text. If it is a scan, run OCR on it first")
    return Document(id, text, title=title or None)


def read_word(stream: IO[bytes], id: str) -> Document:
    """With tables, text boxes, notes, headers and tracked insertions, which `paragraphs` would leave out."""
    import docx
    from docx.oxml.parser import parse_xml

    word = docx.Document(stream)
    extras = [part for part in word.part.package.iter_parts() if part.partname.startswith(_WORD_EXTRAS)]
    pieces: list[str] = []
    for root in [word.element, *(parse_xml(part.blob) for part in extras)]:
        for duplicate in list(root.iter(_WORD_DUPLICATE)):
            duplicate.clear()
        for element in root.iter(*(_WORD + tag for tag in ("t", *_WORD_MARKS))):
            pieces.append(_WORD_MARKS.get(element.tag.removeprefix(_WORD)) or element.text or "")
    return Document(id, "".join(pieces).strip(), title=word.core_properties.title or None)


def read_mail(data: bytes, id: str) -> Document:
    """The correspondents and the body, without attachments. A page saved as MHTML is such a message."""
    import email.policy

    message: Any = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    body = Document(id, "")
    if (part := message.get_body(("plain", "html"))) is not None:
        body = read_typed(part.get_payload(decode=True), id, part.get_content_type(), part.get_content_charset())
    people = [str(message[header]) for header in ("From", "To", "Cc") if header in message]
    title = str(message.get("Subject", "")).strip() or body.title
    return replace(body, text="\n\n".join([*people, body.text]), title=title)


def read_typed(data: bytes, id: str, media_type: str, charset: str | None) -> Document:
    """Content whose sender stated its type."""
    if media_type == "application/pdf":
        return read_pdf(data, id)
    text = decode(data, charset, html="html" in media_type)
    return parse_html(text, id) if "html" in media_type else Document(id, _unix_lines(text))


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


READERS = {
    "html": read_html,
    "text": read_text,
    "unknown": read_text,
    "markdown": read_markdown,
    "pdf": read_pdf,
    "mail": read_mail,
}
