"""Puts a PDF page's characters in reading order, where only their places on the page tell it."""

import re
import unicodedata
from ctypes import c_double
from itertools import groupby
from typing import Any

from ..decoding import whole_characters
from .joints import is_note_mark

_SPACING = "`´¨ˆ^˜~¯˘˙˚˝ˇ¸˛"
_COMBINING = "\u0300\u0301\u0308\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip(_SPACING, _COMBINING, strict=True))
_ACCENT = re.compile(f"[{_SPACING}]")
_DOTLESS = str.maketrans("\u0131\u0237", "ij")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_DIGIT_MARK = r"(?<=[^\W\d_]{2})\d"
_MAYBE_A_MARK = re.compile(_DIGIT_MARK)
# Letters mark the affiliations of a paper's authors.
_MAYBE_AN_AUTHORS_MARK = re.compile(rf"{_DIGIT_MARK}|(?<=[^\W\d_]{{2}})[a-h]\b")
_LONGEST_LINE = 120
_RAISED = 0.15
"""Of the height of a line."""


def page_text(words: Any, is_first: bool) -> str:
    """`words` is PDFium's text page."""
    from pypdfium2.raw import FPDFText_GetUnicode

    text: str = words.get_text_range()
    marks = _MAYBE_AN_AUTHORS_MARK if is_first else _MAYBE_A_MARK
    if not any(pattern.search(text) for pattern in (marks, _ACCENT, _RIGHT_TO_LEFT)):
        return text
    if len(text) != words.count_chars():
        text = "".join(chr(FPDFText_GetUnicode(words, at) or 0x20) for at in range(words.count_chars()))
    glyphs = list(text)
    for mark in marks.finditer(text):
        if _is_raised(words, mark.start()) and is_note_mark(text[mark.start() - 2 : mark.start()], mark[0]):
            glyphs[mark.start()] = f" {mark[0]}"
    for accent in _ACCENT.finditer(text):
        _put_on_its_letter(words, glyphs, accent.start())
    lines = [
        _in_reading_order(words, glyphs, line)
        if _RIGHT_TO_LEFT.search(line[0])
        else "".join(glyphs[slice(*line.span())])
        for line in re.finditer(r"[^\r\n]+", text)
    ]
    return whole_characters("\n".join(lines))


def _is_raised(words: Any, at: int) -> bool:
    _, bottom, _, top = words.get_charbox(at - 1, loose=True)
    (x0, y0), (x1, y1) = _origin(words, at - 1), _origin(words, at)
    return bool(_RAISED * (top - bottom) < y1 - y0 < top - bottom and x1 - x0 > _RAISED * (top - bottom))


def _origin(words: Any, at: int) -> tuple[float, float]:
    from pypdfium2.raw import FPDFText_GetCharOrigin

    x, y = c_double(), c_double()
    FPDFText_GetCharOrigin(words, at, x, y)
    return x.value, y.value


def _middle(words: Any, at: int) -> float:
    left, _, right, _ = words.get_charbox(at)
    return float(left + right) / 2


def _put_on_its_letter(words: Any, glyphs: list[str], accent: int) -> None:
    """An accent may be printed before its letter, after it, or after the whole line. An apostrophe stands over none."""
    from pypdfium2.raw import FPDFText_IsGenerated

    middle, (_, height) = _middle(words, accent), _origin(words, accent)
    reach = 2 if glyphs[accent].isascii() else _LONGEST_LINE
    for at in sorted(range(max(accent - reach, 0), min(accent + 3, len(glyphs))), key=lambda at: abs(at - accent)):
        if glyphs[at].isalpha() and glyphs[at] not in _ACCENTS:
            left, bottom, right, top = words.get_charbox(at, loose=True)
            if left < middle < right and bottom < height < top:
                glyphs[at] = unicodedata.normalize("NFC", glyphs[at].translate(_DOTLESS) + _ACCENTS[glyphs[accent]])
                glyphs[accent] = ""
                # PDFium takes the jump to the accent for a space.
                if (
                    abs(at - accent) > 1
                    and FPDFText_IsGenerated(words, gap := accent + (1 if at > accent else -1)) == 1
                ):
                    glyphs[gap] = ""
                return


def _in_reading_order(words: Any, glyphs: list[str], line: re.Match[str]) -> str:
    """PDFium turns some words of Arabic and Hebrew round and not others."""
    spans = [range(line.start() + word.start(), line.start() + word.end()) for word in re.finditer(r"\S+", line[0])]
    spans.sort(key=lambda span: -_middle(words, span[0]))
    written = [_word(words, glyphs, span) for span in spans]
    runs = [
        list(run)[:: -1 if latin else 1]
        for latin, run in groupby(written, lambda word: not _RIGHT_TO_LEFT.search(word) and any(map(str.isalpha, word)))
    ]
    mostly_latin = 2 * len(_RIGHT_TO_LEFT.findall(line[0])) < sum(map(str.isalpha, line[0]))
    return unicodedata.normalize("NFKC", " ".join(word for run in runs[:: -1 if mostly_latin else 1] for word in run))


def _word(words: Any, glyphs: list[str], span: range) -> str:
    if not any(_RIGHT_TO_LEFT.match(glyphs[at]) for at in span):
        return "".join(glyphs[span.start : span.stop])
    middles = {at: _middle(words, at) for at in span}
    vowels = {at for at in span if unicodedata.combining(glyphs[at][-1:] or " ")}
    letters = [middles[at] for at in span if at not in vowels] or [0.0]
    for at in vowels:
        middles[at] = min(letters, key=lambda middle: abs(middle - middles[at]))
    # The letters of a ligature share a place, and were turned round with their word.
    order = sorted(span[:: -1 if letters[0] < letters[-1] else 1], key=lambda at: (-middles[at], at in vowels))
    runs = groupby((glyphs[at] for at in order), lambda glyph: glyph.isalnum() and not _RIGHT_TO_LEFT.match(glyph))
    return "".join("".join(list(run)[:: -1 if latin else 1]) for latin, run in runs)
