"""What a word is, and how words are folded for matching. `tokens` compiles these same rules.

Folding drops letter case and accents, so that composed and decomposed text agree. Each Chinese or Japanese
character is a word of its own. Stored surface forms are folded text: a change here is a change of format.
"""

import unicodedata
from functools import cache

MAX_WORDS = 8
"""Of a surface form."""

_ACCENTS = range(0x0300, 0x0370)
_INVISIBLE = frozenset("\u00ad\u200c\u200d\u2060\ufeff")
_UNSPACED = (range(0x3040, 0x3100), range(0x3400, 0xA000), range(0xF900, 0xFB00), range(0x20000, 0x32400))
_STROKED = str.maketrans("øłđı", "oldi")


def fold_character(character: str) -> str:
    """A space between words, nothing for an accent, else a letter: between spaces if it stands alone."""
    code = ord(character)
    if code in _ACCENTS or character in _INVISIBLE:
        return ""
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    if code >= 0x3040 and any(code in block for block in _UNSPACED):
        return f" {character} "
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if not base.isalnum() or any(ord(mark) not in _ACCENTS for mark in marks):
        base = character
    folded = base.casefold()
    return (folded if len(folded) == 1 else base.lower()[0]).translate(_STROKED)


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = folded = fold_character(chr(code))
        return folded


_FOLDING = _Folding()


def words(text: str) -> list[str]:
    return text.translate(_FOLDING).split()


def fold(text: str) -> str:
    """The folded words of `text`, one space apart."""
    return " ".join(words(text))


@cache
def stop_words(language: str) -> frozenset[str]:
    """Folded stop words for an ISO 639-1 code; none for an unknown language."""
    import stopwordsiso

    return frozenset(fold(word) for word in stopwordsiso.stopwords(language)) - {""}
