"""What a person has once in a life, and so can tell two bearers apart whatever else they share."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...graph.support.arrays import Bools, Floats, Ints
from .parsing import Name
from .variants import difference, fuller, same_given_name

_MIDDLE_INITIAL, _MIDDLE_NAME, _GENERATION, _SECOND_SURNAME, _YEAR, _GIVEN_NAME = 0.5, 0.9, 0.4, 0.8, 0.8, 0.8
_USUAL_GIVEN_NAME = 0.6
"""A given name that a greater share of a pile has is part of the name, and tells nobody apart."""


class Identity(NamedTuple):
    name: Name
    born: int | None = None
    died: int | None = None

    def joined(self, other: Identity) -> Identity:
        return Identity(fuller(self.name, other.name), self.born or other.born, self.died or other.died)


def contradiction(a: Identity, b: Identity) -> str | None:
    """Why they are two: `surname`, `given name`, `middle name`, `generation`, `born` or `died`."""
    return difference(a.name, b.name) or _date_conflict(a[1:], b[1:])


def contradictions(identities: Sequence[Identity], others: Sequence[Identity] | None = None) -> Bools:
    """Which pairs cannot be one bearer. The columns are `others`, if given."""
    others = identities if others is None else others
    names = _pairwise([one.name for one in identities], [one.name for one in others], difference, np.bool_)
    names |= _pairwise([one[1:] for one in identities], [one[1:] for one in others], _date_conflict, np.bool_)
    return names


def agreements(identities: Sequence[Identity], others: Sequence[Identity] | None = None) -> Floats:
    """From 0 to 1, how much a pair shares beyond the name that all have. A contradiction makes it 0."""
    others = identities if others is None else others
    firsts = Counter(one.name.given[0] for one in (*identities, *others) if _has_given_name(one.name))
    bearing = {
        first: sum(count for other, count in firsts.items() if same_given_name(first, other)) for first in firsts
    }
    telling = {first for first, count in bearing.items() if count <= _USUAL_GIVEN_NAME * firsts.total()}
    return _pairwise(identities, others, lambda a, b: _agreement(a, b, telling), np.float32)


def _has_given_name(name: Name) -> bool:
    return bool(name.given) and len(name.given[0]) > 1


def _pairwise[Value: Hashable](
    rows: Sequence[Value], columns: Sequence[Value], compare: Callable[[Value, Value], object], dtype: type[np.generic]
) -> NDArray[Any]:
    """Most documents say the same few things, so each pair of values is compared once."""
    (row_values, row_places), (column_values, column_places) = _distinct(rows), _distinct(columns)
    table: NDArray[Any] = np.array([[compare(a, b) or 0 for b in column_values] for a in row_values], object).astype(
        dtype
    )
    pairs: NDArray[Any] = table.reshape(len(row_values), len(column_values))[np.ix_(row_places, column_places)]
    return pairs


def _distinct[Value: Hashable](values: Sequence[Value]) -> tuple[list[Value], Ints]:
    numbers: dict[Value, int] = {}
    places = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)
    return list(numbers), places


def _date_conflict(a: tuple[int | None, int | None], b: tuple[int | None, int | None]) -> str | None:
    """One year that differs in one digit is a misprint if the other year agrees."""
    for kind, ours, theirs, other_agrees in (("born", a[0], b[0], a[1] == b[1]), ("died", a[1], b[1], a[0] == b[0])):
        if ours and theirs and not _same_year(ours, theirs):
            one_digit = sum(x != y for x, y in zip(str(ours), str(theirs), strict=False)) == 1
            if not (one_digit and other_agrees and all(a)):
                return kind
    for (born, _), (_, died) in ((a, b), (b, a)):
        if born and died and not 0 <= died - born <= 115 and a != b and not all(a + b):
            return "born"
    return None


def _same_year(a: int, b: int) -> bool:
    """Sources that count back from an age are often out by one, and typists swap two digits."""
    return abs(a - b) <= 1 or (a // 100 == b // 100 and str(a)[:1:-1] == str(b)[2:] and abs(a - b) > 30)


def _agreement(a: Identity, b: Identity, telling_names: Container[str]) -> float:
    if contradiction(a, b):
        return 0.0
    ours, theirs = a.name, b.name
    shared = [_YEAR for years in zip(a[1:], b[1:], strict=True) if all(years)]
    for pair in zip(ours.given[1:], theirs.given[1:], strict=False):
        shared.append(_MIDDLE_NAME if min(map(len, pair)) > 1 else _MIDDLE_INITIAL)
    if all(name.given and name.given[0] in telling_names for name in (ours, theirs)):
        shared.append(_GIVEN_NAME)
    if ours.generation and theirs.generation:
        shared.append(_GENERATION)
    if ours.second_surname and theirs.second_surname:
        shared.append(_SECOND_SURNAME)
    unexplained = 1.0
    for weight in shared:
        unexplained *= 1 - weight
    return 1 - unexplained
