"""One mention, and the tests of which words around a surname belong to it."""

import re
from dataclasses import replace
from typing import NamedTuple

from . import vocabulary
from .lexicon import is_given_name, is_ordinary, lexicon, sex_of
from .parsing import Name
from .vocabulary import GENERATIONS, PARTICLES, TITLES
from .wording import APOSTROPHES, HYPHENS, Word, Wording

_MOST_WORDS = 4
_AFTER_SHORT_WORD = re.compile(r"\.[ \xa0-]{0,2}\n? ?")
_QUOTE = re.compile(r"\.? ?[\"“”'‘’()] ?")
_MONTHS = frozenset(["march", "april", "may", "june", "august"])


class Written(NamedTuple):
    """One mention. Its name has no given names if it is short."""

    first: int
    end: int
    name: Name
    title: str = ""
    sure: bool = True
    """Else it may be an ordinary word, such as "carver", and counts only beside a full name of its like."""


def is_name_like(word: Word) -> bool:
    if word.spelt in TITLES or word.spelt in vocabulary.CAPITALISED_WORDS or not word.spelt.isalpha():
        return False
    parts = word.written.lower().split("-")
    is_word = is_ordinary(word.spelt) or (len(parts[-1]) > 3 and is_ordinary(parts[-1]))
    return word.is_initial or is_given_name(word.spelt) or not is_word


def title_before(wording: Wording, first: int) -> str:
    word = wording.word_before(first)
    return word.spelt if word and word.spelt in TITLES and runs_on(wording, word) else ""


def with_generation(wording: Wording, written: Written) -> Written:
    """Not the "Sr." of "Sr. Vice President", nor that of a schoolgirl in her senior year."""
    suffix = wording.word_at(written.end)
    if not suffix or suffix.spelt not in GENERATIONS or wording.gap(suffix.first) not in (" ", ", ", ",", "\xa0", "\n"):
        return written
    if GENERATIONS[suffix.spelt] in ("sr", "jr") and sex_of("".join(written.name.given[:1])) == "female":
        return written
    if len(suffix.spelt) > 3 and (not suffix.capital or "," in wording.gap(suffix.first)):
        return written
    following = wording.word_at(suffix.end)
    if following and following.capital and suffix.spelt[0] != "i" and wording.gap(following.first) in (" ", ". "):
        is_job = is_ordinary(following.spelt) and following.spelt not in vocabulary.FUNCTION_WORDS
        if is_job and (suffix.spelt[0] == "s" or len(suffix.spelt) > 3) and following.spelt not in ("born", "died"):
            return written
    return written._replace(end=suffix.end, name=replace(written.name, generation=GENERATIONS[suffix.spelt]))


def words_before(wording: Wording, end: int, capitals_only: bool) -> list[Word]:
    found: list[Word] = []
    while len(found) < _MOST_WORDS and (word := wording.word_before(end)):
        if (capitals_only and not word.capital) or (wording.gap(word.first) in APOSTROPHES and word.spelt == "s"):
            break
        is_quote = _QUOTE.fullmatch(wording.gap(end)) and (
            is_quoted(wording, word) or (found and is_quoted(wording, found[0]))
        )
        if not (runs_on(wording, word) or is_quote):
            break
        found.insert(0, word)
        end = word.first
    return found


def runs_on(wording: Wording, word: Word) -> bool:
    """Whether the next word can belong to the same name."""
    if wording.is_spaced(word.end):
        return True
    is_short = len(word.written) == 1 or word.spelt in vocabulary.SHORT_TITLES
    return is_short and bool(_AFTER_SHORT_WORD.fullmatch(wording.gap(word.end)))


def is_quoted(wording: Wording, word: Word) -> bool:
    """As the nickname in 'William "Bill" Clinton' is."""
    return all(_QUOTE.fullmatch(wording.gap(at)) for at in (word.first, word.end))


def follows_capital(wording: Wording, word: Word) -> bool:
    before = wording.word_before(word.first)
    return before is not None and (before.capital or before.spelt in PARTICLES) and runs_on(wording, before)


def are_middle_names(wording: Wording, middle: list[Word], family: Word) -> bool:
    """Not the words of a headline, nor the neighbours in a list without commas."""
    whole = [word for word in middle if not word.is_initial]
    if any("\n" in wording.gap(word.end) and not is_given_name(word.spelt) for word in whole):
        return False
    if any(family.spelt in word.spelt for word in whole) and len(family.spelt) > 2:
        return False
    if len(whole) > 1 and (not is_given_name(whole[0].spelt) or "\n" in wording.gap(whole[0].end)):
        return False
    if not family.capital and family.written.lower() != family.written.upper():
        return all(is_given_name(word.spelt) and len(word.spelt) > 3 for word in whole)
    return all(is_name_like(word) or word.spelt in lexicon().surnames for word in whole) and len(whole) < 3


def is_the_word(wording: Wording, family: Word) -> bool:
    """As in "the King of Spain" and "in May 2017"."""
    if family.spelt not in _MONTHS and not is_ordinary(family.spelt):
        return False
    before, after = wording.word_before(family.first), wording.word_at(family.end)
    neighbours = [word.spelt if word else "" for word in (before, after)]
    if family.spelt in _MONTHS:
        return neighbours[0] in ("in", "last", "since", "until") or any(map(str.isdigit, neighbours))
    return neighbours == ["the", "of"]


def is_compound(wording: Wording, family: Word, first: int, has_given: bool) -> bool:
    """Whether the surname is only a part of one such as "Lloyd-Jones" or "O'Brien"."""
    if not family.capital:
        return False
    if wording.gap(family.end) in HYPHENS and (following := wording.word(family.end, family.end + 1)).capital:
        return is_name_like(following) and not following.is_initial
    is_joined = wording.gap(first) in HYPHENS or wording.gap(first) in APOSTROPHES
    return is_joined and not has_given and wording.word(first - 1, first).capital
