"""The wordings that state a fact. Each is anchored at a mention, so that a neighbour's facts are passed over."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...graph.text.folding import fold
from ..names.life import DATE, life_events
from .phrases import Description, Stretch, description_after, is_a_post, is_complete, past, proper_name
from .titles import description_before
from .vocabulary import Noun, is_in, is_institution, trade_of


class Statement(NamedTuple):
    kind: str
    value: str
    start: int
    end: int
    head: Noun | None = None
    employer: str | None = None


_REACH = 250
_MOST_ADDRESSES = 200

_ASIDES = re.compile(
    r"(?:,?\s(?:Jr|Sr|I{2,3}|Ph\.?\s?D|M\.?D|Esq|[OMC]BE|FRS|QC|Inc|Ltd|Corp|[Pp]lc)\b\.?){0,3}"
    r"(?:\s?\([^()]{0,120}\))?(?:,\s\d\d(?=,\s(?!of\s)))?"
)
_COPULA = re.compile(
    r",?\s(?:who\s|which\s)?(?:(?:is|was|has been)(?:\s(?:appointed|elected|named)(?:\sas)?)?|became|"
    r"(?:has\s)?(?:serve[sd]|work(?:s|ed))\sas|es|fue|est|était|ist|war|è|é|este|е)\s"
)
_APPOSITION = re.compile(r"\s?[,:(|–—]\s{0,2}|\s-{1,2}\s|\s?\n\n?")
_ATTACHED = re.compile(r",?\s((?:is|works|teaches)\s(?:at|for)|of|from)\s(?:the\s)?|\s?[,(]\s?|\n\n?")
_RESIDENCE = re.compile(r",?\s(?:\d\d,\sof|(?:who\s|now\s)?(?:live[sd]|resides|grew up|is based)\sin|a native of)\s")
_IN = re.compile(r"\b(?:in|à|en|в)\s")
_ACRONYM = re.compile(r"[A-Z]{3,5}\b(?!\s[A-Z]{2})|[A-Z]{2}\s[A-Z][a-z]")
_NEXT_ENTRY = re.compile(r"(?:\(s\))?\s?:")
_REGION = re.compile(r",\s")
_PRONOUN = re.compile(r"(?:[^.\n]|\n(?!\n)){0,200}\.\s{1,2}(?:He|She)\b")
_SHORT_TITLE = re.compile(r"\b([A-Z][a-z]{1,3})\.?\s(?:Dr\.?\s)?$")
_CREDIT = re.compile(r"\b(\w+) [Bb]y:?\s$")
_LETTERS = re.compile(r",? ((?:[A-Z]\.?){2,4})(?!\w|,? \d{5})")
_SENTENCE_GOES_ON = re.compile(r" [a-z]{3}(?<!and)")
_NAME_GOES_ON = re.compile(r" [A-Z][a-z]")
_LOCAL_PART = re.compile(r"[\w.+-]{1,40}$")
_DOMAIN = re.compile(r"@[\w-]{1,60}(?:\.[\w-]{1,60}){0,5}\.[a-zA-Z]{2,10}\b")


def about_mention(text: str, start: int, end: int, *, full: bool) -> Iterator[Statement]:
    """A surname alone is more often somebody else's, so less is read beside it."""
    yield from _before(text, start, end, full)
    yield from _predicates(text, end)
    if full:
        if letters := _LETTERS.match(text, end):
            yield from _listed_trade("credentials", letters)
        after = past(_ASIDES, text, end)
        yield from _beside(text, after)
        if _opens_sentence(text, start) and (pronoun := _PRONOUN.match(text, after)):
            yield from _predicates(text, pronoun.end())


def addresses(first: str, last: str, text: str, mentions: list[int]) -> Iterator[Statement]:
    """Those that spell out the name, or that have a part of it and stand beside a mention."""
    for domain in islice(_DOMAIN.finditer(text), _MOST_ADDRESSES):
        if local := _LOCAL_PART.search(text, max(domain.start() - 40, 0), domain.start()):
            letters = "".join(filter(str.isalpha, fold(local[0])))
            spelt = re.fullmatch(rf"(?:{first}|{first[0]})\w?{last}|{last}(?:{first}|{first[0]})", letters)
            is_part = letters in (first, last, first + last[0]) or (len(letters) > 4 and letters in first[0] + last)
            if spelt or (is_part and any(abs(local.start() - start) < _REACH for start in mentions)):
                yield Statement("email", local[0] + domain[0], local.start(), domain.end())


def _opens_sentence(text: str, start: int) -> bool:
    """Only then is the bearer likely to be the "He" of the next one."""
    before = text[max(start - 8, 0) : start].rstrip(" ")
    return not before or before[-1] in ".!?\n"


def _before(text: str, start: int, end: int, full: bool) -> Iterator[Statement]:
    if found := description_before(text, start):
        # "The city of Leeds's council" is Leeds, but "the state of Iraq's economy" is no state.
        is_an_owner = text.endswith(" of ", 0, start) and text[end : end + 1] in ("'", "’")
        # "Attorney: Ann Lee was wrongly searched" is a headline that quotes somebody else.
        is_quoted = ":" in text[found.end : start] and _SENTENCE_GOES_ON.match(text, end)
        if not (is_an_owner or is_quoted or (not full and _NAME_GOES_ON.match(text, end))):
            yield from _described(text, found)
    elif title := _SHORT_TITLE.search(text, max(start - 12, 0), start):
        yield from _listed_trade("abbreviations", title)
    elif full and (credit := _CREDIT.search(text, max(start - 20, 0), start)):
        yield from _listed_trade("credits", credit)


def _listed_trade(table: str, found: re.Match[str]) -> Iterator[Statement]:
    if trade := trade_of(table, found[1]):
        yield Statement("occupation", trade, *found.span(1), Noun(trade, frozenset({"person"}), False))


def _predicates(text: str, at: int) -> Iterator[Statement]:
    """Those with a verb: "was born in", "is a professor at", "lives in"."""
    for event in life_events(text, at):
        places = (gap.end() for gap in _IN.finditer(text, event.start, event.end) if not DATE.match(text, gap.end()))
        if event.kind == "born" and (place := next(places, None)):
            yield from _place(text, place)
    at = past(_ASIDES, text, at)
    if (copula := _COPULA.match(text, at)) and (found := description_after(text, copula.end())):
        if not text.startswith(("'s", "’s"), found.end):
            yield from _described(text, found)
    elif residence := _RESIDENCE.match(text, at):
        yield from _place(text, residence.end())


def _beside(text: str, at: int) -> Iterator[Statement]:
    """Those without a verb: ", professor at", " of Yale University", or the next line of an address."""
    if (gap := _APPOSITION.match(text, at)) and (found := description_after(text, gap.end())):
        # In "Without X, the coach said" the phrase is a subject, and "Publisher:" starts the next entry of a form.
        speaks = found.start == gap.end() and text.startswith((" said", " says", " told"), found.end)
        if (speaks or is_complete(text, found.end)) and not _NEXT_ENTRY.match(text, found.end):
            yield from _described(text, found)
    elif (gap := _ATTACHED.match(text, at)) and (named := proper_name(text, gap.end())):
        name = text[named.start : named.end]
        if _is_employer(name) or (gap[1] and (is_in("institutions", name.split()[-1]) or _ACRONYM.match(name))):
            yield Statement("affiliation", name, *named)
        elif gap[1] and (region := _region(text, named)) and is_in("regions", text[slice(*region)].split()[-1]):
            yield from _place(text, named.start)


def _is_employer(name: str) -> bool:
    """Not a heading such as "Attended Smith College", "Art Department" or "Yale University Talks"."""
    parts = name.split()
    is_whole = (" of " in name or is_in("employers", parts[-1]) or is_in("employers", parts[0])) and parts[
        -1
    ] != "Press"
    return (
        is_institution(name, "employers")
        and is_whole
        and not is_a_post(name)
        and not name.endswith("Department")
        and not parts[0].endswith(("ed", "ing"))
    )


def _described(text: str, found: Description) -> Iterator[Statement]:
    employer = text[found.employer.start : found.employer.end] if found.employer else None
    kind = "occupation" if "person" in found.head.kinds else "type"
    yield Statement(kind, text[found.start : found.end], found.start, found.end, found.head, employer)
    if found.employer and employer:
        yield Statement("affiliation", employer, *found.employer)


def _place(text: str, at: int) -> Iterator[Statement]:
    """A town, and its region if one follows."""
    if town := proper_name(text, at, joined=False):
        end = (_region(text, town) or town).end
        yield Statement("place", text[at:end], at, end)


def _region(text: str, town: Stretch) -> Stretch | None:
    comma = _REGION.match(text, town.end)
    region = proper_name(text, comma.end(), joined=False) if comma else None
    return region if region and is_complete(text, region.end) else None
