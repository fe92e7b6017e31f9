"""Everyone whom one document names, each with all their mentions: "Tony Blair" and "Mr Blair"."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ...graph.runs.model import Kind
from ..names.bearers import Bearer, Individual, bearer_of, people_of
from ..names.identity import Identity
from ..names.lexicon import formal_names, is_ordinary
from ..names.parsing import Name, parse_name
from ..names.vocabulary import OF_ORGANISATIONS, TITLES
from ..names.wording import Wording
from ..names.written import Written, title_before, with_generation
from .bodies import body_key, is_abbreviation, short_keys
from .tagger import Tagged


class Named(NamedTuple):
    """One bearer in one document."""

    kind: Kind
    key: str
    """A person's surname, or all of another name. Bearers are compared with those of the same key."""
    bearer: Bearer


def named_in(wording: Wording, spans: list[Tagged]) -> list[Named]:
    written = [with_generation(wording, _as_person(wording, span)) for span in spans if span.kind == "person"]
    suffixes = {one.end - 1 for one in written if one.name.generation and one.end - one.first > 1}
    written = [one for one in written if one.first not in suffixes]
    bodies: dict[str, list[Tagged]] = {}
    for span in spans:
        if (
            span.kind in ("organisation", "place")
            and span.first not in suffixes
            and (key := body_key(wording.written(span.first, span.end)))
        ):
            bodies.setdefault(key, []).append(span)
    return [*_people(wording, [one for one in written if one.name.family]), *_bodies(wording, bodies)]


def _as_person(wording: Wording, span: Tagged) -> Written:
    first, end = span.first, span.end
    while end - first > 1 and (word := wording.word(first, first + 1)).spelt in TITLES and not word.written.isupper():
        first += 1
    name = parse_name(wording.written(first, end))
    if not name.is_personal:
        *given, family = name.family_words or [""]
        name = Name(tuple(filter(None, given)), family)
    return Written(first, end, name, title_before(wording, first))


def _people(wording: Wording, written: list[Written]) -> Iterator[Named]:
    doubled = {(one.name.family, one.name.second_surname): one.name for one in written if one.name.second_surname}
    written = [_as_surnames(one, doubled) for one in written]
    full = [one for one in written if one.name.given]
    surnames = {one.name.family for one in full}
    by_word: dict[str, list[Written]] = {}
    for one in full:
        for word in _other_words(one.name):
            by_word.setdefault(word, []).append(one)
    by_surname: dict[str, list[Written]] = {}
    by_given_name: list[tuple[Written, Written]] = []
    for one in sorted(written, key=lambda one: one.first):
        if not one.name.given and one.name.family not in surnames and (owner := _called(one, by_word)):
            by_given_name.append((one, owner))
        else:
            by_surname.setdefault(one.name.family, []).append(one)
    people = [person for mentions in by_surname.values() for person in people_of(wording, mentions)]
    owners = {one.first: person for person in people for one in person.written}
    for one, owner in by_given_name:
        owners[owner.first].written.append(one)
    for person in people:
        name = person.identity.name
        if name.given or any(one.title for one in person.written) or _may_stand_alone(name, len(person.written)):
            yield Named("person", name.family, bearer_of(wording, person, all_full=not name.given))


def _as_surnames(written: Written, doubled: Mapping[tuple[str, str], Name]) -> Written:
    """Beside "Andres Lopez Obrador", "Lopez Obrador" has no given name."""
    name = doubled.get((" ".join(written.name.given), written.name.family))
    return written._replace(name=replace(name, given=())) if name else written


def _other_words(name: Name) -> set[str]:
    """What somebody may be called besides the surname."""
    return {*name.given, name.second_surname, *name.family_words, *formal_names().get(name.given[0], ())}


def _called(short: Written, by_word: Mapping[str, list[Written]]) -> Written | None:
    """The person, named last before it if possible, whose given name or other surname it is."""
    words = (short.name.family, *sorted(formal_names().get(short.name.family, ())))
    owners = next(filter(None, map(by_word.get, words)), None)
    return owners[max(bisect_left(owners, short.first, key=lambda one: one.first) - 1, 0)] if owners else None


def _may_stand_alone(name: Name, mentions: int) -> bool:
    return len(name.family) > 1 and (mentions > 1 or not is_ordinary(name.family))


def _bodies(wording: Wording, bodies: dict[str, list[Tagged]]) -> Iterator[Named]:
    forms = {key: wording.written(*spans[0][:2]) for key, spans in bodies.items()}
    longer: dict[str, list[str]] = {}
    for key in sorted(bodies, key=len, reverse=True):
        kind = bodies[key][0].kind
        fuller = [
            one for one in longer.get(key, ()) if kind == "organisation" or is_abbreviation(forms[key], forms[one])
        ]
        if len(fuller) == 1:
            bodies[fuller[0]] += bodies.pop(key)
        else:
            for short in short_keys(forms[key], kind):
                longer.setdefault(short, []).append(key)
    for key, spans in bodies.items():
        # "The University" is another one in every story.
        if len(key) > 1 and key not in OF_ORGANISATIONS:
            name = Name((), key, is_personal=False)
            body = Individual(Identity(name), [Written(span.first, span.end, name) for span in spans])
            yield Named("place" if spans[0].kind == "place" else "organisation", key, bearer_of(wording, body, True))
