"""BibTeX and BibLaTeX."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from ....graph.errors import InputError
from ..participants import Participant
from .publication import Record, publication

_VERBATIM = ("url", "doi", "file", "eprint")
# Under their own names these would pass for facts about an author.
_RENAMED = {"address": "publisher address", "location": "publisher address", "organization": "sponsor"}
_RENAMED |= {"school": "institution", "id": "other id"}
_BARE_SYMBOL = re.compile(r"(?<!\\)[%&#]")


def read_bibtex(lines: Iterable[str]) -> Iterator[Record | InputError]:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry, ParsingFailedBlock

    # A broken entry is reported as a document.
    for library in "bibtexparser", "pylatexenc":
        logging.getLogger(library).setLevel(logging.CRITICAL)
    for block in parse_string("".join(lines)).blocks:
        # A repeated key or field is no reason to lose the entry.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if isinstance(entry, Entry):
            yield _record(entry)
        elif entry is None:
            yield InputError(f"the entry at line {(block.start_line or 0) + 1} is not valid BibTeX")


def _record(entry: Any) -> Record:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    written = {
        field.key.lower(): re.sub(r'(?s)^"(.*)"$|^\{(.*)\}$', _unenclosed, str(field.value)) for field in entry.fields
    }
    names = split_multiple_persons_names(written.pop("author", "") or written.get("editor", ""))
    others = {_RENAMED.get(key, key): value if key in _VERBATIM else _plain(value) for key, value in written.items()}
    return publication([Participant(_plain(name)) for name in names], others, id=entry.key, type=entry.entry_type)


def _unenclosed(value: re.Match[str]) -> str:
    """The braces of `{A} and {B}` are no pair."""
    inside = value[1] or value[2] or ""
    return value[0] if 0 <= inside.find("}") < inside.find("{") else inside


@lru_cache(maxsize=4096)
def _plain(latex: str) -> str:
    if "\\" in latex or "$" in latex:
        from pylatexenc.latex2text import LatexNodes2Text

        latex = LatexNodes2Text().latex_to_text(_BARE_SYMBOL.sub(r"\\\g<0>", latex))
    return unicodedata.normalize("NFC", " ".join(re.sub("[{}]", "", latex).replace("~", " ").split()))
