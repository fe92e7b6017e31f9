"""A surname or an acronym means what the same text's full name means, even where that has no article."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...graph.network.cache import KINDS, Cache
from ...graph.text.tokens import AFTER_BLANK_LINE, CAPITALISED, Tokens
from ..names.lexicon import is_given_name, is_ordinary, lexicon
from ..names.mentions import Mentions
from ..names.spelling import plain
from ..names.vocabulary import TITLES

_LONGEST_PERSONAL_NAME = 4
_WITHIN_A_NAME = (" ", "\xa0", "\n", "-", "'", "’")


class WordLink(NamedTuple):
    first: int
    end: int
    """In words."""
    concept: int
    probability: float
    phrase: int


class _Run(NamedTuple):
    """Capitalised words in a row."""

    first: int
    words: list[str]

    @property
    def end(self) -> int:
        return self.first + len(self.words)


def with_short_forms(
    cache: Cache, text: str, tokens: Tokens, links: list[WordLink], name: Mentions | None
) -> list[WordLink]:
    """`links` with those of short forms added, replaced or removed, in the order of the text."""
    at_word = {word: link for link in links for word in range(link.first, link.end)}
    runs = list(_runs(text, tokens, name))
    surnames: dict[str, list[tuple[int, WordLink | None]]] = {}
    dropped: set[WordLink] = set()
    short = []
    for run in runs:
        whole = at_word.get(run.end - 1)
        is_titled = len(run.words) == 2 and run.words[-1] in surnames and plain(run.words[0]) in TITLES
        if whole and whole.end - whole.first > 1 and not is_titled:
            if whole.end == run.end and _is_person(
                cache, whole, text[tokens.starts[whole.first] : tokens.ends[whole.first]]
            ):
                surnames.setdefault(run.words[-1], []).append((run.first, whole))
        elif size := _personal_name(run, at_word):
            surnames.setdefault(run.words[-1], []).append((run.first, None))
            dropped.update(at_word[word] for word in range(run.end - size, run.end) if word in at_word)
        else:
            short.append(run)
    acronyms, leading = _abbreviations(text, tokens, links)
    added = []
    for run in short:
        word, last, own = run.words[-1], run.end - 1, at_word.get(run.end - 1)
        if bearers := surnames.get(word):
            meant = next((link for first, link in reversed(bearers) if first < last), bearers[0][1])
        elif not (meant := acronyms.get(word) or (None if own or len(run.words) > 1 else leading.get(word))):
            continue
        dropped.update([own] if own else [])
        added += [meant._replace(first=last, end=last + 1)] if meant else []
    return sorted([*(link for link in links if link not in dropped), *added])


def _runs(text: str, tokens: Tokens, name: Mentions | None) -> Iterator[_Run]:
    capital = tokens.flags & CAPITALISED > 0
    for first, end in zip(name.firsts.tolist(), name.ends.tolist(), strict=True) if name else ():
        capital[first:end] = False
    columns = (np.flatnonzero(capital), tokens.starts[capital], tokens.ends[capital], tokens.flags[capital])
    run, reached = _Run(-1, []), 0
    for word, start, end, flags in zip(*(column.tolist() for column in columns), strict=True):
        gap = text[reached:start]
        joined = gap in _WITHIN_A_NAME or (gap in (". ", ".") and bool(run.words) and len(run.words[-1]) == 1)
        if word != run.end or not joined or flags & AFTER_BLANK_LINE:
            if run.words:
                yield run
            run = _Run(word, [])
        run.words.append(text[start:end])
        reached = end
    if run.words:
        yield run


def _is_person(cache: Cache, link: WordLink, first_word: str) -> bool:
    kind = KINDS[cache.kinds[link.concept]]
    return kind == "person" if kind else is_given_name(plain(first_word))


def _personal_name(run: _Run, at_word: dict[int, WordLink]) -> int:
    """How many of the run's last words are a given name and a surname, if any."""
    if len(run.words) < 2 or run.words[-1].isupper():
        return 0
    surname = plain(run.words[-1])
    if is_ordinary(surname) and surname not in lexicon().surnames:
        return 0
    for size in range(2, min(len(run.words), _LONGEST_PERSONAL_NAME) + 1):
        word, inside = plain(run.words[-size]), at_word.get(run.end - size)
        if is_given_name(word) and not (inside and inside.end - inside.first > 1):
            return size
        if is_ordinary(word) and len(word) > 1:
            break
    return 0


def _abbreviations(text: str, tokens: Tokens, links: list[WordLink]) -> tuple[dict[str, WordLink], dict[str, WordLink]]:
    """The linked names of several words, by their initials and by their first word."""
    acronyms: dict[str, WordLink] = {}
    leading: dict[str, WordLink] = {}
    for link in links:
        if link.end - link.first > 1 and tokens.flags[link.first] & CAPITALISED:
            words = text[tokens.starts[link.first] : tokens.ends[link.end - 1]].replace("-", " ").split()
            for initials in ("".join(w[0] for w in words if w[0].isupper()), "".join(w[0] for w in words).upper()):
                if len(initials) > 1:
                    acronyms.setdefault(initials, link)
            if len(words[0]) > 2 and not is_ordinary(plain(words[0])):
                leading.setdefault(words[0], link)
    return acronyms, leading
