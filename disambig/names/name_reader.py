"""Reads the name that stands around a surname: "Michael I. Jordan", "Jordan, M.", "Mr Jordan", "Peter Jordan Jr"."""

from dataclasses import replace

from . import vocabulary
from .lexicon import is_given_name, is_ordinary, lexicon
from .parsing import Name, given_parts
from .spelling import is_inflection
from .surnames import Surname
from .variants import same_given_name
from .vocabulary import GENERATIONS, PARTICLES, TITLES
from .wording import HYPHENS, Word, Wording
from .written import (
    Written,
    are_middle_names,
    follows_capital,
    is_compound,
    is_name_like,
    is_quoted,
    is_the_word,
    runs_on,
    title_before,
    with_generation,
    words_before,
)

_IN_ADDRESS = frozenset(["_", ".", "+", "-", "\n\n", "\t", "%20"])
_CLITICS = "ولبفכלובשה"
"""Arabic and Hebrew write "and", "to" and "with" as the first letter of the next word."""


class NameReader:
    """Reads anybody's name. The `sought` one only settles where a name starts."""

    def __init__(self, sought: Name) -> None:
        self._sought = sought
        self._bare = replace(sought, given=(), generation="", second_surname="")

    def read(self, wording: Wording, surname: Surname) -> Written | None:
        if not self._sought.is_personal:
            return Written(surname.first, surname.end, self._sought)
        family = wording.word(surname.first, surname.end)
        first = self._with_particles(wording, family)
        before = words_before(wording, first, family.capital)
        written = self._sought_before(wording, before, family, first)
        if self._sought.given and is_compound(wording, family, first, written is not None):
            return Written(first, surname.end, Name(("?",), ""), sure=False) if written else None
        if not written:
            written = self._otherwise(wording, before, family, first)
        if not written.name.given:
            return self._short(wording, written, family, surname.exact)
        if not surname.exact and all(len(word) == 1 for word in written.name.given):
            return None
        written = written._replace(title=title_before(wording, written.first))
        return with_generation(wording, self._with_second_surname(wording, written, family))

    def _with_particles(self, wording: Wording, family: Word) -> int:
        first = family.first
        while first and (wording.is_spaced(first) or wording.gap(first) in HYPHENS):
            word = wording.word(first - 1, first)
            if word.spelt not in PARTICLES:
                break
            is_ours = word.spelt in self._sought.particles
            if not is_ours and (is_given_name(word.spelt) if word.capital else not follows_capital(wording, word)):
                break
            first -= 1
        return first

    def _named(self, given: list[Word], first: int, family: Word, end: int | None = None) -> Written:
        parts = [part for word in given for part in given_parts(word.written, not family.written.isupper())]
        return Written(first, end or family.end, replace(self._bare, given=tuple(parts)))

    def _is_sought(self, word: Word, family: Word) -> bool:
        sought = self._sought.given
        if not sought or not word.spelt:
            return False
        if word.spelt in (sought[0], "".join(sought)):
            return len(word.spelt) > 1 or word.capital or not family.capital
        if len(sought[0]) == 1 or len(word.spelt) == 1 or (not word.capital and word.spelt in PARTICLES):
            return False
        if not family.capital and is_ordinary(word.spelt):
            return False
        return same_given_name(word.spelt, sought[0]) or self._is_inflected(word, family)

    def _is_inflected(self, word: Word, family: Word) -> bool:
        given = self._sought.given[0]
        if word.spelt[0] in _CLITICS:
            return word.spelt[1:] == given
        return family.spelt != self._sought.family and is_inflection(word.spelt, given)

    def _sought_before(self, wording: Wording, before: list[Word], family: Word, first: int) -> Written | None:
        """The sought given name, and what stands between it and the surname."""
        adjacent = wording.word(first - 1, first) if first else None
        is_close = wording.is_spaced(first) or wording.gap(first) in _IN_ADDRESS
        if (
            adjacent
            and not before
            and is_close
            and self._sought.given[:1] == (adjacent.spelt,)
            and not adjacent.is_initial
        ):
            return self._named([adjacent], adjacent.first, family)
        for at in range(len(before) - 1, -1, -1):
            word, middle = before[at], [one for one in before[at + 1 :] if not is_quoted(wording, one)]
            if word.spelt == family.spelt and word.spelt not in self._sought.given:
                break
            if at and is_quoted(wording, word) and self._is_sought(before[at - 1], family):
                continue
            if "".join(one.spelt for one in before[at:]) == "".join(self._sought.given):
                return Written(word.first, family.end, replace(self._bare, given=self._sought.given))
            if self._is_sought(word, family) and not word.is_initial and are_middle_names(wording, middle, family):
                written = self._named([word, *middle], word.first, family)
                if self._is_inflected(word, family):
                    given = (self._sought.given[0], *written.name.given[1:])
                    written = written._replace(name=replace(written.name, given=given))
                return written
        return None

    def _otherwise(self, wording: Wording, before: list[Word], family: Word, first: int) -> Written:
        """The sought name inverted, else any name in either order, else the surname alone."""
        given = self._any_given(wording, before, family)
        after = self._given_after(wording, family)
        is_listed = given and "\n" not in wording.gap(first) and (given[0].is_initial or is_given_name(given[0].spelt))
        if after and not is_listed and (not given or self._is_sought(after[0], family)):
            return self._named(after, first, family, after[-1].end)
        if given:
            return self._named(given, given[0].first, family)
        title = before[-1].spelt if before and before[-1].spelt in TITLES else ""
        return Written(first, family.end, self._bare, title)

    def _any_given(self, wording: Wording, before: list[Word], family: Word) -> list[Word]:
        start = len(before)
        while start and self._may_be_given(before[start - 1], family):
            start -= 1
        named = [word for word in before[start:] if not is_quoted(wording, word)]
        known = [at for at, word in enumerate(named) if word.is_initial or is_given_name(word.spelt)]
        is_titled = start > 0 and before[start - 1].spelt in TITLES
        if is_titled and len(named) < 3:
            return named
        if not known:
            # Before a single word, as in "Atari Jaguar", an unknown word is seldom a given name.
            return named[-1:] if family.capital and self._sought.given and not wording.is_germanic else []
        if named[known[0]].is_initial and known[0] and family.capital and "." not in wording.gap(named[known[0]].first):
            return named[known[0] - 1 :]
        named = named[known[0] :]
        if len(named) == 1 and named[0].is_initial:
            is_dotted = "." in wording.gap(named[0].end)
            if (not is_dotted and (named[0].spelt in "ai" or not family.capital)) or not self._sought.given:
                return []
        return named if are_middle_names(wording, named[1:], family) else named[-1:]

    def _may_be_given(self, word: Word, family: Word) -> bool:
        if word.written.isupper() and 1 < len(word.written) < 5 and not family.written.isupper():
            is_initials = len(word.written) < 4 and word.spelt[:1] == "".join(self._sought.given)[:1]
            return is_initials and word.spelt not in vocabulary.CREDENTIALS | vocabulary.CAPITALISED_WORDS
        if not family.capital and lexicon().lower_case.get(word.spelt, 0) > 1 and not word.is_initial:
            return False
        return is_name_like(word) and word.spelt != self._sought.family

    def _given_after(self, wording: Wording, family: Word) -> list[Word]:
        """As in a catalogue. Without a comma, only the sought given name or initials count."""
        has_comma = wording.gap(family.end).rstrip(" \xa0") == ","
        word = wording.word_at(family.end)
        if not word or not self._sought.given or not (has_comma or wording.is_spaced(family.end)):
            return []
        given = [word]
        while len(given) < 3 and (following := wording.word_at(given[-1].end)) and following.capital:
            if not runs_on(wording, given[-1]) or "\n" in wording.gap(following.first):
                break
            is_middle = is_given_name(following.spelt) and following.spelt != family.spelt and not given[-1].is_initial
            if following.is_initial or is_middle:
                given.append(following)
            elif "".join(one.spelt for one in (*given, following)) == "".join(self._sought.given):
                return [*given, following]
            elif following.spelt == family.spelt or (has_comma and is_name_like(following) and not word.is_initial):
                # "Jordan, Michael Smith" lists two people.
                return []
            else:
                break
        if word.is_initial or (word.written.isupper() and len(word.written) < 4 and not family.written.isupper()):
            return given if self._are_initials(wording, given, has_comma) else []
        if self._is_sought(word, family) and (word.capital or not family.capital):
            return given if word.capital or word.spelt == self._sought.given[0] else []
        return given if has_comma and word.capital and is_given_name(word.spelt) and len(given) > 1 else []

    def _are_initials(self, wording: Wording, given: list[Word], has_comma: bool) -> bool:
        """Not the words in "Smith, I think" and "Smith, MP", nor the next author's in "Smith, J. Jones"."""
        word, following = given[0], wording.word_at(given[-1].end)
        if not word.capital or word.spelt in vocabulary.CREDENTIALS or word.spelt in GENERATIONS:
            return False
        if word.spelt in ("a", "i") and len(given) == 1 and wording.is_spaced(word.end):
            return False
        if word.spelt[:1] == self._sought.given[0][0]:
            return True
        starts_name = following and following.capital and runs_on(wording, given[-1])
        return has_comma and word.is_initial and not starts_name

    def _short(self, wording: Wording, written: Written, family: Word, exact: bool) -> Written | None:
        if not self._sought.given:
            return written._replace(sure=exact)
        following = wording.word_at(family.end)
        is_followed = following and following.capital and wording.gap(family.end) == " " and len(following.spelt) > 2
        if (
            following
            and is_followed
            and written.title not in vocabulary.FORMS_OF_ADDRESS
            and following.spelt not in GENERATIONS
            and is_name_like(following)
        ):
            # It is the given name of somebody such as Jordan Henderson.
            return None
        if not written.title and is_the_word(wording, family):
            return None
        is_cased = family.written.lower() != family.written.upper()
        sure = exact and (family.capital or bool(written.title) or not is_cased)
        return with_generation(wording, written._replace(sure=sure))

    def _with_second_surname(self, wording: Wording, written: Written, family: Word) -> Written:
        second = self._sought.second_surname
        if second and family.spelt in (second, self._sought.family + second):
            given = tuple(word for word in written.name.given if word != self._sought.family)
            return written._replace(name=replace(written.name, given=given, second_surname=second))
        word = wording.word_at(written.end)
        if not word or written.end != family.end or not (wording.is_spaced(word.first) or word.spelt == second):
            return written
        is_spanish = word.capital and all(map(vocabulary.is_spanish_surname, (self._sought.family, word.spelt)))
        if is_spanish or (second and word.spelt == second):
            return written._replace(end=word.end, name=replace(written.name, second_surname=word.spelt))
        return written
