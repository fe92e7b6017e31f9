"""Finds where a describing noun phrase ends, such as "head of research at Gartner", or a proper name.

There is no tagger. A phrase is built outwards from a listed noun, and stops at the first word in doubt.
"""

import re
from typing import NamedTuple

from ..names.lexicon import is_given_name
from ..names.vocabulary import TITLES
from .vocabulary import Noun, is_in, is_institution, noun

WORD = r"[^\W_](?:[\w&]|['’.-](?=\w)|(?<=\d),(?=\d))*(?:(?<=\.[A-Z])\.|(?<=s)['’](?= ))?"
_SPACE = r"(?:[ \xa0]{1,2}|\n(?!\n))"
_NEXT_WORD = re.compile(rf"{_SPACE}?({WORD}|&)")
MOST_MODIFIERS = 5
LONGEST_NAME = 7
_LONGEST_FIELD = 4
_OPENING = re.compile(
    r"(?:(?:an?|the|its|also|now|currently|formerly|un[ae]?|um|uma|eine?|el|la|o|\d\d-year-old)\s){0,3}", re.IGNORECASE
)
_PREPOSITION = re.compile(rf"{_SPACE}(?:[Ee]merit(?:us|a)\s)?(of|for|in|to|del?|du){_SPACE}(?:the\s|la\s)?")
_EMPLOYER = re.compile(rf"{_SPACE}(?:at|with){_SPACE}(?:the\s)?|(,\s|\n\n?|\s(?:in|from)\s(?:the\s)?)")
_AND = re.compile(r"\s(?:and|&)\s")
_PHRASE_END = re.compile(r"\s?(?:[^\w\s]|\n|$)|\s(?:at|with|in|for|of|and|who|from|since|until|on|to)\s")
_CUT_OFF = re.compile(r' (?:\.\.\.|…|of \d|["“][a-z])')
"""Where a snippet ends, or a name goes on in a way that is not read."""
_ABBREVIATIONS = frozenset({"St", "Mt", "Ft", "Univ", "Dept"})
_JOINERS = frozenset({"of", "for", "and", "&", "the", "de", "du", "la", "für"})
_SCHOLARS = frozenset({"professor", "lecturer", "student", "researcher", "instructor", "teacher", "specialist"})
POSSESSIVE = ("'s", "’s", "s'", "s’")


class Stretch(NamedTuple):
    start: int
    end: int


class Description(NamedTuple):
    start: int
    end: int
    """Of the noun with its modifiers and its complement: "former professor of law"."""
    head: Noun
    employer: Stretch | None = None
    """What follows "at", or an institution's name on the next line."""


def description_after(text: str, at: int) -> Description | None:
    """The phrase that starts at `at`, after any article."""
    start = at = past(_OPENING, text, at)
    found, modified, previous = None, False, ""
    for _ in range(MOST_MODIFIERS + 1):
        word = _NEXT_WORD.match(text, at)
        if not word or is_boundary(word[1]):
            break
        if (head := noun(word[1])) and not is_surname(previous, word[1]):
            found, modified = Description(start, word.end(), head), word.start(1) > start
        elif found and not (is_in("modifiers", word[1]) or (word[1].istitle() and text[found.start].isupper())):
            break
        elif is_in("passing", word[1].lower()) and word[1].islower():
            start = word.end() + 1
        at, previous = word.end(), word[1]
    if not found or found.start > found.end:
        return None
    whole = completed(text, found)
    return whole if modified or not found.head.vague or whole.end > found.end or whole.employer else None


def proper_name(text: str, start: int, *, joined: bool = True) -> Stretch | None:
    """Capitalised words, and if `joined` the small words between them."""
    at = end = start
    for _ in range(LONGEST_NAME):
        word = _NEXT_WORD.match(text, at)
        if not word or (at == start and word.start(1) > at) or (at > start and text[at] == "\n"):
            break
        at = word.end()
        if word[1][0].isupper() and not is_boundary(word[1]):
            at += word[1] in _ABBREVIATIONS and text[at : at + 1] == "."
            end = at
        elif not (joined and end > start and word[1] in _JOINERS) or _adds_a_person(text, word):
            break
    return Stretch(start, end) if end > start + 1 and not _CUT_OFF.match(text, end) else None


def past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def is_complete(text: str, end: int) -> bool:
    """Whether a phrase can end here, and is not the subject of a verb or the title of another name."""
    return bool(_PHRASE_END.match(text, end))


def completed(text: str, found: Description) -> Description:
    """With a second noun, the complement and the employer that follow."""
    if (second := _AND.match(text, found.end)) and (word := _NEXT_WORD.match(text, second.end())):
        other = noun(word[1])
        if other and not other.vague and is_complete(text, word.end()):
            found = found._replace(end=word.end())
    for _ in range(2):
        found = _with_complement(text, found)
    if not found.employer and (gap := _EMPLOYER.match(text, found.end)) and "person" in found.head.kinds:
        named = _described_name(text, gap.end())
        name = text[named.start : named.end] if named else ""
        if named and (not gap[1] or (is_institution(name) and not is_a_post(name))):
            return found._replace(employer=named)
    return found


def _with_complement(text: str, found: Description) -> Description:
    gap = _PREPOSITION.match(text, found.end)
    if not gap or (gap[1] == "in" and found.head.folded not in _SCHOLARS and "place" not in found.head.kinds):
        return found
    if named := _described_name(text, gap.end()):
        following = _NEXT_WORD.match(text, named.end)
        only_modifies = (
            following and following[1].islower() and (noun(following[1]) or is_in("modifiers", following[1]))
        )
        if only_modifies or text[named.end - 2 : named.end] in POSSESSIVE:
            return found
        is_employer = is_institution(text[named.start : named.end]) and "person" in found.head.kinds
        if is_employer and gap[1] == "in":
            return found
        return found._replace(end=named.end, employer=named if is_employer else found.employer)
    end = _field_end(text, gap.end())
    is_field = end > gap.end() and gap[1] != "to" and (not gap[0].endswith("the ") or text.startswith(" at ", end))
    return found._replace(end=end) if is_field else found


def _field_end(text: str, start: int) -> int:
    """Of plain words such as "computer science and statistics"."""
    at = end = start
    for _ in range(_LONGEST_FIELD):
        word = _NEXT_WORD.match(text, at)
        if not word or not word[1].islower() or (is_boundary(word[1]) and word[1] != "and"):
            break
        at = word.end()
        if word[1] != "and" and is_complete(text, at):
            end = at
        if word[1] == "and" and not re.match(r"(?:\s\w+){1,2}\sat\s", text[at : at + 50]):
            break
    return end


def _described_name(text: str, start: int) -> Stretch | None:
    """A proper name, past any words that describe it: "security firm Sophos"."""
    at = start
    for _ in range(_LONGEST_FIELD):
        word = _NEXT_WORD.match(text, at)
        if not word or is_boundary(word[1]):
            break
        at = word.end()
        head = noun(word[1].removesuffix("s")) if word[1].islower() else None
        if head and (named := proper_name(text, at + 1)) and text[at] == " ":
            return named
    return proper_name(text, start)


def _adds_a_person(text: str, joiner: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, joiner.end()) if joiner[1] == "and" else None
    if following is None:
        return False
    return is_given_name(word := following[1].lower()) or word in TITLES or bool(noun(following[1]))


def is_a_post(name: str) -> bool:
    """As "Dean of the College" is, though it ends like an institution."""
    holder, of, _ = name.partition(" of ")
    return bool(of and noun(holder.split()[-1]))


def is_surname(previous: str, word: str) -> bool:
    """As in "Ann Bishop"."""
    return word.istitle() and previous.istitle() and is_given_name(previous.lower())


def is_boundary(word: str) -> bool:
    return is_in("boundaries", word) and word.replace(".", "") != "US"
