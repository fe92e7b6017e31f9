"""The years of birth and death that a text states right after a mention."""

import re
from typing import Literal, NamedTuple

_SHORTEST_LIFE, _LONGEST_LIFE = 20, 110

_YEAR = r"(?:1\d|20)\d\d\b"
_DATE = (
    r"(?:(?:\d\d?(?:st|nd|rd|th|er|\.)?\s(?:de\s|of\s)?[^\W\d]{3,10}\.?,?\s(?:de\s)?"
    r"|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?\s(?:\d\d?(?:st|nd|rd|th)?,?\s)?"
    rf"|\d\d?[./]\d\d?[./])?{_YEAR})"
)
DATE = re.compile(_DATE)
_LIFE = re.compile(rf"(?:\s?\((?:[^()\d]{{0,60}}[;,]\s)?|,\s)({_DATE})[^()\d]{{0,40}}?\s?[-–—]{{1,2}}\s?({_DATE})")
_BORN = r"(?:born|b\.|née?|naci(?:d[oa]|ó)|geboren|geb\.|nat[oa]|nascid[oa]|născută?|родена?|родил(?:ся|ась)|\*)"
_DIED = r"(?:died|d\.|passed away|morte?|murió|falleci(?:d[oa]|ó)|gestorben|starb|morto|a murit|почина|умер(?:ла)?|†)"
_EVENT = re.compile(rf"[\s,(]{{1,4}}(?:\d\d,\s)?(?:(?:who\s)?(?:was|est|è|е|s-a)\s)?(?:({_BORN})|{_DIED}):?\s", re.I)
_DEATH = re.compile(rf"[\s,;]{_DIED}:?\s", re.I)
_CLAUSE = re.compile(r"(?:[^.;()\n]|\.(?!\s[^\W\d]|\s\s)|(?<=\D\d)\.|(?<=\D\d\d)\.|\n(?!\n)){0,80}")
_KIN = re.compile(r"\b(?:son|daughter|married|wife|husband|to|and|who|when|after|before)\b|, [a-z]+ed\b")
_CREDENTIALS = re.compile(r"(?:(?<=[JS]r)\.)?(?:,?\s(?:Ph\.?\s?D|M\.?D|Esq|[OMCK]BE|FRS)\b\.?){0,3}")
_PRONOUN = re.compile(r"(?:\s?\([^()]{0,120}\))?[^.\n]{0,200}\.\s{1,2}(?:He|She)\b")
_KINSFOLK = re.compile(r"\b(?:son|daughter|married|wife|husband|father|mother|brother|sister|child)")
_ANY_YEAR = re.compile(_YEAR)


class LifeDate(NamedTuple):
    kind: Literal["born", "died"]
    year: int
    start: int
    end: int


class Event(NamedTuple):
    """The words after "born" or "died" that still speak of it."""

    kind: Literal["born", "died"]
    start: int
    end: int


def life_dates(text: str, at: int) -> list[LifeDate]:
    """`at` is the end of a mention, so a neighbour's dates are passed over."""
    if not _ANY_YEAR.search(text, at, at + 300):
        return []
    at = _end(_CREDENTIALS, text, at)
    if (life := _LIFE.match(text, at)) and _SHORTEST_LIFE <= int(life[2][-4:]) - int(life[1][-4:]) <= _LONGEST_LIFE:
        return [LifeDate("born", int(life[1][-4:]), *life.span(1)), LifeDate("died", int(life[2][-4:]), *life.span(2))]
    events = life_events(text, at)
    if not events and (pronoun := _PRONOUN.match(text, at)) and not _KINSFOLK.search(pronoun[0]):
        events = life_events(text, pronoun.end())
    dates = ((event.kind, DATE.search(text, event.start, event.end)) for event in events)
    return [LifeDate(kind, int(date[0][-4:]), *date.span()) for kind, date in dates if date]


def life_events(text: str, at: int) -> list[Event]:
    event = _EVENT.match(text, at)
    if not event:
        return []
    events = [_event("born" if event[1] else "died", text, event.end())]
    if event[1] and (death := _DEATH.search(text, event.end(), _end(_CLAUSE, text, event.end()) + 10)):
        events.append(_event("died", text, death.end()))
    return events


def _event(kind: Literal["born", "died"], text: str, at: int) -> Event:
    end = _end(_CLAUSE, text, at)
    other = _KIN.search(text, at, end) or _DEATH.search(text, at, end)
    return Event(kind, at, other.start() if other else end)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
