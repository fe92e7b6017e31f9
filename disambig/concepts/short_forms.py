"""A surname or an acronym means what the same text's full name means, even where that has no article."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...graph.network.cache import KINDS, Cache
from ...graph.support.arrays import Ints
from ...graph.support.hashing import among
from ...graph.text.tokens import AFTER_BLANK_LINE, CAPITALISED, Tokens, tokenise
from ..names.lexicon import is_given_name, is_ordinary, lexicon
from ..names.mentions import Mentions
from ..names.spelling import plain
from ..names.vocabulary import TITLES

_LONGEST_PERSONAL_NAME, _SHORTEST_ACRONYM = 4, 3
_WITHIN_A_NAME = np.array([ord(mark) for mark in " \xa0\n-'’"])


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
    end: int
    words: list[str]


def with_short_forms(
    cache: Cache, text: str, tokens: Tokens, links: list[WordLink], name: Mentions | None
) -> list[WordLink]:
    """`links` with those of short forms added, replaced or removed, in the order of the text."""
    at_word = {word: link for link in links for word in range(link.first, link.end)}
    firsts, ends = _runs(text, tokens, name)
    in_longer = np.zeros(len(tokens.hashes), bool)
    in_longer[[word for word, link in at_word.items() if link.end - link.first > 1]] = True
    is_lone = (ends - firsts == 1) & ~in_longer[firsts]
    surnames: dict[str, list[tuple[int, WordLink | None]]] = {}
    dropped: set[WordLink] = set()
    short = []
    for run in _spelt(text, tokens, firsts[~is_lone], ends[~is_lone]):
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
    unlinked = {initials for run in short if (initials := _initials(run)) and initials not in acronyms}
    lone = firsts[is_lone]
    lone = lone[among(tokens.hashes[lone], tokenise(" ".join([*surnames, *acronyms, *leading, *unlinked])).hashes)]
    added = []
    for run in chain(short, _spelt(text, tokens, lone, lone + 1)):
        word, last, own = run.words[-1], run.end - 1, at_word.get(run.end - 1)
        if bearers := surnames.get(word):
            meant = next((link for first, link in reversed(bearers) if first < last), bearers[0][1])
        elif own and word in unlinked and not _spells_out(cache, own, short):
            meant = None
        elif not (meant := acronyms.get(word) or (None if own or len(run.words) > 1 else leading.get(word))):
            continue
        dropped.update([own] if own else [])
        added += [meant._replace(first=last, end=last + 1)] if meant else []
    return sorted([*(link for link in links if link not in dropped), *added])


def _runs(text: str, tokens: Tokens, name: Mentions | None) -> tuple[Ints, Ints]:
    """Their first words and their ends."""
    capital = tokens.flags & CAPITALISED > 0
    for first, end in zip(name.firsts.tolist(), name.ends.tolist(), strict=True) if name else ():
        capital[first:end] = False
    codes = np.frombuffer(f"{text}  ".encode("utf-32-le", "replace"), np.uint32)
    after, widths = tokens.ends[:-1], tokens.starts[1:] - tokens.ends[:-1]
    is_dot = (codes[after] == ord(".")) & ((widths == 1) | ((widths == 2) & (codes[after + 1] == ord(" "))))
    joined = (widths == 1) & (codes[after, None] == _WITHIN_A_NAME).any(axis=1)
    joined |= is_dot & (after - tokens.starts[:-1] == 1)
    joined &= capital[:-1] & capital[1:] & (tokens.flags[1:] & AFTER_BLANK_LINE == 0)
    opens, closes = capital.copy(), capital.copy()
    opens[1:] &= ~joined
    closes[:-1] &= ~joined
    return np.flatnonzero(opens), np.flatnonzero(closes) + 1


def _spelt(text: str, tokens: Tokens, firsts: Ints, ends: Ints) -> Iterator[_Run]:
    starts, stops = tokens.starts.data, tokens.ends.data
    for first, end in zip(firsts.tolist(), ends.tolist(), strict=True):
        yield _Run(first, end, [text[starts[word] : stops[word]] for word in range(first, end)])


def _initials(run: _Run) -> str:
    words = run.words[run.words[0] == "The" :]
    return "".join(word[0] for word in words) if len(words) >= _SHORTEST_ACRONYM else ""


def _spells_out(cache: Cache, acronym: WordLink, runs: list[_Run]) -> bool:
    """Whether its article's title is the acronym itself, or has the end of a name with those initials."""
    [title] = cache.titles(np.array([acronym.concept]))
    return title.isupper() or any(" ".join(run.words[-2:]) in title for run in runs if _initials(run))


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
