"""The people whom one document's mentions of a surname stand for, and which mention is whose."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from typing import NamedTuple

import numpy as np

from .identity import Identity, contradiction
from .lexicon import sex_of
from .life import LifeDate, life_dates
from .mentions import Mentions
from .parsing import Name
from .variants import generations_agree
from .vocabulary import MEN, WOMEN
from .wording import Wording
from .written import Written

_KIN = re.compile(
    r"\b(?:wife|husband|widow|first lady|(?:grand)?(?:son|daughter|father|mother)|brother|sister|uncle|aunt|cousin)"
    r"[ ,]+(?:(?!of )[a-z]+ ){0,2}$"
)
_KIN_REACH, _MOST_RIVALS = 50, 30
_CROWD = 50
"""Among more people than this, only those of one initial are compared."""
_OPENING, _SHARE = 3, 4
_MOST_DATED = 40
"""The mentions after which dates are looked for."""


class Bearer(NamedTuple):
    """One bearer of a name in one document."""

    identity: Identity
    mentions: Mentions
    spans: list[tuple[int, int]]
    """Where the mentions start and end in the document's content."""
    forms: list[str]
    """Each full mention as it is written."""
    dates: list[LifeDate]
    is_titled: bool = False
    """Whether a title such as "Mr" shows it to be a person."""
    author: int | None = None
    """Its place among a record's authors, or after them among a message's correspondents."""


@dataclass
class Individual:
    identity: Identity
    written: list[Written] = field(default_factory=list)
    dates: list[LifeDate] = field(default_factory=list)

    @property
    def sex(self) -> str | None:
        stated = (_sex_of_title(one.title) for one in self.written[:3] if one.name.given)
        given = self.identity.name.given
        return next(filter(None, stated), sex_of(given[0]) if given else None)


def people_of(wording: Wording, written: Sequence[Written]) -> list[Individual]:
    """A mention that fits several people goes to the one named last before it, unless that is only a relative."""
    dates = [life_dates(wording.text, wording.ends[one.end - 1]) for one in written[:_MOST_DATED]]
    dates += [[]] * (len(written) - len(dates))
    stated = [Identity(one.name, *_years(found)) for one, found in zip(written, dates, strict=True)]
    people, owners = sorted_out([one for one in stated if one.name.given or one.name.generation])
    unplaced = []
    for one, identity, found in zip(written, stated, dates, strict=True):
        if len(owners.get(identity, ())) == 1:
            owners[identity][0].written.append(one)
            owners[identity][0].dates += found
        else:
            unplaced.append((one, identity, found))
    if len(people) == 1:
        _drop_asides(people[0], [identity for identity in stated if identity in owners])
    named = sorted((one.first, at) for at, person in enumerate(people) for one in person.written)
    sexes = [person.sex for person in people]
    relatives = [_is_relative(wording, person) for person in people]
    firsts = [person.written[0].first if person.written else 0 for person in people]
    nameless: dict[str | None, Individual] = {}
    for one, identity, found in unplaced:
        sex = _sex_of_title(one.title)
        before = bisect_left(named, (one.first, 0))
        order = (named[at][1] for part in (range(before - 1, -1, -1), range(before, len(named))) for at in part)
        nearest = dict.fromkeys(islice(order, _MOST_RIVALS))
        fitting = (at for at in nearest if _fits(people[at], sexes[at], identity, sex, owners.get(identity)))
        ranks = {at: (firsts[at] > one.first, bool(sex) and sexes[at] != sex, relatives[at]) for at in fitting}
        if (at := min(ranks, key=ranks.__getitem__, default=None)) is not None:
            person = people[at]
        else:
            person = nameless.setdefault(sex if people else None, Individual(Identity(one.name)))
        person.written.append(one)
        if found and not contradiction(person.identity, identity):
            person.identity = person.identity.joined(identity)
            person.dates += found
    return [person for person in (*people, *nameless.values()) if person.written]


def bearer_of(wording: Wording, person: Individual, all_full: bool = False) -> Bearer:
    """`all_full` is for a name that has no shorter form."""
    written = _apart(person.written)
    full = [bool(one.name.given) or (all_full and one.sure) for one in written]
    places = np.array([(one.first, one.end) for one in written], np.int64).reshape(-1, 2)
    spans = [(wording.starts[one.first], wording.ends[one.end - 1]) for one in written]
    forms = [wording.text[start:end] for (start, end), is_full in zip(spans, full, strict=True) if is_full]
    mentions = Mentions(places[:, 0], places[:, 1], np.array(full, bool))
    return Bearer(person.identity, mentions, spans, forms, person.dates, any(one.title for one in written))


def unmentioned(name: Name) -> Bearer:
    nowhere = np.empty(0, np.int64)
    return Bearer(Identity(name), Mentions(nowhere, nowhere, np.empty(0, bool)), [], [], [])


def sorted_out(identities: list[Identity]) -> tuple[list[Individual], dict[Identity, list[Individual]]]:
    """The fullest identities found people, so that a vaguer one never joins two."""
    counts = Counter(identities)
    people: list[Individual] = []
    by_initial: dict[str, list[Individual]] = {}
    owners = {}
    for identity in sorted(counts, key=lambda one: (-_detail(one), -counts[one])):
        rivals = people if len(people) < _CROWD else by_initial.get("".join(identity.name.given)[:1], [])
        fitting = [person for person in rivals[: 2 * _CROWD] if not contradiction(person.identity, identity)]
        if not fitting:
            fitting = [Individual(identity)]
            people += fitting
            by_initial.setdefault("".join(identity.name.given)[:1], []).extend(fitting)
        elif len(fitting) == 1:
            fitting[0].identity = fitting[0].identity.joined(identity)
        owners[identity] = fitting
    return people, owners


def _drop_asides(person: Individual, stated: list[Identity]) -> None:
    """What only one late mention among many says, as of "his son John Kennedy Jr.", may be about somebody else."""
    counts = Counter(stated)
    trusted = stated[:_OPENING] + [one for one in counts if counts[one] * _SHARE >= len(stated)]
    trusted.sort(key=lambda one: -_detail(one))
    person.identity = reduce(Identity.joined, trusted)
    person.dates = [date for date in person.dates if date.year == getattr(person.identity, date.kind)]


def _detail(identity: Identity) -> int:
    name = identity.name
    words = sum(min(len(word), 2) for word in name.given[1:]) + 8 * len("".join(name.given[:1])[:2])
    return words + sum(map(bool, (name.generation, name.second_surname, identity.born, identity.died)))


def _fits(
    person: Individual, its_sex: str | None, identity: Identity, sex: str | None, owners: list[Individual] | None
) -> bool:
    if owners is not None:
        return any(person is owner for owner in owners)
    sexes_agree = not sex or not its_sex or sex == its_sex
    return sexes_agree and generations_agree(person.identity.name.generation, identity.name.generation)


def _is_relative(wording: Wording, person: Individual) -> bool:
    """Whether it enters as "his wife, Terry Saban", after whom "Saban" is still the husband."""
    start = wording.starts[person.written[0].first] if person.written else 0
    return bool(_KIN.search(wording.text, max(start - _KIN_REACH, 0), start))


def _sex_of_title(title: str) -> str | None:
    return "male" if title in MEN else "female" if title in WOMEN else None


def _years(dates: list[LifeDate]) -> tuple[int | None, int | None]:
    years = {date.kind: date.year for date in dates}
    born, died = years.get("born"), years.get("died")
    return (None, None) if born and died and died <= born else (born, died)


def _apart(written: Iterable[Written]) -> list[Written]:
    kept: list[Written] = []
    for one in sorted(written, key=lambda one: (one.first, -one.end)):
        if not kept or kept[-1].end <= one.first:
            kept.append(one)
    return kept
