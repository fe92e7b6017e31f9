"""Reads the description that stands before a name: "former Tory leader X", "the head of the IMF, X"."""

import re
from typing import NamedTuple

from ..names.vocabulary import FORMS_OF_ADDRESS
from .phrases import LONGEST_NAME, MOST_MODIFIERS, POSSESSIVE, WORD, Description, completed, is_boundary, is_surname
from .vocabulary import Noun, is_in, noun

_WORD_OR_MARK = re.compile(rf"{WORD}|\n|\S")
_LOOK_BACK = 110
_ARTICLES = frozenset({"a", "an", "the", "its", "his", "her", "their", "our"})
_HONORIFICS = FORMS_OF_ADDRESS - {"prof", "professor"} | {"dr", "sir", "dame", "lord", "lady", "baroness"}
_RANK = re.compile(r"(?:world|[A-Z]\w+) (?:number|No\.?) (?:one|two|three|four|five|\d\d?)(?= $)")
_ADJECTIVE = re.compile(r"\w+(?:onal|ical|tural|ental)|\d[\d,]*m|\w+-(?:based|born|winning|owned)")
_NATIONAL = re.compile(r"[A-Z]\w+(?:ish|an|ese|ench)|US|UK|Swiss|Dutch|Greek")
_NAMES_LIKE_VERBS = frozenset({"United", "Italy", "Downing", "Reading", "Beijing", "Boeing", "Sporting"})
_LIST = re.compile(r"(?:[A-Z][\w'-]+ ?){1,3}(?:and|,) [A-Z]")


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def description_before(text: str, end: int) -> Description | None:
    """The phrase that ends just before a name, or that a comma or "of" joins to it."""
    low = max(end - _LOOK_BACK, 0)
    before = [_Word(word[0], *word.span()) for word in _WORD_OR_MARK.finditer(text, low, end)][low > 0 :]
    if len(before) > 1 and before[-1].text == "." and before[-2].text.lower() in _HONORIFICS:
        before.pop()
    while before and before[-1].text.lower() in _HONORIFICS:
        before.pop()
    if not before:
        return None
    if rank := before[-1].text[-1] in "eor0123456789" and _RANK.search(text, max(end - 30, 0), end):
        return Description(*rank.span(), Noun("number", frozenset({"person"}), True))
    link = before.pop().text if before[-1].text in (",", "of", ":") else ""
    if before and not link and (one := _one_of_several(text, before[-1], end)):
        before[-1] = one
    for at in range(len(before) - 1, max(len(before) - LONGEST_NAME - 3, -1), -1):
        if (head := noun(before[at].text)) and (found := _ending_at(text, before, at, head, link)):
            return found
    return None


def _ending_at(text: str, before: list[_Word], at: int, head: Noun, link: str) -> Description | None:
    """The phrase around the noun `before[at]`, if it takes up all the words after that."""
    first = _first_modifier(before, at)
    bare = Description(before[first].start, before[at].end, head)
    found = bare if at == len(before) - 1 else completed(text[: before[-1].end], bare)
    if max(found.end, found.employer.end if found.employer else 0) != before[-1].end:
        return None
    if found.employer and not link:
        return None
    if (head.vague and first == at and found == bare) or (at and is_surname(before[at - 1].text, before[at].text)):
        return None
    lead = before[first - 1].text.lower() if first else "."
    if first > 1 and before[first - 1].text == "The" and before[first - 2].text.isalpha():
        return None
    if link == "of":
        return found if found == bare and is_in("place", head.folded) else None
    if link == ":":
        return found if lead in (".", "\n") and first == at else None
    if link == ",":
        # "The resort of Goa, India" lies in India.
        if found != bare and is_in("place", head.folded):
            return None
        # In "Ann Lee, the director, Bob Ray" and "As a director, Bob Ray" the phrase is not his, or not his alone.
        outer = before[first - 2].text.lower() if first > 1 else "."
        opens = (lead in _ARTICLES - {"a", "an"} and outer not in (",", "as", "and")) or lead in (".", "said", "\n")
        return found if opens or (before[first].text.endswith(POSSESSIVE) and lead != ",") else None
    return found


def _first_modifier(before: list[_Word], head: int) -> int:
    """A plain word may be a verb, as in "Chelsea beat striker X". One counts only after "the" or "the French"."""
    first = head
    for at in range(head - 1, max(head - 1 - MOST_MODIFIERS, -1), -1):
        word, left = before[at].text, before[at - 1].text if at else "."
        if word in ("and", "&", "of") and (_are_alike(left, word, before[first].text) or _joins_a_name(left, word)):
            continue
        if not word[0].isalnum() or is_boundary(word) or (is_in("passing", word) and not _in_a_name(before, at)):
            break
        if word[0].isupper():
            if left in '.!?:\n"“' and word.endswith(("ly", "ing", "ed")) and word not in _NAMES_LIKE_VERBS:
                break
        elif not (is_in("modifiers", word) or noun(word) or _ADJECTIVE.fullmatch(word)):
            is_enclosed = left.lower() in _ARTICLES or (
                at > 1 and before[at - 2].text.lower() in _ARTICLES and _NATIONAL.fullmatch(left)
            )
            if not is_enclosed or not word.isalpha() or (word.endswith(("ed", "s")) and not word.endswith("ics")):
                break
        first = at
        if word.lower() == "former":
            break
    return first


def _in_a_name(before: list[_Word], at: int) -> bool:
    """As "New" in "New Zealand captain" and "First" in "Scottish First Minister"."""
    return before[at].text[0].isupper() and before[at + 1].text[0].isupper() and before[at].text in ("New", "First")


def _one_of_several(text: str, word: _Word, name: int) -> _Word | None:
    """The "sprinter" of "sprinters Ann Lee and Bob Ray"."""
    head = noun(word.text[:-1]) if word.text.endswith("s") and word.text.islower() else None
    is_list = head and not head.vague and _LIST.match(text, name)
    return _Word(word.text[:-1], word.start, word.end - 1) if is_list else None


def _joins_a_name(left: str, word: str) -> bool:
    """As in "Bank of England governor" and "British and Irish Lions coach"."""
    if word == "of":
        return left.istitle() and (is_in("institutions", left) or left in ("Republic", "House"))
    return word == "and" and left.istitle() and left.endswith("ish")


def _are_alike(left: str, word: str, right: str) -> bool:
    """As in "chairman and chief executive", and not in "Ann Lee and director"."""
    return word != "of" and left.islower() and right.islower() and bool(noun(left) or is_in("modifiers", left))
