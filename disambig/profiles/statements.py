"""The wordings that state a fact. Each is anchored at a mention, so that a neighbour's facts are passed over."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...graph.text.folding import fold, words
from .phrases import Phrase, is_organisation, occupation_after, occupation_before, proper_name


class Statement(NamedTuple):
    kind: str
    value: str
    key: str | None
    start: int
    end: int


_REACH = 250
_SHORTEST_LIFE, _LONGEST_LIFE = 20, 110
_MOST_ADDRESSES = 200

_YEAR = r"(?:1\d|20)\d\d\b"
_DATE = (
    r"(?:(?:\d\d?(?:st|nd|rd|th|er|\.)?\s(?:de\s|of\s)?[^\W\d]{3,10}\.?,?\s(?:de\s)?"
    r"|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?\s(?:\d\d?(?:st|nd|rd|th)?,?\s)?"
    rf"|\d\d?[./]\d\d?[./])?{_YEAR})"
)
_LIFE = re.compile(rf"(?:\s?\((?:[^()\d]{{0,60}}[;,]\s)?|,\s)({_DATE})[^()\d]{{0,40}}?\s?[-–—]{{1,2}}\s?({_DATE})")
_A_DATE = re.compile(_DATE)
_BORN = r"(?:born|b\.|née?|naci(?:d[oa]|ó)|geboren|geb\.|nat[oa]|nascid[oa]|născută?|родена?|родил(?:ся|ась)|\*)"
_DIED = r"(?:died|d\.|passed away|morte?|murió|falleci(?:d[oa]|ó)|gestorben|starb|morto|a murit|почина|умер(?:ла)?|†)"
_EVENT = re.compile(rf"[\s,(]{{1,4}}(?:\d\d,\s)?(?:(?:who\s)?(?:was|est|è|е|s-a)\s)?(?:({_BORN})|{_DIED}):?\s", re.I)
_DEATH = re.compile(rf"[\s,;]{_DIED}:?\s", re.I)
_CLAUSE = re.compile(r"(?:[^.;()\n]|\.(?!\s[^\W\d]|\s\s)|(?<=\D\d)\.|(?<=\D\d\d)\.|\n(?!\n)){0,80}")
_KIN = re.compile(r"\b(?:son|daughter|married|wife|husband|to|and|who|when|after)\b")
_IN = re.compile(r"\b(?:in|at|à|en|в)\s")

_MIDDLE = re.compile(r"\w+\s((?:\w\.\s?|\w\s){1,2}|\w{3,}\s(?:\w\.\s)?)[\w'’-]+")
_INVERTED_MIDDLE = re.compile(r"\s([A-Z])(?:\.|(?=,))")
_SUFFIX = re.compile(r"(?:,?\s(?:Jr|Sr|I{2,3}|Ph\.?\s?D|M\.?D|Esq|[OMC]BE|FRS)\b\.?){0,3}")
_BRACKETS = re.compile(r"\s?\([^()]{0,120}\)")
_COPULA = re.compile(
    r",?\s(?:who\s)?(?:is|was|has been|became|serve[sd] as|work(?:s|ed) as|es|fue|est|était|ist|war|è|é|este|е)\s"
)
_APPOSITION = re.compile(r"\s?[,:(|–—-]\s{0,2}|\n\n?")
_ANOTHER_NAME = re.compile(r",?\s[A-Z][a-z]+\s(?:[A-Z]\.\s)?[A-Z]")
_EMPLOYER = re.compile(r"\s(?:at|of|with|for|from|in)\s(?:the\s)?|,\s|\n\n?")
_ATTACHED = re.compile(r",?\s(?:(?:is\s|works\s|teaches\s)?(?:at|with)|(of|from))\s(?:the\s)?|\s?[,(|–-]\s?|\n\n?")
_RESIDENCE = re.compile(r",?\s(?:\d\d,\sof|(?:who\s|now\s)?(?:live[sd]|resides|grew up|is based)\sin|a native of)\s")
_ACRONYM = re.compile(r"[A-Z]{3,5}\b(?!\s[A-Z]{2})|[A-Z]{2}\s[A-Z][a-z]")
_REGION = re.compile(r",\s")
_PRONOUN = re.compile(r"(?:[^.\n]|\n(?!\n)){0,200}\.\s{1,2}(?:He|She)\b")
_WORD_BEFORE = re.compile(r"(\w+)\.?\s$")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "professor"})
_NO_MIDDLE_NAMES = frozenset({"and", "the", "und", "for", "with", "von", "van", "del"})
_LOCAL_PART = re.compile(r"[\w.+-]{1,40}$")
_DOMAIN = re.compile(r"@[\w-]{1,60}(?:\.[\w-]{1,60}){0,5}\.[a-zA-Z]{2,10}\b")


def about_full_name(name: list[str], text: str, start: int, end: int) -> Iterator[Statement]:
    written = words(text[start:end])
    if len(name) > 1 and not {name[0], name[0][0]} & {written[0], written[-1]}:
        return
    if len(name) == 2 and written == name[::-1] and (initial := _INVERTED_MIDDLE.match(text, end)):
        end = initial.end()
        yield Statement("middle_name", f"{initial[1]}.", None, start, end)
    elif len(name) == 2 and written[0] == name[0] and written[1] not in _NO_MIDDLE_NAMES:
        middle = _MIDDLE.fullmatch(text, start, end)
        if middle and (middle[1][0].isupper() or "." in middle[1]):
            yield Statement("middle_name", middle[1], None, start, end)
    if len(name) > 1 and name[0] not in written:
        # "M. Jordan" may as well be Mary.
        return
    yield from _before(text, start)
    end = _past(_SUFFIX, text, end)
    if (life := _LIFE.match(text, end)) and _SHORTEST_LIFE <= int(life[2][-4:]) - int(life[1][-4:]) <= _LONGEST_LIFE:
        yield Statement("born", life[1], life[1][-4:], *life.span(1))
        yield Statement("died", life[2], life[2][-4:], *life.span(2))
    yield from _predicates(text, end)
    yield from _beside(text, _past(_BRACKETS, text, end))
    if pronoun := _PRONOUN.match(text, _past(_BRACKETS, text, end)):
        yield from _predicates(text, pronoun.end())


def about_surname(text: str, start: int, end: int) -> Iterator[Statement]:
    """Nothing after another given name, which is a relative's."""
    before = _WORD_BEFORE.search(text, max(start - 20, 0), start)
    if not before or not before[1][0].isupper() or before[1].lower() in _TITLES:
        yield from _predicates(text, end)


def addresses(name: list[str], text: str, mentions: list[int]) -> Iterator[Statement]:
    """Those that spell out the name, or that have a part of it and stand beside a mention."""
    first, last = name[0], name[-1]
    for domain in islice(_DOMAIN.finditer(text), _MOST_ADDRESSES):
        if local := _LOCAL_PART.search(text, max(domain.start() - 40, 0), domain.start()):
            letters = "".join(filter(str.isalpha, fold(local[0])))
            spelt = re.fullmatch(rf"(?:{first}|{first[0]})\w?{last}|{last}(?:{first}|{first[0]})", letters)
            is_part = letters in (first, last, first + last[0]) or (len(letters) > 4 and letters in first[0] + last)
            if spelt or (is_part and any(abs(local.start() - start) < _REACH for start in mentions)):
                address = local[0] + domain[0]
                yield Statement("email", address, address.lower(), local.start(), domain.end())


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _stated(kind: str, text: str, phrase: Phrase) -> Statement:
    return Statement(kind, text[phrase.start : phrase.end], phrase.head, phrase.start, phrase.end)


def _before(text: str, start: int) -> Iterator[Statement]:
    if occupation := occupation_before(text, start):
        yield _stated("occupation", text, occupation)


def _predicates(text: str, at: int) -> Iterator[Statement]:
    """Those with a verb: "was born in", "is a professor at", "lives in"."""
    if event := _EVENT.match(text, at):
        yield from _event("born" if event[1] else "died", text, event.end())
        if event[1] and (death := _DEATH.search(text, event.end(), _past(_CLAUSE, text, event.end()) + 10)):
            yield from _event("died", text, death.end())
    at = _past(_BRACKETS, text, at)
    if (copula := _COPULA.match(text, at)) and (occupation := occupation_after(text, copula.end())):
        yield from _employment(text, occupation)
    elif residence := _RESIDENCE.match(text, at):
        yield from _place(text, residence.end())


def _beside(text: str, at: int) -> Iterator[Statement]:
    """Those without a verb: ", professor at", " of Yale University", or the next line of an address."""
    if (gap := _APPOSITION.match(text, at)) and (occupation := occupation_after(text, gap.end())):
        # In a list, a title as often belongs to the next person.
        if not _ANOTHER_NAME.match(text, occupation.end) or text[occupation.end] == ",":
            yield from _employment(text, occupation)
    elif (gap := _ATTACHED.match(text, at)) and (named := proper_name(text, gap.end())):
        if is_organisation(text[named.start : named.end]) or (gap[1] and _ACRONYM.match(text, named.start)):
            yield _stated("affiliation", text, named)
        elif gap[1] and _REGION.match(text, named.end):
            yield from _place(text, named.start)


def _employment(text: str, occupation: Phrase) -> Iterator[Statement]:
    yield _stated("occupation", text, occupation)
    if (gap := _EMPLOYER.match(text, occupation.end)) and (named := proper_name(text, gap.end())):
        preposition = next(iter(gap[0].split()), ",")
        if is_organisation(text[named.start : named.end]) or preposition in ("at", "with", "for", "of"):
            yield _stated("affiliation", text, named)
        elif preposition in ("in", "from"):
            yield from _place(text, named.start)


def _event(kind: str, text: str, at: int) -> Iterator[Statement]:
    end = _past(_CLAUSE, text, at)
    if other := _KIN.search(text, at, end) or _DEATH.search(text, at, end):
        end = other.start()
    if date := _A_DATE.search(text, at, end):
        yield Statement(kind, date[0], date[0][-4:], *date.span())
    for preposition in _IN.finditer(text, at, end):
        if kind == "born" and not _A_DATE.match(text, preposition.end()):
            yield from _place(text, preposition.end())
            break


def _place(text: str, at: int) -> Iterator[Statement]:
    """A town, and its region if one follows."""
    if town := proper_name(text, at, joined=False):
        comma = _REGION.match(text, town.end)
        region = comma and not _A_DATE.match(text, comma.end()) and proper_name(text, comma.end(), joined=False)
        end = region.end if region else town.end
        yield Statement("place", text[at:end], fold(text[at : town.end]), at, end)
