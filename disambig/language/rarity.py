"""How telling a word is, from its frequency in the language at large."""

from functools import cache

import numpy as np

from ...graph.support.arrays import Floats, Hashes, offsets_of
from ...graph.support.hashing import HashIndex
from ...graph.support.kept_arrays import kept_arrays
from ...graph.text.tokens import tokenise
from ..terms import stop_hashes

# On the Zipf scale: the logarithm of a word's occurrences in a billion words.
_COMMONEST, _RAREST, _STOP_WORD = 6.2, 2.0, 5.8
# wordfreq does not list numbers one by one.
_NUMBERS = ((range(100), 5.6), (range(100, 1990), 4.0), (range(1990, 2040), 5.0))
_TABLE_FORMAT = 2


def rarity(words: Hashes, language: str) -> Floats:
    """From 0 for "the" to 1 for a word that is rare or unknown."""
    known, rarities = _table(language)
    return rarities[known.find(words)]


@cache
def _table(language: str) -> tuple[HashIndex, Floats]:
    """The last rarity is that of an absent word."""
    words, rarities = kept_arrays(f"rarity/{language}-{_TABLE_FORMAT}.npz", lambda: _from_frequencies(language))
    return HashIndex(words), np.append(rarities, np.float32(1))


def _from_frequencies(language: str) -> tuple[Hashes, Floats]:
    import wordfreq

    groups = [([f"{number:02}" for number in numbers], zipf) for numbers, zipf in _NUMBERS]
    if language in wordfreq.available_languages():
        bands = wordfreq.get_frequency_list(language)[: round(100 * (9 - _RAREST))]
        groups += [(band, 9 - centibels / 100) for centibels, band in enumerate(bands)]
    lines = [" ".join(words) + " " for words, _ in groups]
    tokens = tokenise("".join(lines))
    group_of = np.searchsorted(offsets_of([len(line) for line in lines]), tokens.starts, "right") - 1
    words, zipfs = tokens.hashes, np.array([zipf for _, zipf in groups])[group_of]
    if language not in wordfreq.available_languages():
        stops = stop_hashes(language)
        words, zipfs = np.append(words, stops), np.append(zipfs, np.full(len(stops), _STOP_WORD))
    commonest_first = np.argsort(-zipfs, kind="stable")
    known, firsts = np.unique(words[commonest_first], return_index=True)
    rarities = (_COMMONEST - zipfs[commonest_first[firsts]]) / (_COMMONEST - _RAREST)
    return known, rarities.clip(0, 1).astype(np.float32)
