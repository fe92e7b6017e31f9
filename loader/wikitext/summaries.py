"""An article's first sentence."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_MAX_LENGTH = 300
_OPENING_BYTES = 12_000
# A line with a few words that is no list item, heading, hatnote, table row or leftover markup.
_PARAGRAPH = r"(?m)^[ \t]*(?P<line>[^\s*#:;=|!{}_<\[\]-][^\n|]{8,}[^\n]*)"
_BRACKETS = re.compile(r" \([^()]*\)|（[^（）]*）")
_STRAY = re.compile(r"[\[\]]|__[A-Z]+__| (?=[,.;] )")
_STOP = re.compile(r"""[。！？।]|[.!?]["”»)]?(?= (\w)|$)""")
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d]|\b(?:Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Inc|Ltd|Co|Corp|Bros|No|Op|Rev|Gen|Lt|Col|Sgt|Hon|vs|ca)"
    r"|(?<![\d,.])\d\d?)$"
)


def summaries_of(prose: pa.StringArray) -> pa.StringArray:
    """Empty for an article without a paragraph."""
    openings = pc.binary_slice(prose.view(pa.binary()), 0, _OPENING_BYTES)
    lines = pc.binary_slice(pc.extract_regex(openings, _PARAGRAPH).field(0), 0, 6 * _MAX_LENGTH)
    written = pc.greater(pc.binary_length(lines), 0).fill_null(False)
    sentences = [first_sentence(line.decode(errors="ignore")) for line in lines.filter(written).to_pylist()]
    places = np.cumsum(written.to_numpy(zero_copy_only=False)) * np.asarray(written)
    return pa.array(["", *sentences], pa.string()).take(places)


def first_sentence(paragraph: str) -> str:
    """Without what stands in brackets, which is mostly what templates left of dates and pronunciations."""
    text = " ".join(paragraph.split())
    text = _STRAY.sub("", _BRACKETS.sub("", _BRACKETS.sub("", text)))
    for stop in _STOP.finditer(text, 0, _MAX_LENGTH + 2):
        continues = stop[1] and (
            stop[1].islower() or _ABBREVIATION.search(text, max(stop.start() - 6, 0), stop.start())
        )
        if not continues and stop.end() <= _MAX_LENGTH:
            return text[: stop.end()]
    return text if len(text) <= _MAX_LENGTH else text[: _MAX_LENGTH - 1].rsplit(" ", 1)[0] + "…"
