"""How an article starts: its opening paragraphs, and its first sentence."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .spans import buffers_of

_SUMMARY_LENGTH = 300
_OPENING_LENGTH = 1_000
_SEARCHED_BYTES = 12_000
# A line with a few words that is no list item, heading, hatnote, table row or leftover markup.
PARAGRAPH = r"(?m)^[ \t]*[^\s*#:;=|!{}_<\[\]-][^\n|]{8}"
_PARAGRAPH = re.compile(PARAGRAPH)
# What templates that are not rendered leave behind, and what takes its place.
_TIDYING = (
    (r"[\[\]]|__[A-Z]+__", ""),
    (r"[\t\r\f\v\x1c-\x1f\x{85}\pZ]{2,}|[^\P{Z} ]|[\t\r\f\v\x1c-\x1f\x{85}]", " "),
    (r"\([ ,;]+", "("),
    (r" ?\(\)|[ ,;]+(\))|[ ,;]+([,;.](?:\s|$))", r"\1\2"),
)
_BRACKETS = re.compile(r" \([^()]*\)|（[^（）]*）")
_STOP = re.compile(r"""[。！？।]|[.!?]["”»)]?(?= (\w)|$)""")
_ABBREVIATION = re.compile(
    r"(?:\b[^\W\d]|\b(?:Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Inc|Ltd|Co|Corp|Bros|No|Op|Rev|Gen|Lt|Col|Sgt|Hon|vs|ca)"
    r"|(?<![\d,.])\d\d?)$"
)


def starts_of(prose: pa.StringArray) -> dict[str, pa.StringArray]:
    """The columns `summary` and `opening`. Without a paragraph, the first is empty and the second null."""
    searched = pc.binary_slice(prose.view(pa.binary()), 0, _SEARCHED_BYTES)
    firsts = pc.find_substring_regex(searched, PARAGRAPH).to_numpy()
    written = firsts >= 0
    data, offsets = buffers_of(prose)
    starts = (offsets[:-1] + firsts)[written]
    ends = np.minimum(starts + 2 * _OPENING_LENGTH, offsets[1:][written])
    spans = zip(starts.tolist(), ends.tolist(), strict=True)
    leads = pa.array([_lead(str(data.data[start:end], "utf-8", "ignore")) for start, end in spans], pa.string())
    for pattern, replacement in _TIDYING:
        leads = pc.replace_substring_regex(leads, pattern, replacement)
    texts = leads.to_pylist()
    places = np.cumsum(written) * written
    return {
        "summary": pa.array(["", *(_first_sentence(text.partition("\n")[0]) for text in texts)]).take(places),
        "opening": pa.array([None, *map(_whole_sentences, texts)], pa.string()).take(places),
    }


def _lead(text: str) -> str:
    first, *others = text.partition("\n=")[0].split("\n")
    return "\n".join([first.strip(), *(line.strip() for line in others if _PARAGRAPH.match(line))])


def _whole_sentences(lead: str) -> str:
    text = lead.replace("\n", " ")
    last = max(text.rfind(stop, _SUMMARY_LENGTH, _OPENING_LENGTH) for stop in (". ", "。"))
    return text[: last + 1] if len(text) > _OPENING_LENGTH and last > 0 else _shortened(text, _OPENING_LENGTH)


def _first_sentence(paragraph: str) -> str:
    """Without what stands in brackets, which is mostly dates and pronunciations."""
    text = _BRACKETS.sub("", _BRACKETS.sub("", paragraph)).strip()
    for stop in _STOP.finditer(text, 0, _SUMMARY_LENGTH + 2):
        continues = stop[1] and (
            stop[1].islower() or _ABBREVIATION.search(text, max(stop.start() - 6, 0), stop.start())
        )
        if not continues and stop.end() <= _SUMMARY_LENGTH:
            return text[: stop.end()]
    return _shortened(text, _SUMMARY_LENGTH)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"
