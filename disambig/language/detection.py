"""Which language a pile is in."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import stopwordsiso

from ...graph.errors import InputError
from ...graph.support.arrays import Hashes
from ...graph.text.tokens import tokenise
from ..pile import Pile
from ..settings import Settings
from ..terms import among, hashes_of

_TEXTS = 100
_CHARACTERS = 40_000
_VOCABULARY = 2_000_000
_LEAST_SHARE = 0.05


def language_of(pile: Pile, settings: Settings) -> str:
    """An ISO 639-1 code: the user's choice, else that of most of the text."""
    if settings.language is None:
        return detect_language(pile.texts)
    language = settings.language.lower().replace("_", "-").partition("-")[0]
    if not stopwordsiso.has_lang(language):
        known = " ".join(sorted(stopwordsiso.langs()))
        raise InputError(f"There are no stop words for the language {settings.language!r}. Choose from {known}.")
    return language


def detect_language(texts: Sequence[str]) -> str:
    """The language whose stop words best explain the text; English where none does."""
    sample = sorted(texts, key=lambda text: (len(text), text))[:: len(texts) // _TEXTS + 1]
    tokens = tokenise(" ".join(_middle(text, _CHARACTERS // len(sample)) for text in sample))
    words, counts = np.unique(tokens.hashes, return_counts=True)
    # A hit says more for a short list than for a long one, and repeats of one word say less and less.
    fits = {
        language: np.sqrt(counts[among(words, listed)]).sum() * np.log(_VOCABULARY / len(listed))
        for language, listed in _stop_lists().items()
    }
    best = max(fits, key=lambda language: (fits[language], language == "en"))
    # A list of keywords matches some language's stop words by chance.
    return best if counts[among(words, _stop_lists()[best])].sum() > _LEAST_SHARE * counts.sum() else "en"


@cache
def _stop_lists() -> dict[str, Hashes]:
    return {language: hashes_of(stopwordsiso.stopwords(language)) for language in sorted(stopwordsiso.langs())}


def _middle(text: str, length: int) -> str:
    start = max(len(text) - length, 0) // 2
    return text[start : start + length]
