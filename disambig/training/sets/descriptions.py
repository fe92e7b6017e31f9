"""One-line descriptions of labelled bearers."""

import re
from functools import cache
from importlib.resources import files

from ...document import Document
from ...names.bearers import Bearer
from ...readers.fields import evidence_of

_SENTENCE = re.compile(r"[^.!?\n]*(?:(?<=\b[A-Z])\.[^.!?\n]*)*")
_WORDS = range(8, 31)
_AFFILIATION_WORDS = 12


@cache
def written_descriptions() -> dict[str, str]:
    """By the name of a person in the news."""
    lines = files(__package__).joinpath("data/descriptions.txt").read_text("utf-8").splitlines()
    return {name: said for name, _, said in (line.partition(": ") for line in lines) if not name.startswith("#")}


def drawn_description(document: Document, bearer: Bearer) -> str | None:
    """A record's title and affiliation, or a text's first whole sentence that names the bearer."""
    if (said := evidence_of(document)) and document.title:
        employer = " ".join((said.affiliation or "").split()[:_AFFILIATION_WORDS])
        return f"Works on {document.title.lower().rstrip('.')}" + (f" at {employer}" if employer else "")
    starts = [start for start, _ in bearer.spans]
    naming = (
        one[0] for one in _SENTENCE.finditer(document.content) if any(one.start() <= at < one.end() for at in starts)
    )
    return next((sentence.strip() for sentence in naming if len(sentence.split()) in _WORDS), None)
