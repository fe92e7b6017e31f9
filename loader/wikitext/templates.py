"""The few templates that are rendered, since they stand for words of a sentence or for links to articles."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...graph.support.arrays import Bytes, Ints
from ...graph.support.compiled import kernel
from .spans import buffers_of, copy, find, look_up, name_table

MOST_ARGUMENTS = 9
# In a pattern, the bytes 1 to 9 stand for the unnamed arguments.
_LAST, _IF_MORE_NUMBERS, LINKS = 10, 11, 12
_CODES = {"{last}": _LAST, "{if more numbers}": _IF_MORE_NUMBERS, "{links}": LINKS}
_PIPE, _EQUALS, _DASH, _COLON, _SPACE, _ZERO, _NINE = b"|=-: 09"
_LONGEST_NAME = 60

# No pattern adds more bytes than the template's name and braces take, so prose never outgrows its wikitext.
# A name that ends in a dash stands for all that start so.
_PATTERNS = {
    # Not {{about}}, {{for}} or {{distinguish}}: those point to namesakes, which have nothing to do with the page.
    "{links}": "main|main article|main articles|main list|see also|seealso|also|see|further|further2|more"
    "|further information|details|broader|related articles|hauptartikel|siehe auch|article détaillé"
    "|article connexe|article principal|ap|artículo principal|vt|véase también|vedi anche|artigo principal"
    "|zie ook|zie hoofdartikel|osobny artykuł|основная статья|см. также",
    "{1}": "nowrap|nobr|nobreak|small|smaller|big|em|strong|nobold|noitalic|smallcaps|small caps|sc|abbr|tooltip|mvar"
    "|var|math|iast|polytonic|unicode|nastaliq|not a typo|proper name|vanchor|visible anchor|ill|interlanguage link"
    "|flag|by|val|start date|end date|date|lang-|japonais",
    "{2}": "audio|audio-nohelp",
    "{last}": "lang|langx|langue|transl|transliteration|script",
    "{1}{2}{3}{4}": "linktext|sic|chem",
    "{1} ({2}, {3}, {4})": "nihongo",
    "{3} ({2}, {1}, {4})": "nihongo3",
    "{1} {2}{if more numbers} {3} {4}": "convert|cvt",
    "{1} {2}": "ship|sortname|unité|oldstyledate",
    "{1} {2} {3}": "date de naissance|date de décès",
    "{1}-{2}-{3}": "birth date|birth date and age|bda|dob|death date|death date and age|dda",
    "{1}, {2}": "city-state",
    "{1}-class {2}": "sclass|sclass-|sclass2",
    "c. {1}": "circa|c.",
    "As of {1}": "as of",
    "US${1}": "us$|usd",
    "–": "ndash|en dash",
    " – ": "snd|snds|spnd|spaced ndash|spaced en dash",
    "—": "mdash|em dash",
    " ": "nbsp|sp|space|thinsp",
    "'": "'",
    "'s": "'s",
    "ʻ": "okina",
    **{f"{navy} {{1}}": navy for navy in ("HMS", "HMAS", "HMCS", "USS", "SMS", "SS", "RMS", "MV")},
}


class Templates(NamedTuple):
    names: Ints
    """From a name to the number of its pattern, counted from 1."""
    patterns: Bytes
    pattern_ends: Ints

    @classmethod
    def known(cls) -> Templates:
        numbers = {name: number for number, names in enumerate(_PATTERNS.values(), 1) for name in names.split("|")}
        coded = [re.sub(r"\{.*?\}", lambda code: chr(_CODES.get(code[0]) or int(code[0][1])), p) for p in _PATTERNS]
        return cls(name_table(numbers), *buffers_of(pa.array(coded)))


@kernel
def pattern_of(prose: Bytes, start: int, end: int, names: Ints) -> int:
    """The number of the pattern for the template named in this span, or 0."""
    end = min(end, start + _LONGEST_NAME)
    colon = find(prose, np.int64(_COLON), start, end)
    start, end = _trimmed(prose, start if colon == end else colon + 1, end)
    dash = find(prose, np.int64(_DASH), start, end)
    return look_up(names, prose, start, end) or (look_up(names, prose, start, dash + 1) if dash < end else 0)


@kernel
def split_arguments(prose: Bytes, pipe: int, end: int, arguments: Ints) -> int:
    """Fills `arguments` with the spans of the unnamed ones that follow `pipe`, and returns their number."""
    count = 0
    while 0 <= pipe < end and count < MOST_ARGUMENTS:
        start, pipe = pipe + 1, find(prose, np.int64(_PIPE), pipe + 1, end)
        equals = find(prose, np.int64(_EQUALS), start, pipe)
        numbered = equals == start + 1 and prose[start] == _ZERO + count + 1
        if equals == pipe or numbered:
            arguments[count, 0], arguments[count, 1] = _trimmed(prose, start if equals == pipe else equals + 1, pipe)
            count += 1
    return count


@kernel
def render(pattern: Bytes, arguments: Ints, count: int, prose: Bytes, start: int, end: int) -> int:
    """Replaces the template from `start` to `end`, using the room after it. Returns where the prose now ends."""
    size = end
    for code in pattern:
        if code == _IF_MORE_NUMBERS:
            # A range, or feet and inches.
            if count < 4 or not _ZERO <= prose[arguments[2, 0]] <= _NINE:
                break
        elif code > _LAST:
            prose[size] = code
            size += 1
        elif count and (code <= count or code == _LAST):
            place = min(int(np.int64(code)), count) - 1
            size = copy(prose, arguments[place, 0], arguments[place, 1], prose, size)
    return copy(prose, end, size, prose, start)


@kernel
def _trimmed(prose: Bytes, start: int, end: int) -> tuple[int, int]:
    while start < end and prose[start] <= _SPACE:
        start += 1
    while start < end and prose[end - 1] <= _SPACE:
        end -= 1
    return start, end
