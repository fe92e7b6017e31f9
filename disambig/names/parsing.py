"""Takes a written name apart: "Dr. Ellen J. Marsh, PhD", "Marsh, Ellen", "Marsh EJ", "Li Xiaoming", "Acme Ltd"."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from ...graph.text.folding import words
from . import vocabulary
from .lexicon import is_given_name, is_ordinary, lexicon
from .spelling import plain
from .vocabulary import CREDENTIALS, GENERATIONS, LEGAL_FORMS, PARTICLES, TITLES

UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]")
"""Scripts in which no space need part a name from its neighbours."""

_ASIDE = re.compile(r"\([^()]*\)|(?<=\s)[\"“][^\"“”]+[\"”](?=\s)")
_YEARS = re.compile(r",\s*(?:(?:b|d|ca?|fl|born|died|approximately)\.?\s*)?-?\d{3,4}\b.*")
_LIFE = re.compile(r"[,(]\s*(\d{4})?\??\s?[-–]\s?(\d{4})?")
_DOTTED = re.compile(r"\b(?:Ph\.\s?D|D\.\s?Phil)\b|(?<=, )(?:[A-Z]\.){1,2}[A-Z]\b|(?<= )[SNB]\.(?:p\.)?[AV]\.?$")
_WORD = re.compile(r"[^\s.,_;:/]+")
_MARK = re.compile(r"[-‐‑–&+!?*'’@#|]")
_NUMERAL = re.compile(r"[IVX]{2,}")
_HYPHEN = re.compile(r"[-‐‑–]")


@dataclass(frozen=True)
class Name:
    """Its parts in plain spelling. A name that is no person's is all `family`."""

    given: tuple[str, ...]
    """The first and the middle names, each in full or as an initial."""
    family: str
    second_surname: str = ""
    generation: str = ""
    """`sr`, `jr`, `ii`, `iii` or `iv`."""
    particles: str = ""
    family_words: tuple[str, ...] = field(default=(), compare=False)
    """Where a text may put spaces in `family`."""
    is_personal: bool = field(default=True, compare=False)
    """False if it cannot be a person's. A single word may be."""


@lru_cache(maxsize=1 << 16)
def parse_name(text: str) -> Name:
    spoken, generation, inverted = _spoken(text)
    spelt = list(map(plain, spoken))
    if not inverted and _is_impersonal(text, spelt):
        parts = tuple(plain(part) for word in spoken for part in _MARK.split(word) if plain(part))
        return Name((), "".join(parts), family_words=parts, is_personal=False)
    if len(spoken) > 1 and not inverted:
        spoken = _family_last(spoken)
    *before, last = spoken
    second = ""
    if len(before) > 2 and before[-1] in ("y", "i") and vocabulary.is_spanish_surname(plain(before[-2])):
        before.pop()
    if len(before) > 1 and vocabulary.is_spanish_surname(plain(before[-1])):
        last, second = before.pop(), plain(last)
    parts = tuple(filter(None, map(plain, _HYPHEN.split(last))))
    particles = ""
    if len(parts) > 1 and parts[0] in PARTICLES:
        particles, parts = parts[0], parts[1:]
    while before and plain(before[-1]) in PARTICLES and (len(before) > 1 or before[0].islower()):
        particles = plain(before.pop()) + particles
    given = tuple(part for word in before for part in given_parts(word, clumped=not last.isupper()))
    return Name(given, "".join(parts), second, generation, particles, parts)


def given_parts(word: str, clumped: bool) -> list[str]:
    """ "Xiao-Ming" is one name, but "J-P" two initials, and so is "JP" if `clumped`."""
    parts = list(filter(None, map(plain, _HYPHEN.split(word))))
    if all(len(part) == 1 for part in parts):
        return parts
    if word.isupper() and len(word) == 1:
        return [parts[0][0]]
    if word.isupper() and len(word) <= 3 and clumped and (len(word) < 3 or not is_given_name(parts[0])):
        return list(plain(word))
    return ["".join(parts)]


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Equal for the ways of writing one name. Symbols count, since C, C# and C++ are different names."""
    name = parse_name(text)
    given = "".join(word if len(word) > 1 else f"{word}." for word in name.given)
    symbols = "".join(mark for mark in text if mark in "#&@" or unicodedata.category(mark)[0] == "S")
    key = f"{given}{name.particles}{name.family}{name.second_surname} {name.generation}".strip()
    return key + symbols or text.strip()


def name_words(text: str) -> list[str]:
    """The folded words of a name in speaking order, without "Dr.", "Jr.", "(footballer)" or ", 1963-"."""
    return words(" ".join(_spoken(text)[0]))


def years_in_name(text: str) -> tuple[int | None, int | None]:
    """Of birth and death, as catalogues add them: "Smith, John, 1941-2003"."""
    found = _LIFE.search(text)
    born, died = (int(year) if year else None for year in (found.groups() if found else (None, None)))
    return born, died


def _spoken(text: str) -> tuple[list[str], str, bool]:
    """The name's own words, its generation, and whether a comma put the family name first."""
    bare = _DOTTED.sub(_undotted, _YEARS.sub("", _ASIDE.sub(" ", text)))
    pieces = [found for piece in bare.split(",") if (found := _words_of(piece))] or [_words_of(text)]
    generation = ""
    for piece in reversed(pieces):
        while len(piece) > (piece is pieces[0]) and _is_suffix(piece[-1], sum(map(len, pieces)) - 1):
            generation = GENERATIONS.get(plain(piece.pop()), generation)
    family, *rest = [piece for piece in pieces if piece] or [[]]
    if rest and len(family) <= 3 and not any(plain(word) in vocabulary.OF_ORGANISATIONS for word in family):
        return _untitled(rest[0] + _untitled(family)), generation, True
    return _untitled([word for piece in (family, *rest) for word in piece]), generation, False


def _undotted(found: re.Match[str]) -> str:
    """ "Marsh, M.D." has initials, and "Ellen Marsh, M.D." a degree."""
    is_suffix = plain(found[0]) in CREDENTIALS | LEGAL_FORMS
    has_given = len(found.string[: found.start()].split()) > 1
    return plain(found[0]).upper() if is_suffix and (has_given or "," not in found.string) else found[0]


def _words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if plain(word)]


def _is_suffix(word: str, other_words: int) -> bool:
    """After a single word, capitals are initials, as in "Smith JR", but not in "Siemens AG"."""
    spelt = plain(word)
    if other_words == 1 and word.isupper() and (len(spelt) == 2 or _NUMERAL.fullmatch(word)):
        return spelt in ("ag", "sa", "nv", "bv")
    if spelt in LEGAL_FORMS and len(spelt) == 2:
        return spelt == "co" or word.isupper()
    return spelt in GENERATIONS or spelt in CREDENTIALS or spelt in LEGAL_FORMS


def _untitled(spoken: list[str]) -> list[str]:
    """ "Dr Pepper" and "General Motors" keep their first words."""
    while len(spoken) > 1 and plain(spoken[0]) in (TITLES if len(spoken) > 2 else vocabulary.FORMS_OF_ADDRESS):
        if len(spoken[0]) == 2 and spoken[0].isupper() and not spoken[-1].isupper():
            break
        spoken = spoken[1:]
    return spoken


def _is_impersonal(text: str, spelt: list[str]) -> bool:
    if not spelt or UNSPACED.search(text) or any(character.isdigit() for word in spelt for character in word):
        return True
    written = _words_of(_DOTTED.sub(_undotted, text))
    if (plain(written[-1]) in LEGAL_FORMS and plain(written[-1]) != spelt[-1]) or "&" in text:
        return True
    if len(spelt) == 1:
        return False
    if len(written) == 2 and _NUMERAL.fullmatch(written[1]) and is_given_name(spelt[0]):
        return True
    if vocabulary.OF_ORGANISATIONS.intersection(spelt) or {"the", "of", "and", "on", "for"}.intersection(spelt):
        return True
    if spelt[0] in TITLES and not written[0].isupper():
        return True
    known = lexicon().surnames
    return all(len(word) > 2 and is_ordinary(word) and word not in known for word in (spelt[0], spelt[-1]))


def _family_last(spoken: list[str]) -> list[str]:
    """Turns "Smith JA", "Smith J. A.", "SMITH John" and "Li Xiaoming" round."""
    mixed_case = not all(map(str.isupper, spoken))
    named = len(spoken)
    while named > 1 and (len(plain(spoken[named - 1])) == 1 or (mixed_case and _is_initials(spoken[named - 1]))):
        named -= 1
    if named < len(spoken) and len(plain(spoken[named - 1])) > 1:
        return spoken[named:] + spoken[:named]
    shouted = mixed_case and len(spoken[0]) > 3 and spoken[0].isupper() and not _HYPHEN.search(spoken[0])
    if shouted or vocabulary.has_family_name_first(plain(spoken[0]), [word.lower() for word in spoken[1:]]):
        return [*spoken[1:], spoken[0]]
    return spoken


def _is_initials(word: str) -> bool:
    return word.isupper() and len(plain(word)) <= 3
