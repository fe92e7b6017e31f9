"""Reads the noun phrase that describes a name: "Tory leader" before it, "head of research at Gartner" after it.

There is no tagger. A phrase is built outwards from a listed noun, and stops at the first word in doubt.
"""

import re
from typing import NamedTuple

from ..names.lexicon import is_given_name
from .vocabulary import Noun, is_in, is_institution, noun

_WORD = r"[^\W_](?:[\w&]|['’.-](?=\w))*(?:(?<=\.[A-Z])\.|(?<=s)['’](?= ))?"
_SPACE = r"(?:[ \xa0]{1,2}|\n(?!\n))"
_NEXT_WORD = re.compile(rf"{_SPACE}?({_WORD}|&)")
_WORD_OR_MARK = re.compile(rf"{_WORD}|\n|\S")
_LOOK_BACK = 110
_MOST_MODIFIERS = 5
_LONGEST_NAME = 7
_LONGEST_FIELD = 4
_ARTICLES = frozenset({"a", "an", "the", "its", "his", "her", "their", "our"})
_OPENING = re.compile(
    r"(?:(?:an?|the|also|now|currently|formerly|un[ae]?|um|uma|eine?|el|la|o|\d\d-year-old)\s){0,3}", re.IGNORECASE
)
_HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "dame", "lord", "lady", "baroness"})
_PREPOSITION = re.compile(rf"{_SPACE}(?:[Ee]merit(?:us|a)\s)?(of|for|in|to|del?|du){_SPACE}(?:the\s|la\s)?")
_EMPLOYER = re.compile(rf"{_SPACE}(?:at|with){_SPACE}(?:the\s)?|(,\s|\n\n?|\s(?:in|from)\s(?:the\s)?)")
_AND = re.compile(r"\s(?:and|&)\s")
_PHRASE_END = re.compile(r"\s?(?:[^\w\s]|\n|$)|\s(?:at|with|in|for|of|and|who|from|since|until|on|to)\s")
_RANK = re.compile(r"(?:world|[A-Z]\w+) (?:number|No\.?) (?:one|two|three|four|five|\d\d?)(?= $)")
_ADJECTIVE = re.compile(r"\w+(?:onal|ical|tural|ental)|\d[\d,]*m|\w+-(?:based|born|winning|owned)")
_ABBREVIATIONS = frozenset({"St", "Mt", "Ft", "Univ", "Dept"})
_JOINERS = frozenset({"of", "for", "and", "&", "the", "de", "du", "la", "für"})
_SCHOLARS = frozenset({"professor", "lecturer", "student", "researcher", "instructor", "teacher", "specialist"})
_POSSESSIVE = ("'s", "’s", "s'", "s’")


class Span(NamedTuple):
    start: int
    end: int


class Description(NamedTuple):
    start: int
    end: int
    """Of the noun with its modifiers and its complement: "former professor of law"."""
    head: Noun
    employer: Span | None = None
    """What follows "at", or an institution's name on the next line."""


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def description_after(text: str, at: int) -> Description | None:
    """The phrase that starts at `at`, after any article."""
    start = at = past(_OPENING, text, at)
    found, modified = None, False
    for _ in range(_MOST_MODIFIERS + 1):
        word = _NEXT_WORD.match(text, at)
        if not word or _is_boundary(word[1]):
            break
        if head := noun(word[1]):
            found, modified = Description(start, word.end(), head), word.start(1) > start
        elif found and not (is_in("modifiers", word[1]) or (word[1].istitle() and text[found.start].isupper())):
            break
        elif is_in("passing", word[1].lower()) and word[1].islower():
            start = word.end() + 1
        at = word.end()
    if not found or found.start > found.end:
        return None
    whole = _completed(text, found)
    return whole if modified or not found.head.vague or whole.end > found.end or whole.employer else None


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
    for at in range(len(before) - 1, max(len(before) - _LONGEST_NAME - 3, -1), -1):
        if (head := noun(before[at].text)) and (found := _ending_at(text, before, at, head, link)):
            return found
    return None


def proper_name(text: str, start: int, *, joined: bool = True) -> Span | None:
    """Capitalised words, and if `joined` the small words between them."""
    at = end = start
    for _ in range(_LONGEST_NAME):
        word = _NEXT_WORD.match(text, at)
        if not word or (at == start and word.start(1) > at) or (at > start and text[at] == "\n"):
            break
        at = word.end()
        if word[1][0].isupper() and not _is_boundary(word[1]):
            at += word[1] in _ABBREVIATIONS and text[at : at + 1] == "."
            end = at
        elif not (joined and end > start and word[1] in _JOINERS):
            break
    return Span(start, end) if end > start + 1 else None


def past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def is_complete(text: str, end: int) -> bool:
    """Whether a phrase can end here, and is not the subject of a verb or the title of another name."""
    return bool(_PHRASE_END.match(text, end))


def _ending_at(text: str, before: list[_Word], at: int, head: Noun, link: str) -> Description | None:
    """The phrase around the noun `before[at]`, if it takes up all the words after that."""
    first = _first_modifier(before, at)
    bare = Description(before[first].start, before[at].end, head)
    found = bare if at == len(before) - 1 else _completed(text[: before[-1].end], bare)
    if max(found.end, found.employer.end if found.employer else 0) != before[-1].end:
        return None
    if found.employer and not link:
        return None
    if (head.vague and first == at and found == bare) or _is_surname(before, at):
        return None
    lead = before[first - 1].text.lower() if first else "."
    if first > 1 and before[first - 1].text == "The" and before[first - 2].text.isalpha():
        return None
    if link == "of":
        return found if found == bare and is_in("place", head.folded) else None
    if link == ":":
        return found if lead in (".", "\n") and first == at else None
    if link == ",":
        # In "Ann Lee, the director, Bob Ray" and "As a director, Bob Ray" the phrase is not his, or not his alone.
        outer = before[first - 2].text.lower() if first > 1 else "."
        opens = (lead in _ARTICLES - {"a", "an"} and outer not in (",", "as", "and")) or lead in (".", "said", "\n")
        return found if opens or (before[first].text.endswith(_POSSESSIVE) and lead != ",") else None
    return found


def _first_modifier(before: list[_Word], head: int) -> int:
    """A plain word may be a verb, as in "Chelsea beat striker X". One counts only just after an article."""
    first = head
    for at in range(head - 1, max(head - 1 - _MOST_MODIFIERS, -1), -1):
        word, left = before[at].text, before[at - 1].text if at else "."
        if word in ("and", "&", "of") and (_are_alike(left, word, before[first].text) or _joins_a_name(left, word)):
            continue
        if not word[0].isalnum() or _is_boundary(word) or (is_in("passing", word) and not _in_a_name(before, at)):
            break
        if word[0].isupper():
            if left in '.!?:\n"“' and word.endswith(("ly", "ing", "ed")) and word not in ("United", "Italy"):
                break
        elif not (is_in("modifiers", word) or noun(word) or _ADJECTIVE.fullmatch(word)):
            return at if left.lower() in _ARTICLES and word.isalpha() and not word.endswith(("ed", "s")) else first
        first = at
        if word.lower() == "former":
            break
    return first


def _in_a_name(before: list[_Word], at: int) -> bool:
    """As "New" in "New Zealand captain" and "First" in "Scottish First Minister"."""
    return before[at].text[0].isupper() and before[at + 1].text[0].isupper() and before[at].text in ("New", "First")


def _is_surname(before: list[_Word], at: int) -> bool:
    """As in "Ann Bishop, Bob Ray"."""
    return (
        at > 0
        and before[at].text.istitle()
        and before[at - 1].text.istitle()
        and is_given_name(before[at - 1].text.lower())
    )


def _joins_a_name(left: str, word: str) -> bool:
    """As in "Bank of England governor" and "British and Irish Lions coach"."""
    if word == "of":
        return left.istitle() and (is_in("institutions", left) or left in ("Republic", "House"))
    return word == "and" and left.istitle() and left.endswith("ish")


def _are_alike(left: str, word: str, right: str) -> bool:
    """As in "chairman and chief executive", and not in "Ann Lee and director"."""
    return word != "of" and left.islower() and right.islower() and bool(noun(left) or is_in("modifiers", left))


def _completed(text: str, found: Description) -> Description:
    """With a second noun, the complement and the employer that follow."""
    if (second := _AND.match(text, found.end)) and (word := _NEXT_WORD.match(text, second.end())):
        other = noun(word[1])
        if other and not other.vague and is_complete(text, word.end()):
            found = found._replace(end=word.end())
    for _ in range(2):
        found = _with_complement(text, found)
    if not found.employer and (gap := _EMPLOYER.match(text, found.end)) and "person" in found.head.kinds:
        named = _described_name(text, gap.end())
        if named and (not gap[1] or is_institution(text[named.start : named.end])):
            return found._replace(employer=named)
    return found


def _with_complement(text: str, found: Description) -> Description:
    gap = _PREPOSITION.match(text, found.end)
    if not gap or (gap[1] == "in" and found.head.folded not in _SCHOLARS and "place" not in found.head.kinds):
        return found
    if named := _described_name(text, gap.end()):
        if text[named.end - 2 : named.end] in _POSSESSIVE:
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
        if not word or not word[1].islower() or (_is_boundary(word[1]) and word[1] != "and"):
            break
        at = word.end()
        if word[1] != "and" and is_complete(text, at):
            end = at
        if word[1] == "and" and not re.match(r"(?:\s\w+){1,2}\sat\s", text[at : at + 50]):
            break
    return end


def _described_name(text: str, start: int) -> Span | None:
    """A proper name, past any words that describe it: "security firm Sophos"."""
    at = start
    for _ in range(_LONGEST_FIELD):
        word = _NEXT_WORD.match(text, at)
        if not word or _is_boundary(word[1]):
            break
        at = word.end()
        head = noun(word[1].removesuffix("s")) if word[1].islower() else None
        if head and (named := proper_name(text, at + 1)) and text[at] == " ":
            return named
    return proper_name(text, start)


def _is_boundary(word: str) -> bool:
    return is_in("boundaries", word) and word.replace(".", "") != "US"
