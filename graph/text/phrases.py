"""Finds known phrases in tokenised text, through a hash table of flat arrays that can be memory-mapped.

A phrase is known by a 64-bit hash of its words. The table also holds every prefix of a phrase, so a search
from one word stops as soon as nothing longer can match.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..support.arrays import Bytes, Hashes, Ints, offsets_of
from ..support.compiled import inlined, kernel
from ..support.hashing import MIXER
from .folding import MAX_WORDS
from .tokens import AFTER_BLANK_LINE, Tokens, tokenise

_EMPTY = np.uint64(0)


class Matches(NamedTuple):
    """Phrase `numbers[i]` covers `lengths[i]` tokens from token `firsts[i]`. Sorted by first, then length."""

    firsts: Ints
    lengths: Ints
    numbers: Ints


class PhraseTable(NamedTuple):
    keys: Hashes
    values: Ints
    """Twice (the phrase's number + 1), plus 1 if a longer phrase starts this way."""

    @staticmethod
    def slots_for(words: int) -> int:
        """The size of a table for phrases that have `words` words in all."""
        return words + words // 4 + 16

    @classmethod
    def empty(cls, words: int) -> PhraseTable:
        slots = cls.slots_for(words)
        return cls(np.zeros(slots, np.uint64), np.zeros(slots, np.int32))

    def add_tokenised(self, hashes: Hashes, offsets: Ints, first_number: int) -> None:
        """Numbers the phrases from `first_number` on. Those past `MAX_WORDS` can never be found."""
        _insert(self.keys, self.values, hashes, offsets, first_number)

    def find(self, tokens: Tokens) -> Matches:
        """Every occurrence, nested ones too. No phrase crosses a blank line."""
        return Matches(*_find(self.keys, self.values, tokens.hashes, tokens.flags))


def tokenise_phrases(phrases: Sequence[str]) -> tuple[Hashes, Ints]:
    """The words of all the phrases, and where each phrase starts among them."""
    tokens = tokenise("\n".join(phrases))
    line_starts = offsets_of([len(phrase) + 1 for phrase in phrases])
    return tokens.hashes, np.searchsorted(tokens.starts, line_starts)


@inlined
def _extend(key: np.uint64, word: np.uint64) -> np.uint64:
    mixed = (key ^ word) * MIXER
    return (mixed ^ (mixed >> np.uint64(29))) * MIXER | np.uint64(1)


@inlined
def _slot(keys: Hashes, key: np.uint64) -> int:
    slot = int(np.int64((key >> np.uint64(32)) * np.uint64(len(keys)) >> np.uint64(32)))
    while keys[slot] != key and keys[slot] != _EMPTY:
        slot = slot + 1 if slot + 1 < len(keys) else 0
    return slot


@kernel
def _insert(keys: Hashes, values: Ints, hashes: Hashes, offsets: Ints, first_number: int) -> None:
    for phrase in range(len(offsets) - 1):
        start, end = offsets[phrase], offsets[phrase + 1]
        if end - start > MAX_WORDS:
            continue
        key = _EMPTY
        for word in range(start, end):
            key = _extend(key, hashes[word])
            slot = _slot(keys, key)
            keys[slot] = key
            if word + 1 < end:
                values[slot] |= 1
            else:
                values[slot] = (first_number + phrase + 1) << 1 | values[slot] & 1


@kernel
def _find(keys: Hashes, values: Ints, hashes: Hashes, flags: Bytes) -> tuple[Ints, Ints, Ints]:
    found = np.empty((len(hashes) * MAX_WORDS, 3), np.int32)
    count = 0
    for first in range(len(hashes)):
        key = _EMPTY
        for word in range(first, min(first + MAX_WORDS, len(hashes))):
            if word > first and flags[word] & AFTER_BLANK_LINE:
                break
            key = _extend(key, hashes[word])
            value = values[_slot(keys, key)]
            if value > 1:
                found[count, 0] = first
                found[count, 1] = word - first + 1
                found[count, 2] = (value >> 1) - 1
                count += 1
            if not value & 1:
                break
    return found[:count, 0].copy(), found[:count, 1].copy(), found[:count, 2].copy()
