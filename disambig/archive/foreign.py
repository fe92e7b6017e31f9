"""Names in languages other than English, which the tagger cannot read."""

import numpy as np

from ...graph.text.tokens import CAPITALISED
from ..names.lexicon import is_given_name
from ..names.vocabulary import FORMS_OF_ADDRESS, PARTICLES
from ..names.wording import Word, Wording
from .tagger import KINDS, Tagged, Tagger

_MOST_WORDS = 3


def foreign_names(wording: Wording, tagger: Tagger) -> list[Tagged]:
    """People with a known given name or a form of address, and well-known names that English spells alike."""
    marks = tagger.describer.known_names(wording.tokens).tolist()
    spans: list[Tagged] = []
    for first in np.flatnonzero(wording.tokens.flags & CAPITALISED).tolist():
        if spans and first < spans[-1].end:
            continue
        kind = KINDS[marks[first] // 4 - 1] if marks[first] & 1 else None
        end = next((at + 1 for at in range(first, len(marks)) if marks[at] & 2), first) if kind else first
        person = _person(wording, first)
        if person and (person.end > end or kind not in ("place", "organisation")):
            spans.append(person)
        elif kind and kind != "other" and (end - first > 1 or (kind != "person" and _is_telling(wording, first, kind))):
            spans.append(Tagged(first, end, kind))
    return spans


def _is_telling(wording: Wording, at: int, kind: str) -> bool:
    """A single word may as well be one of this language's own."""
    written = wording.written(at, at + 1)
    return (written.isupper() and len(written) > 2) or (kind == "place" and len(written) > 4)


def _person(wording: Wording, first: int) -> Tagged | None:
    start = word = wording.word_at(first)
    if not (start and word) or not (
        start.spelt in FORMS_OF_ADDRESS or (is_given_name(start.spelt) and len(start.spelt) > 2)
    ):
        return None
    names: list[Word] = []
    while len(names) < _MOST_WORDS and (following := wording.word_at(word.end)):
        if wording.gap(following.first) != (". " if word.is_initial else " "):
            break
        if not (following.capital or following.spelt in PARTICLES):
            break
        word = following
        names += [word] * word.capital
    if not names or names[-1].is_initial:
        return None
    return Tagged(start.end if start.spelt in FORMS_OF_ADDRESS else first, names[-1].end, "person")
