"""Mends the tagger's slips by what the rest of the document and of the archive show."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from ...graph.support.hashing import among
from ...graph.text.tokens import CAPITALISED
from ..names.lexicon import is_given_name, is_ordinary, lexicon
from ..names.vocabulary import (
    CALENDAR,
    CREDENTIALS,
    FORMS_OF_ADDRESS,
    FUNCTION_WORDS,
    LEGAL_FORMS,
    PARTICLES,
    TITLES,
    is_east_asian_surname,
)
from ..names.wording import Wording
from ..names.written import is_name_like, title_before
from .bodies import body_key
from .tagger import Tagged

_BREAK = re.compile(r"[()\[\]|;:!?]")
_NATIONAL = re.compile(r"[A-Z][a-z]+(?:[cs]h|ts)(?:wo)?man|Briton|Republican|Democrat|Tory")
_LINKS = FUNCTION_WORDS | PARTICLES | {"s"}
_NO_NAMES = TITLES | PARTICLES | CREDENTIALS | CALENDAR | {f"{day}s" for day in CALENDAR} | FUNCTION_WORDS - {"who"}
_OFFICES = frozenset(["president", "minister", "chancellor", "senator", "governor", "mayor", "judge", "coach"])
_LONGEST = 5
_BEFORE_PLACES = frozenset(["in", "the", "at", "near", "across"])


def trimmed(wording: Wording, spans: list[Tagged]) -> Iterator[Tagged]:
    """A name holds no bracket, does not end in "and", and is more than a title."""
    for span in spans:
        cuts = [at for at in range(span.first + 1, span.end) if _starts_another(wording, span, at)]
        for first, end in pairwise([span.first, *cuts, span.end]):
            while end > first and wording.written(end - 1, end) in _LINKS:
                end -= 1
            while first < end and wording.written(first, first + 1) in FUNCTION_WORDS:
                first += 1
            first += (
                end - first > 1
                and span.kind == "person"
                and bool(_NATIONAL.fullmatch(wording.written(first, first + 1)))
            )
            if 1 < end - first < 4 and end == span.end and wording.gap(end) == "-":
                end += _is_syllable(wording, Tagged(first, end, span.kind))
            if first >= end:
                continue
            spelt = wording.word(first, end).spelt
            opens_sentence = first in cuts and end - first == 1 and wording.gap(first).startswith(". ")
            if spelt and spelt not in _NO_NAMES and not (opens_sentence and is_ordinary(spelt)):
                yield Tagged(first, end, span.kind)


def _starts_another(wording: Wording, span: Tagged, at: int) -> bool:
    """A person's name ends with its sentence or the heading that the next word repeats, and a company's at Ltd."""
    if _BREAK.search(wording.gap(at)):
        return True
    before, word = wording.word(at - 1, at), wording.word(at, at + 1)
    if before.spelt in LEGAL_FORMS and wording.gap(at).startswith(". ") and at - span.first > 1:
        return word.spelt not in LEGAL_FORMS and word.spelt not in FUNCTION_WORDS
    is_whole_word = len(before.spelt) > 3 and before.spelt not in TITLES
    is_repeated = before.spelt == word.spelt and before.written != word.written
    return span.kind == "person" and is_whole_word and (wording.gap(at).startswith(". ") or is_repeated)


def _is_syllable(wording: Wording, span: Tagged) -> bool:
    """As the "in" after "Moon Jae" is, which has no capital for the tagger to see."""
    written = wording.written(span.end, span.end + 1)
    if not written.islower() or len(written) > 5 or written in ("led", "based", "style"):
        return False
    is_foreign = span.kind == "person" and not is_ordinary(written) and written != "esque"
    return is_foreign or is_east_asian_surname(wording.word(span.first, span.first + 1).spelt)


def mended(wording: Wording, spans: list[Tagged], kinds: Mapping[str, str]) -> list[Tagged]:
    """`kinds` has the kind that each name mostly has in the archive, by its `body_key`."""
    spans = [span._replace(kind=_kind(wording, span, kinds)) for span in spans]
    hashes = wording.tokens.hashes
    spans = list(_untangled(wording, spans))
    people = [span for span in spans if span.kind == "person"]
    in_full = {int(hashes[span.end - 1]) for span in people if span.end - span.first > 1}
    in_full |= {int(hashes[span.first]) for span in people if title_before(wording, span.first) in FORMS_OF_ADDRESS}
    alone = {int(hashes[span.first]) for span in people if span.end - span.first == 1}
    given = {int(hashes[span.first]) for span in people if span.end - span.first > 1} - in_full
    spans = [part for span in spans for part in _as_people(wording, span, in_full, alone - in_full, given)]
    companies = {int(hashes[span.first]) for span in spans if _has_legal_form(wording, span)} - in_full
    spans = [_as_company(wording, span, companies) for span in spans]
    return sorted([*spans, *_overlooked(wording, spans, in_full, given)])


def _untangled(wording: Wording, spans: list[Tagged]) -> Iterator[Tagged]:
    """Beside "Joe Biden", "Leah Millis Biden" is the end of a caption and the start of a sentence."""
    hashes = wording.tokens.hashes.data
    givens = {hashes[end - 1]: hashes[first] for first, end, kind in spans if kind == "person" and end - first == 2}
    for span in spans:
        first, end, kind = span
        if kind == "person" and end - first == 3 and givens.get(hashes[end - 1]) not in (None, *hashes[first:end]):
            middle = wording.word(first + 1, first + 2)
            if not middle.is_initial and middle.spelt not in PARTICLES and wording.gap(first + 1) == " ":
                yield from (Tagged(first, end - 1, kind), Tagged(end - 1, end, kind))
                continue
        yield span


def _kind(wording: Wording, span: Tagged, kinds: Mapping[str, str]) -> str:
    if _has_legal_form(wording, span):
        return "organisation"
    title, size = title_before(wording, span.first), span.end - span.first
    is_addressed = (title in FORMS_OF_ADDRESS and size < 4) or (title in _OFFICES and _is_a_name(wording, span))
    if is_addressed and not wording.written(*span[:2]).isupper():
        return "person"
    return kinds.get(body_key(wording.written(span.first, span.end)), span.kind)


def _is_a_name(wording: Wording, span: Tagged) -> bool:
    last = wording.word_before(span.end)
    return 1 < span.end - span.first < 4 and last is not None and is_name_like(last) and not last.is_initial


def _as_people(wording: Wording, span: Tagged, named: set[int], wanting: set[int], given: set[int]) -> Iterator[Tagged]:
    """A part of the name of somebody `named` is a person, and so is a name that ends in one `wanting` a given name."""
    last, size = int(wording.tokens.hashes[span.end - 1]), span.end - span.first
    first = _start_of_person(wording, span) if last in wanting else None
    if span.kind == "person":
        yield span
    elif (last in named or last in given) and size == 1 and not _follows_preposition(wording, span.first):
        yield span._replace(kind="person")
    elif last in named and size == 2 and _NATIONAL.fullmatch(wording.written(span.first, span.first + 1)):
        yield Tagged(span.first + 1, span.end, "person")
    elif first is None:
        yield span
    else:
        yield from [span._replace(end=first)] * (first - span.first > 1)
        yield Tagged(first, span.end, "person")


def _start_of_person(wording: Wording, span: Tagged) -> int | None:
    word = wording.word_before(span.end)
    while word and word.first > span.first and (before := wording.word_before(word.first)):
        if not (before.is_initial or before.spelt in PARTICLES):
            is_whole = before.first == span.first and (is_name_like(before) or before.spelt in lexicon().surnames)
            return max(before.first, span.first) if is_whole or is_given_name(before.spelt) else None
        word = before
    return None


def _follows_preposition(wording: Wording, first: int) -> bool:
    """As the Washington of "in Washington" does, which is a place even if Denzel is named."""
    return wording.follows(first, _BEFORE_PLACES)


def _overlooked(wording: Wording, spans: list[Tagged], surnames: set[int], given: set[int]) -> Iterator[Tagged]:
    """Words that the tagger passed over, though they are names elsewhere in the document."""
    hashes = wording.tokens.hashes
    kinds: dict[tuple[int, ...], str] = {(word,): "person" for word in given}
    kinds |= {tuple(hashes[first:end].tolist()): kind for first, end, kind in spans if kind != "other"}
    kinds |= {(word,): "person" for word in surnames}
    free = np.ones(len(hashes), bool)
    for span in spans:
        free[span.first : span.end] = False
    starts = among(hashes, np.array([words[0] for words in kinds], np.uint64))
    for at in np.flatnonzero(starts & free & (wording.tokens.flags & CAPITALISED > 0)).tolist():
        ahead = tuple(hashes[at : at + _LONGEST].tolist())
        size = next((size for size in range(len(ahead), 0, -1) if ahead[:size] in kinds), 0)
        word = wording.word(at, at + 1).spelt
        is_telling = size > 1 or (len(word) > 2 and (ahead[0] in surnames or not is_ordinary(word)))
        if size and is_telling and free[at : at + size].all():
            free[at : at + size] = False
            yield Tagged(at, at + size, kinds[ahead[:size]])


def _as_company(wording: Wording, span: Tagged, companies: set[int]) -> Tagged:
    """Beside "Burlington Industries Inc", "Burlington" is neither a place nor a person."""
    is_short = span.end - span.first == 1 and int(wording.tokens.hashes[span.first]) in companies
    is_plain = is_short and not title_before(wording, span.first) and not _follows_preposition(wording, span.first)
    return span._replace(kind="organisation") if is_plain else span


def _has_legal_form(wording: Wording, span: Tagged) -> bool:
    return span.end - span.first > 1 and wording.word(span.end - 1, span.end).spelt in LEGAL_FORMS - {"sa", "spa"}
