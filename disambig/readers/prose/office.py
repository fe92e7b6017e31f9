"""Word, PowerPoint and OpenDocument files. Tags go by their local names, which Strict OOXML shares."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from ....graph.errors import InputError
from ...document import Document
from ..files.unpacking import natural_order
from ..limits import MB, MOST_FILE_BYTES
from .joints import is_note_mark

_PARTS = [
    re.compile(pattern)
    for pattern in (
        r"word/document\d*\.xml|ppt/slides/slide\d+\.xml|content\.xml",
        r"word/(?:footnotes|endnotes|header\d*|footer\d*)\.xml|ppt/(?:notesSlides/notesSlide|diagrams/data)\d+\.xml",
    )
]
_PROPERTIES = ("docProps/core.xml", "meta.xml")
# A second copy for old programs, tracked removals, what stands above characters, and slide numbers.
_UNSEEN = {"Fallback", "del", "moveFrom", "tracked-changes", "rt", "ruby-text", "pPr", "fld", "note-citation"}
_UNSEEN |= {"annotation", "binary-data", "automatic-styles"}
_BLOCKS = {"p", "h"}
_MARKS = {"br": "\n", "cr": "\n", "line-break": "\n", "tab": " ", "s": " ", "noBreakHyphen": "-"}


def read_office(stream: IO[bytes], id: str) -> Document:
    """With tables, text boxes, notes, headers and tracked insertions."""
    with ZipFile(stream) as archive:
        names = sorted(archive.namelist(), key=natural_order)
        parts = [name for pattern in _PARTS for name in names if pattern.fullmatch(name)]
        properties = [name for name in _PROPERTIES if name in names]
        if sum(archive.getinfo(name).file_size for name in parts + properties) > MOST_FILE_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MOST_FILE_BYTES // MB} MB")
        pieces: list[str] = []
        for part in parts:
            for piece in _pieces(fromstring(archive.read(part)), all_text=part == "content.xml"):
                is_mark = isinstance(piece, _Raised) and pieces and is_note_mark(pieces[-1], piece)
                pieces.append(f" {piece} " if is_mark else piece)
        titles = [fromstring(archive.read(name)).findtext(".//{*}title", "").strip() for name in properties]
    blocks = filter(None, map(str.strip, "".join(pieces).split("\n\n")))
    return Document(id, "\n\n".join(blocks), title=next(filter(None, titles), None))


class _Raised(str):
    """Text in superscript."""


def _pieces(element: Element, all_text: bool, raised: bool = False) -> Iterator[str]:
    """OpenDocument has text anywhere inside a paragraph, OOXML only in <t>."""
    tag = element.tag.rpartition("}")[2]
    if tag in _UNSEEN:
        return
    if tag == "r":
        raised = _is_raised(element)
    if tag in _BLOCKS:
        yield "\n\n"
    elif tag in _MARKS:
        yield _MARKS[tag]
    if element.text and (all_text or tag == "t"):
        yield _Raised(element.text) if raised else element.text
    for child in element:
        yield from _pieces(child, all_text, raised)
        if all_text and child.tail:
            yield child.tail
    if tag in _BLOCKS:
        yield "\n\n"


def _is_raised(run: Element) -> bool:
    style = run.find("{*}rPr")
    if style is None:
        return False
    alignment = style.find("{*}vertAlign")
    return style.get("baseline", "0")[:1] not in "0-" or (
        alignment is not None and "superscript" in alignment.attrib.values()
    )
