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


def short_keys(form: str, kind: str) -> set[str]:
    """Such as "imf" and "fund" for the International Monetary Fund, and "costco" for Costco Wholesale."""
    words = body_words(form)
    if len(words) < 2:
        return set()
    # "BBC Sport" is only a part of the BBC.
    is_part = form.split()[0].isupper() and not form.isupper()
    shorter = {"".join(words[:count]) for count in range(1 + is_part, len(words))} | set(
        filter(is_ordinary, words[-1:])
    )
    return abbreviations(form) | (shorter if kind == "organisation" else set())


def abbreviations(form: str) -> set[str]:
    words = body_words(form)
    readings = (words, map(plain, _WORD.findall(form)), [word for word in words if word not in FUNCTION_WORDS])
    return {"".join(word[:1] for word in reading) for reading in readings}


def is_abbreviation(short: str, long: str) -> bool:
    return body_key(short) in abbreviations(long) and (short.isupper() or len(short) > 3)
