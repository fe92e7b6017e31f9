"""Whether two pieces of text that touch are one word to the eye."""

import re

_PREFIX = re.compile(r"(?:^|\W)(?:Ma?c|Fitz|D[aeiu]|L[ae]|Van)$")
_ABBREVIATED = re.compile(r"(?:\d|(?:^|\W)[A-Z])$")
LOOK_BACK = 5


def starts_a_word(before: str, after: str) -> bool:
    """Where the type changes or a line ends: `Marsh|Cellist` and `Marsh|2020`, but not `Mc|Donald` or `M|arsh`."""
    last, first = before[-1:], after[:1]
    if last.islower() and (first.isupper() or first.isdigit()):
        return not _PREFIX.search(before[-LOOK_BACK:])
    return last.isdigit() and first.isupper()


def is_note_mark(before: str, raised: str) -> bool:
    """Raised type is a footnote's mark, except in the likes of 1st, Mme and McDonald."""
    return not (raised[:1].islower() and _ABBREVIATED.search(before[-2:]))
