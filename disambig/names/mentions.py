"""Where a bearer is mentioned among a document's words, and how far each word is from there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...graph.support.arrays import Bools, Ints
from ...graph.text.tokens import AFTER_BLANK_LINE, AFTER_PUNCTUATION, CAPITALISED, Tokens, tokenise
from .parsing import name_words as name_words

FAR = 10_000
_MOST_MIDDLE_NAMES = 2


class Mentions(NamedTuple):
    """Mention i covers tokens `firsts[i]` up to `ends[i]`. It is `full` unless it is a part of the name alone.

    They are in order, and never overlap.
    """

    firsts: Ints
    ends: Ints
    full: Bools

    def only(self, chosen: Bools | Ints | slice) -> "Mentions":
        return Mentions(self.firsts[chosen], self.ends[chosen], self.full[chosen])

    @property
    def surest(self) -> "Mentions":
        """The full mentions, if there are any."""
        return self.only(self.full) if self.full.any() else self


def distances(mentions: Mentions, count: int, walls: Sequence[int] | Ints = ()) -> Ints:
    """For each of `count` tokens: 0 inside a mention, 1 beside it and so on, up to `FAR`.

    `walls` are the tokens at which another field starts, such as the title. Nothing is near across one.
    """
    if not len(mentions.firsts):
        return np.full(count, FAR, np.int64)
    places = np.arange(count)
    line = places + FAR * np.searchsorted(np.asarray(walls, np.int64), places, "right")
    firsts, lasts = line[mentions.firsts], line[mentions.ends - 1]
    following = np.searchsorted(lasts, line)
    ahead = np.append(firsts, line[-1] + FAR)[following] - line
    behind = line - np.append(-FAR, lasts)[following]
    nearest: Ints = np.minimum(ahead, behind).clip(0, FAR)
    return nearest


class NameFinder:
    def __init__(self, name: str) -> None:
        spoken = name_words(name)
        self.words: list[int] = tokenise(" ".join(spoken)).hashes.tolist()
        self._initial = int(tokenise(spoken[0][0]).hashes[0]) if spoken else 0
        self._initial_is_word = bool(spoken) and spoken[0][0] in "ai"

    def find(self, tokens: Tokens) -> Mentions:
        """In order, and never overlapping."""
        lasts = np.flatnonzero(tokens.hashes == np.uint64(self.words[-1])).tolist() if self.words else []
        spans: list[tuple[int, int]] = []
        for last in lasts:
            first = self._first(tokens, last)
            end = last + 1 + (first == last and self._is_inverted(tokens, last))
            # "Jordan, Michael Jordan" lends its "Michael" to the later mention.
            while spans and spans[-1][0] >= first:
                spans.pop()
            if spans and spans[-1][1] > first:
                spans[-1] = spans[-1][0], first
            spans.append((first, end))
        found = np.array(spans, np.int64).reshape(-1, 2)
        firsts, ends = found[:, 0], found[:, 1]
        return Mentions(firsts, ends, (ends - firsts > 1) | (len(self.words) == 1))

    def _first(self, tokens: Tokens, last: int) -> int:
        hashes, flags = tokens.hashes, tokens.flags
        start = last + 1 - len(self.words)
        if start >= 0 and hashes[start : last + 1].tolist() == self.words:
            return start
        for first in range(last - 1, max(last - 1 - max(_MOST_MIDDLE_NAMES + 1, len(self.words)), -1), -1):
            word = int(hashes[first])
            if flags[first + 1] & AFTER_BLANK_LINE or word == self.words[-1]:
                break
            if word == self.words[0]:
                return first
            like_a_name = flags[first] & CAPITALISED or not flags[last] & CAPITALISED
            if like_a_name and word == self._initial:
                return first
            if not (like_a_name or word in self.words):
                break
            if flags[first + 1] & AFTER_PUNCTUATION and not _is_letter(tokens, first) and word not in self.words:
                break
        return last

    def _is_inverted(self, tokens: Tokens, last: int) -> bool:
        """Whether the next word is the given name or its initial, as in a catalogue."""
        hashes, flags = tokens.hashes, tokens.flags
        given = last + 1
        if len(self.words) == 1 or given == len(hashes) or flags[given] & AFTER_BLANK_LINE:
            return False
        runs_on = given + 1 < len(hashes) and not flags[given + 1] & (AFTER_PUNCTUATION | AFTER_BLANK_LINE)
        if int(hashes[given]) == self.words[0]:
            # "Peter Jordan, Michael Smith" lists two other people.
            two_words = last > 0 and flags[last - 1] & CAPITALISED and flags[last] == CAPITALISED
            listed = two_words and flags[given] & AFTER_PUNCTUATION and runs_on
            return not (listed and flags[given + 1] & CAPITALISED and not _is_letter(tokens, given + 1))
        # Not the "s" of "Smith's", nor the word in "Smith. A man" or "Smith, I think".
        is_word = runs_on and not flags[given + 1] & CAPITALISED and self._initial_is_word
        return int(hashes[given]) == self._initial and bool(flags[given] & CAPITALISED) and not is_word


def _is_letter(tokens: Tokens, at: int) -> bool:
    return bool(tokens.ends[at] - tokens.starts[at] == 1)
