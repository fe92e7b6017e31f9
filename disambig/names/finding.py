"""Finds the bearers of a name in a document, and leaves other people's names alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...graph.text.tokens import CAPITALISED, Tokens
from .bearers import Bearer, Individual, bearer_of, people_of, unmentioned
from .identity import Identity
from .lexicon import is_given_name, lexicon
from .mentions import Mentions
from .name_reader import NameReader
from .parsing import UNSPACED, Name, name_words, parse_name
from .spelling import plain
from .surnames import Surname, SurnameFinder
from .unspaced import UnspacedFinder
from .variants import can_be_one
from .vocabulary import BEFORE_GIVEN_NAME, FORMS_OF_ADDRESS, is_east_asian_surname
from .wording import Wording
from .written import Written, is_name_like, title_before


class Sighting(NamedTuple):
    """What one document has of a name."""

    bearers: list[Bearer]
    """Those whom it names in full, the most mentioned first."""
    surname_only: Bearer | None
    """Without any such, the mentions of the surname that are nobody else's."""
    names_another: bool


class BearerFinder:
    def __init__(self, name: str, aliases: Sequence[str] = ()) -> None:
        self.name = parse_name(name)
        self._forms = [_FormFinder(form) for form in (name, *aliases) if parse_name(form).family]
        self.names = [form.name for form in self._forms] or [self.name]

    def find(self, text: str, tokens: Tokens) -> Sighting:
        wording = Wording(text, tokens)
        named: list[Individual] = []
        vague: list[Individual] = []
        names_another = False
        for form in self._forms:
            for person in form.people(wording):
                name = person.identity.name
                if not can_be_one(name, form.name):
                    names_another = True
                elif form.name.given and not name.given:
                    vague.append(person)
                elif form is self._forms[0]:
                    named.append(person)
                elif named:
                    named[0].written += person.written
                else:
                    named.append(Individual(person.identity._replace(name=self.name), person.written, person.dates))
        named.sort(key=lambda person: -len(person.written))
        if not self.name.given and len(named) > 1:
            named = [person for person in named if person.identity.name.given] or named[:1]
        all_full = not self.name.given or any(not form.name.given for form in self._forms)
        bearers = [bearer_of(wording, person, all_full) for person in named]
        return Sighting(bearers, bearer_of(wording, vague[0]) if vague and not named else None, names_another)

    def whole(self, text: str, tokens: Tokens) -> Bearer:
        """One bearer for a document that is known to be about the name: all its mentions, if it has any."""
        bearers, surname_only, _ = self.find(text, tokens)
        if len(bearers) < 2:
            return next(iter(bearers), surname_only) or unmentioned(self.name)
        places = sorted(place for one in bearers for place in zip(*one.mentions, one.spans, strict=True))
        firsts, ends, full, spans = zip(*places, strict=True)
        mentions = Mentions(np.array(firsts), np.array(ends), np.array(full))
        return Bearer(Identity(self.name), mentions, list(spans), [form for one in bearers for form in one.forms], [])

    def at(self, text: str, tokens: Tokens, spans: Sequence[tuple[int, int]]) -> Bearer:
        """The bearer whose mentions are known to be `spans`."""
        wording = Wording(text, tokens)
        written = [one for start, end in spans if (one := self._written_at(wording, start, end))]
        person = Individual(Identity(self.name), written)
        for at, part in enumerate(sorted(people_of(wording, written), key=lambda one: -len(one.written))):
            person.identity = person.identity.joined(part.identity) if at else part.identity
            person.dates += part.dates
        return bearer_of(wording, person, not self.name.given)

    def _written_at(self, wording: Wording, start: int, end: int) -> Written | None:
        first, last = wording.covering(start, end)
        if first >= last:
            return None
        name = parse_name(wording.text[start:end])
        if not name.given or not self.name.is_personal:
            name = replace(self.name, given=(), generation=name.generation)
        return Written(first, last, name, title_before(wording, first))


class _FormFinder:
    """For the name or for one alias."""

    def __init__(self, form: str) -> None:
        self.name = parse_name(form)
        self._unspaced = UnspacedFinder(self.name) if UNSPACED.search(form) else None
        self._surnames, self._reader = SurnameFinder(self.name), NameReader(self.name)
        self._given = SurnameFinder(Name((), self.name.given[0], is_personal=False)) if self.name.given else None
        parts = tuple(map(plain, name_words(form)))
        is_long = len(parts) > 2 and sum(len(part) > 1 for part in parts) > 1 and self.name.is_personal
        typed = Name((), "".join(parts), family_words=parts, is_personal=False)
        self._typed = SurnameFinder(typed) if is_long and not self.name.generation else None

    def people(self, wording: Wording) -> list[Individual]:
        if self._unspaced:
            found = self._unspaced.find(wording)
            return [Individual(Identity(self.name), found)] if found else []
        written: list[Written] = []
        for surname in self._surnames.find(wording):
            if (not written or written[-1].end <= surname.first) and (one := self._reader.read(wording, surname)):
                while written and written[-1].end > one.first:
                    written.pop()
                written.append(one)
        if self._typed:
            written = self._with_typed(self._typed.find(wording), written)
        people = people_of(wording, _credible(wording, written))
        ours = [
            person for person in people if person.identity.name.given and can_be_one(person.identity.name, self.name)
        ]
        if len(ours) == 1 or (not people and self._may_be_reversed()):
            alone = self._given_alone(wording, written, titled_only=not ours)
            if ours:
                ours[0].written += alone
            elif alone:
                people.append(Individual(Identity(alone[0].name), alone))
        return people

    def _with_typed(self, typed: list[Surname], written: list[Written]) -> list[Written]:
        """A long name counts word for word, even if it does not read as a person's."""
        starts = {one.first for one in written if one.name.given}
        missed = [Written(one.first, one.end, self.name) for one in typed if one.first not in starts]
        inside = {at for one in missed for at in range(one.first, one.end)}
        kept = [one for one in written if inside.isdisjoint(range(one.first, one.end))]
        return sorted(kept + missed, key=lambda one: one.first)

    def _may_be_reversed(self) -> bool:
        given = self.name.given
        return bool(given) and (is_east_asian_surname(given[0]) or not is_given_name(given[0]))

    def _given_alone(self, wording: Wording, taken: list[Written], titled_only: bool) -> list[Written]:
        """ "Sir Menzies" and "Ellen said", or "Mr Yamada" where the family name stood first."""
        given = "".join(self.name.given[:1])
        if not self._given or len(given) < 2:
            return []
        inside = {at for one in taken for at in range(one.first, one.end)}
        found = []
        for first, end, _ in self._given.find(wording):
            if first in inside or not wording.flags[first] & CAPITALISED:
                continue
            before, after = wording.word_before(first), wording.word_at(end)
            if after and after.capital and (wording.is_spaced(end) or wording.gap(end) == "-"):
                continue
            title = title_before(wording, first)
            in_a_name = before and before.capital and wording.is_spaced(first) and is_name_like(before)
            is_word = lexicon().lower_case.get(given, 0) > 1
            if title in FORMS_OF_ADDRESS | BEFORE_GIVEN_NAME | {"dr"} or not (titled_only or in_a_name or is_word):
                found.append(Written(first, end, Name((), self.name.family), title))
        return found


def _credible(wording: Wording, written: list[Written]) -> list[Written]:
    """A lower-case "carver" counts beside "alan carver", and an inflected surname beside any full name."""
    if all(one.sure for one in written):
        return written
    full = [one for one in written if one.name.given]
    in_lower_case = any(not wording.flags[one.first] & CAPITALISED for one in full) or wording.text.islower()
    is_named = bool(full) or any(one.sure for one in written)
    return [
        one
        for one in written
        if one.sure or one.name.given or (is_named if wording.flags[one.first] & CAPITALISED else in_lower_case)
    ]
