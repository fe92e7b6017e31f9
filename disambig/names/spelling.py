"""When two spellings are one word of a name: accents, scripts, transliterations, misprints and case endings."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from .vocabulary import is_pinyin, word_set

_LAST_ALPHABET = 0x052F
"""Latin, Greek and Cyrillic end here. Other scripts lose too much in Latin letters: 王伟 is not 王薇."""
_EXTENDED = range(0x1E00, 0x2000)
_APOSTROPHE_LETTERS = range(0x02B9, 0x02C0)
_ARABIC = str.maketrans("یىکةٱ", "ييكها", "ـ")
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"^(?:g|q|kh?)(?=[aou])", "k"),
        (r"t?sch|tch", "ch"),
        (r"dzh|dj", "j"),
        (r"(?<=[dg])h|(?<=[aou])e(?=[^aeiouy])", ""),
        (r"kh", "h"),
        (r"ph", "f"),
        (r"ck|q", "k"),
        (r"x", "ks"),
        (r"w|(?<=[oe])ff$", "v"),
        (r"ou|oo", "u"),
        (r"ee|[yj]", "i"),
        (r"^ie", "e"),
        (r"(.)\1+", r"\1"),
    ]
]
_INNER_VOWELS = re.compile(r"(?<=.)[aeiou]+(?=.)")
_VOWEL_PAIRS = str.maketrans("oe", "ua")
_ENDINGS = word_set(
    """a u e i y em om ie ym im oy oi ey ej ou ovi owi ego emu eho oho omu ogo iego iej iemu ova ove ovu evi yu ya ye
    iem ami ui ului n in en an lle lla lta ssa sta nak nek val vel t"""
)
_STEM_END = re.compile(r"(?:[iy]+|[aeo]|aya)$")
_SHORTEST_STEM = 3
_STABLE = frozenset("blmnr")
"""No transliteration changes these, which spares most words a closer look."""


class _Letters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if code in _APOSTROPHE_LETTERS:
            spelt = ""
        elif code <= _LAST_ALPHABET or code in _EXTENDED:
            spelt = "".join(filter(str.isalnum, anyascii(character))).lower() if character.isalnum() else ""
        elif 0x0590 <= code < 0x0700:
            spelt = "".join(filter(str.isalnum, unicodedata.normalize("NFD", character))).translate(_ARABIC)
        else:
            spelt = character.casefold() if unicodedata.category(character)[0] in "LNM" else ""
        self[code] = spelt
        return spelt


_LETTERS = _Letters()


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """Lower-case letters and digits alone, so that "O'Dowd" is "odowd", "Weiß" "weiss" and "Иван" "ivan"."""
    return unicodedata.normalize("NFKC", word).translate(_LETTERS)


@lru_cache(maxsize=1 << 16)
def sound(spelt: str) -> str:
    """What the transliterations of a plain word share: Chaykovskiy and Tchaikovsky, Qaddafi and Gadhafi."""
    for pattern, replacement in _SOUNDS:
        spelt = pattern.sub(replacement, spelt)
    return spelt


def same_surname(a: str, b: str) -> bool:
    """Short surnames that sound alike, as Smith and Smyth do, are mostly different families."""
    if a == b:
        return True
    if set(a) & _STABLE != set(b) & _STABLE:
        return False
    umlaut = a.replace("ue", "u").replace("oe", "o") == b.replace("ue", "u").replace("oe", "o")
    return (umlaut and min(len(a), len(b)) > 3) or (min(len(a), len(b)) > 5 and sound(a) == sound(b))


def spelt_alike(a: str, b: str) -> bool:
    """Given names that differ by a transliteration or a slip: Muhammad and Mohammed, Alistair, Micheal."""
    first, second, shorter = _given_sound(a), _given_sound(b), min(len(a), len(b))
    if shorter < 4 or first[0] != second[0]:
        return False
    if is_pinyin(a) and is_pinyin(b):
        # There, another vowel makes another name.
        return False
    if first == second or _transposed(a, b):
        return True
    if shorter < 6:
        return False
    if first[1:-1].translate(_VOWEL_PAIRS) == second[1:-1].translate(_VOWEL_PAIRS) and first[-1] == second[-1]:
        return True
    return shorter > 6 and _INNER_VOWELS.sub("", first) == _INNER_VOWELS.sub("", second)


@lru_cache(maxsize=1 << 16)
def _given_sound(spelt: str) -> str:
    return sound(spelt.replace("c", "k") if spelt[:2] in ("ca", "co") else spelt)


def _transposed(a: str, b: str) -> bool:
    if len(a) != len(b) or len(a) < 5:
        return False
    apart = [at for at in range(len(a)) if a[at] != b[at]]
    return len(apart) == 2 and apart[1] == apart[0] + 1 < len(a) - 1 and sorted(a) == sorted(b)


def is_inflection(written: str, base: str) -> bool:
    """Whether `written` is `base` with a case ending of a Slavic language, Romanian, Finnish or Hungarian."""
    for stem in (base, _STEM_END.sub("", base), base[:-2] + base[-1:]):
        if len(stem) >= _SHORTEST_STEM and written.startswith(stem) and written[len(stem) :] in _ENDINGS:
            return written != base
    return False
