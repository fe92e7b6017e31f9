"""The names of organisations and places, and their short forms."""

import re
from functools import lru_cache

from ..names.lexicon import is_ordinary
from ..names.spelling import plain
from ..names.vocabulary import FUNCTION_WORDS, LEGAL_FORMS

_WORD = re.compile(r"[^\s,/-]+")
_POSSESSIVE = re.compile(r" ?['’][sS]$")
_SAME_PLACES = {"us": "unitedstates", "usa": "unitedstates", "uk": "unitedkingdom", "britain": "unitedkingdom"}
_SAME_PLACES |= {"unitedstatesofamerica": "unitedstates", "greatbritain": "unitedkingdom", "newyorkcity": "newyork"}


@lru_cache(maxsize=1 << 16)
def body_words(form: str) -> tuple[str, ...]:
    """Plain, without "the" and "Ltd"."""
    words = list(filter(None, map(plain, _WORD.findall(_POSSESSIVE.sub("", form)))))
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words.pop()
    return tuple(words[1:] if len(words) > 1 and words[0] == "the" else words)


def body_key(form: str) -> str:
    key = "".join(body_words(form))
    return _SAME_PLACES.get(key, key)


def is_short_for(short: str, short_kind: str, long: str, long_kind: str) -> bool:
    """As "IMF" and "the Fund" are for "International Monetary Fund", and "Costco" for "Costco Wholesale"."""
    ours, theirs = body_words(short), body_words(long)
    if is_abbreviation(short, long):
        return True
    if not short_kind == long_kind == "organisation" or len(ours) >= len(theirs) or short.isupper():
        # "BBC Sport" is only a part of the BBC.
        return False
    return theirs[: len(ours)] == ours or (theirs[-1:] == ours and is_ordinary(ours[0]))


def is_abbreviation(short: str, long: str) -> bool:
    ours, theirs = body_words(short), body_words(long)
    if len(ours) > 1 or len(theirs) < 2 or not (short.isupper() or len(ours[0]) > 3):
        return False
    spelt_out = [plain(word) for word in _WORD.findall(long)]
    readings = (theirs, spelt_out, [word for word in theirs if word not in FUNCTION_WORDS])
    return any(ours[0] == "".join(word[:1] for word in words) for words in readings)
