"""A text's tokens as the words of names, in which "O'Dowd" and "Xiao-Ming" are one word each."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from ...graph.support.hashing import among
from ...graph.text.tokens import CAPITALISED, Tokens, tokenise
from .spelling import plain

HYPHENS = frozenset(["-", "‐", "‑", "-\n", "-\r\n"])
APOSTROPHES = frozenset("'’‘`´")

_MOST_PARTS = 3
_ENGLISH = "the and of was with that his her said has from"
_GERMANIC = "der die das und ist och og het een"


class Word(NamedTuple):
    first: int
    end: int
    written: str
    spelt: str
    capital: bool

    @property
    def is_initial(self) -> bool:
        return len(self.written) == 1 and self.written.isalpha()


class Wording:
    def __init__(self, text: str, tokens: Tokens) -> None:
        self.text, self.tokens, self.count = text, tokens, len(tokens.hashes)
        # Views give plain integers, several times faster than arrays do.
        self.starts, self.ends, self.flags = tokens.starts.data, tokens.ends.data, tokens.flags.data

    @cached_property
    def is_english(self) -> bool:
        return self._uses(_ENGLISH) > self.count // 50

    @cached_property
    def is_germanic(self) -> bool:
        """German, Dutch or Scandinavian, which add an "s" to a name. German gives every noun a capital too."""
        return self._uses(_GERMANIC) > self._uses(_ENGLISH)

    def written(self, first: int, end: int) -> str:
        return self.text[self.starts[first] : self.ends[end - 1]]

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that some characters lie in."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def gap(self, at: int) -> str:
        """What stands before token `at`. Before the first and after the last, that is a blank line."""
        return self.text[self.ends[at - 1] : self.starts[at]] if 0 < at < self.count else "\n\n"

    def follows(self, at: int, words: Container[str]) -> bool:
        """Whether one of `words` stands right before it, with only a space between."""
        word = self.word_before(at)
        return word is not None and word.spelt in words and self.is_spaced(at)

    def is_spaced(self, at: int) -> bool:
        """Whether nothing but a space or one line break stands before token `at`."""
        gap = self.gap(at)
        return gap == " " or (gap.isspace() and len(gap) < 5 and gap.count("\n") < 2 and "\t" not in gap)

    def word(self, first: int, end: int) -> Word:
        written = self.written(first, end)
        return Word(first, end, written, plain(written), bool(self.flags[first] & CAPITALISED))

    def word_before(self, end: int) -> Word | None:
        if end <= 0:
            return None
        first = end - 1
        while end - first < _MOST_PARTS and self._is_joined(first):
            first -= 1
        return self.word(first, end)

    def word_at(self, first: int) -> Word | None:
        if first >= self.count:
            return None
        end = first + 1
        while end - first < _MOST_PARTS and self._is_joined(end):
            end += 1
        return self.word(first, end)

    def _uses(self, words: str) -> int:
        return int(among(self.tokens.hashes, tokenise(words).hashes).sum())

    def _is_joined(self, at: int) -> bool:
        """Not the "s" of "Smith's", nor "ex-" before a name."""
        gap = self.gap(at)
        if gap in APOSTROPHES:
            return self.ends[at] - self.starts[at] > 2
        return gap in HYPHENS and bool(self.flags[at - 1] & CAPITALISED or not self.flags[at] & CAPITALISED)
