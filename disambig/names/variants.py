"""Whether two names can be one bearer's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

from .lexicon import formal_names, is_given_name, sex_of
from .parsing import Name, parse_name
from .spelling import same_surname, spelt_alike
from .vocabulary import is_east_asian_surname

_SHORTEST_CLIPPING = 3


def can_be_one(a: Name, b: Name) -> bool:
    """ "M. Jordan", "Mike Jordan" and "Jordan" can be Michael I. Jordan. "Michael B. Jordan" cannot."""
    return difference(a, b) is None


@lru_cache(maxsize=1 << 16)
def difference(a: Name, b: Name) -> str | None:
    """The part that rules out one bearer: `surname`, `given name`, `middle name` or `generation`."""
    if not generations_agree(a.generation, b.generation):
        return "generation"
    if _surnames_agree(a, b):
        return _given_difference(a.given, b.given)
    for one, other in ((a, b), (b, a)):
        for reading in _other_readings(one):
            if _surnames_agree(reading, other) and not _given_difference(reading.given, other.given):
                return None
    return "surname"


def generations_agree(a: str, b: str) -> bool:
    """The second of a name is as often called junior."""
    return not a or not b or a == b or {a, b} == {"jr", "ii"}


@lru_cache(maxsize=1 << 16)
def same_given_name(a: str, b: str) -> bool:
    """By initial, nickname or spelling."""
    if len(a) == 1 or len(b) == 1:
        initial, name = sorted((a, b), key=len)
        return name[0] == initial
    if a == b:
        return True
    formal = formal_names()
    if a in formal and b in formal:
        return not formal[a].isdisjoint(formal[b])
    short, long = sorted((a, b), key=len)
    if long.startswith(short) and _SHORTEST_CLIPPING <= len(short) < len(long) - 2:
        return not is_given_name(short) and is_given_name(long)
    return {sex_of(a), sex_of(b)} != {"female", "male"} and spelt_alike(a, b)


def fuller(a: Name, b: Name) -> Name:
    """All that two names of one bearer say. Where they differ, `a` counts."""
    if not _surnames_agree(a, b) or not a.given:
        return b if b.given and not a.given else a
    given = a.given
    if "".join(a.given) != "".join(b.given):
        pairs = zip_longest(a.given, b.given, fillvalue="")
        given = tuple(ours if len(ours) > 1 else max(ours, theirs, key=len) for ours, theirs in pairs)
    second, generation = a.second_surname or b.second_surname, a.generation or b.generation
    return replace(a, given=given, second_surname=second, generation=generation)


def matching_author(name: Name, authors: Sequence[str]) -> int | None:
    """The first author with that very name, else the first who can bear it."""
    parsed = list(map(parse_name, authors))
    possible = [at for at, author in enumerate(parsed) if can_be_one(name, author)]
    has_initials = all(len(word) == 1 for word in name.given)
    exact = (at for at in possible if not has_initials and parsed[at].given[:1] == name.given[:1])
    return next(exact, possible[0] if possible else None)


def _surnames_agree(a: Name, b: Name) -> bool:
    if same_surname(a.family, b.family):
        return not a.second_surname or not b.second_surname or same_surname(a.second_surname, b.second_surname)
    return a.particles + a.family + a.second_surname == b.particles + b.family + b.second_surname


def _other_readings(name: Name) -> list[Name]:
    """The family name may have stood first, or be two words, or the second surname may be used alone."""
    readings = []
    if name.second_surname:
        readings.append(Name(name.given, name.second_surname))
    if len(name.given) > 1 and len(name.given[-1]) > 1:
        readings.append(Name(name.given[:-1], name.given[-1] + name.family))
    if name.given and is_east_asian_surname(name.given[0]):
        readings.append(Name((*name.given[1:], name.family), name.given[0]))
    return readings


def _given_difference(a: tuple[str, ...], b: tuple[str, ...]) -> str | None:
    if not a or not b or "".join(a) == "".join(b):
        return None
    if not same_given_name(a[0], b[0]):
        # "J. Michael Jordan" goes by his middle name.
        goes_by = (len(one[0]) == 1 < len(other[0]) and one[1:2] == other[:1] for one, other in ((a, b), (b, a)))
        return None if any(goes_by) else "given name"
    return None if all(map(_same_middle_name, a[1:], b[1:], strict=False)) else "middle name"


def _same_middle_name(a: str, b: str) -> bool:
    return a.startswith(b) or b.startswith(a) or same_given_name(a, b)
