"""A PDF's text layer, as the eye reads it."""

import re
import threading
from contextlib import closing
from typing import Any

from ....graph.errors import InputError
from ....graph.support.progress import log
from ...document import Document
from ..decoding import unix_lines
from ..limits import MOST_CHARACTERS
from .glyphs import page_text
from .joints import starts_a_word

# PDFium must not be entered by two threads, even for different files.
_PDFIUM = threading.Lock()
# It marks a hyphen at the end of a line, and joins the lines.
_BROKEN_WORD = re.compile(r"(?<!\w)(\w*+)[\x02\ufffe](?=(\w*))")
_HYPHENATED = re.compile(r"(?<!\w)(?=(\w++-\w+))")
_MOST_STAMP_WORDS = 40
_MOST_WATERMARK_WORDS = 2
_MARGIN = 0.12
_SCANNED_SHARE = 0.6


def read_pdf(data: bytes, id: str) -> Document:
    import pypdfium2

    pages: list[str] = []
    size = scans = 0
    with _PDFIUM, closing(pypdfium2.PdfDocument(data[max(data.find(b"%PDF-"), 0) :])) as pdf:
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as words:
                text = page_text(words, is_first=not pages)
                is_scan = len(text.split()) <= _MOST_STAMP_WORDS and _is_scan(page, words)
            scans += is_scan
            pages.append("" if is_scan else text)
            if (size := size + len(text)) > MOST_CHARACTERS:
                break
        title = pdf.get_metadata_value("Title").strip()
    text = _rejoined(unix_lines("\n\n".join(filter(None, pages))))
    if not text.strip():
        raise InputError("the PDF is a scan or a picture, with no text of its own. Run OCR on it first")
    if scans:
        log.warning("%d of the %d pages of %r are pictures. Run OCR to have them read.", scans, len(pages), id)
    return Document(id, text, title=title or None)


def _is_scan(page: Any, words: Any) -> bool:
    """Pictures fill the page, and its only text is a stamp at the edge or a watermark."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    left, bottom, right, top = page.get_bbox()
    width, height = right - left, top - bottom
    pictures = [picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    if sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in pictures) < _SCANNED_SHARE * width * height:
        return False
    across, up = _MARGIN * width, _MARGIN * height
    inner = words.get_text_bounded(left + across, bottom + up, right - across, top - up)
    return len(inner.split()) <= _MOST_WATERMARK_WORDS and not inner.strip().istitle()


def _rejoined(text: str) -> str:
    """The hyphen stays in Lloyd-Jones, and in any word that has one elsewhere."""
    if "\x02" not in text and "\ufffe" not in text:
        return text
    hyphenated = set(_HYPHENATED.findall(text.casefold()))

    def mended(word: re.Match[str]) -> str:
        stays = starts_a_word(word[1], word[2]) or f"{word[1]}-{word[2]}".casefold() in hyphenated
        return f"{word[1]}-" if stays else word[1]

    return _BROKEN_WORD.sub(mended, text)
