"""Finds where a short noun phrase ends: an occupation, or the name of an organisation or a place."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from ...graph.text.folding import fold, words


class Phrase(NamedTuple):
    start: int
    end: int
    head: str | None = None


_MOST_MODIFIERS = 3
_LONGEST_NAME = 7
_LONGEST_TITLE = 45
_WORD = r"[^\W\d](?:[\w&]|['’-](?=\w))*"
_NEXT_WORD = re.compile(rf"[ \n\xa0]?({_WORD}|&)")
_WORDS_BEFORE = re.compile(rf"(?<![\w'’-])(?:({_WORD})[ \xa0])?({_WORD})[ \xa0](?:Dr\.?\s)?$")
_OPENING = re.compile(r"(?:(?:an?|the|also|now|currently|formerly|un[ae]?|um|uma|eine?|el|la|o)\s){0,3}", re.IGNORECASE)
_FIELD = re.compile(r"\s(?:[Ee]merit(?:us|a)\s)?(?:of|in)\s")
_SECOND_FIELD = re.compile(rf"\s(?:and|&)(?:\s{_WORD}){{1,2}}(?=\sat\s)")
_ABBREVIATIONS = frozenset({"St", "Mt", "Ft", "Univ", "Dept"})
_JOINERS = frozenset({"of", "for", "and", "&", "the", "de", "du", "la", "für"})
_SCHOLARS = frozenset({"professor", "lecturer", "student", "researcher", "instructor", "teacher"})
_NOT_OCCUPATIONS = frozenset({"apologist"})
_FUNCTION_WORDS = frozenset(
    words(
        "a an the and or but of in on at to for from by with as is was are were be been has have had his her their "
        "our my your its this that these those who which when where while not no than then he she it they we you i "
        "said says about after before into over like if so also both one two contact see meet ask by per will "
        "el la los las le les der die das del de du des al un una y et und que con por para en на и от за с в"
    )
)
_ORGANISATIONS = frozenset(
    words(
        "university univ universidad université universität università universiteit college institute institut "
        "instituto school academy department dept faculty laboratory laboratories lab labs centre center hospital "
        "clinic museum library foundation society association council agency commission committee ministry bureau "
        "company corporation corp inc ltd llc llp plc gmbh group bank church orchestra club associates systems"
    )
)


def occupation_after(text: str, at: int) -> Phrase | None:
    """Such as "American jazz pianist" or "professor of law", from `at` on."""
    opening = _OPENING.match(text, at)
    start = at = opening.end() if opening else at
    found = None
    for _ in range(_MOST_MODIFIERS + 1):
        word = _NEXT_WORD.match(text, at)
        if not word or (at == start and word.start(1) > at) or word[1].lower() in _FUNCTION_WORDS:
            break
        if head := _occupation(word[1]):
            found = Phrase(start, word.end(), head)
        elif found or word[1].endswith(("'s", "’s")):
            break
        at = word.end()
    return _with_field(text, found) if found and found.head in _SCHOLARS else found


def occupation_before(text: str, end: int) -> Phrase | None:
    """Such as "Professor" or "film director", right before a name."""
    start = max(end - _LONGEST_TITLE, 0)
    # Most mentions have none, and splitting is far quicker than the pattern.
    if not any(map(_occupation, text[start:end].split()[-2:])):
        return None
    found = _WORDS_BEFORE.search(text, start, end)
    head = found and _occupation(found[2])
    if not found or not head:
        return None
    modifier = found[1] or ""
    is_verb = modifier.endswith(("ed", "s")) or modifier.lower() in _FUNCTION_WORDS
    return Phrase(found.start(1 if modifier and not is_verb else 2), found.end(2), head)


def proper_name(text: str, start: int, *, joined: bool = True) -> Phrase | None:
    """Capitalised words, and if `joined` the small words between them."""
    at = end = start
    for _ in range(_LONGEST_NAME):
        word = _NEXT_WORD.match(text, at)
        if not word or (at == start and word.start(1) > at):
            break
        at = word.end()
        if word[1][0].isupper() and word[1].lower() not in _FUNCTION_WORDS:
            at += word[1] in _ABBREVIATIONS and text[at : at + 1] == "."
            end = at
        elif not (joined and end > start and word[1] in _JOINERS):
            break
    return Phrase(start, end) if end > start + 1 else None


def is_organisation(name: str) -> bool:
    parts = words(name)
    return len(parts) > 1 and not _ORGANISATIONS.isdisjoint(parts)


def is_occupation(word: str) -> bool:
    return _occupation(word) is not None


@lru_cache(10_000)
def _occupation(word: str) -> str | None:
    head = fold(word).rpartition(" ")[2]
    by_ending = head.endswith(("ologist", "ician")) and head not in _NOT_OCCUPATIONS
    return head if by_ending or head in _occupations() else None


@cache
def _occupations() -> frozenset[str]:
    return frozenset(words((files(__package__) / "data" / "occupations.txt").read_text("utf-8")))


def _with_field(text: str, scholar: Phrase) -> Phrase:
    preposition = _FIELD.match(text, scholar.end)
    if not preposition:
        return scholar
    end = preposition.end()
    for _ in range(_MOST_MODIFIERS):
        word = _NEXT_WORD.match(text, end)
        if not word or word[1].lower() in _FUNCTION_WORDS or word[1].lower() in _ORGANISATIONS:
            break
        end = word.end()
    if second := _SECOND_FIELD.match(text, end):
        end = second.end()
    is_field = end > preposition.end() and not is_organisation(text[preposition.end() : end + 12])
    return scholar._replace(end=end) if is_field else scholar
