"""What two records have in common, in their own words."""

import re
from collections.abc import Callable, Iterable

from ......graph.text.folding import fold
from ..base import NOTHING_SHARED
from .people import person_written
from .reading import MEANING, Record, subjects_of
from .wording import stem

_MOST_SHOWN = 8
_LONGEST_QUOTE = 90
_WORD = re.compile(r"\w+")


def quote(kind: str, a: Record, b: Record) -> str:
    """Empty unless both records have evidence of this kind."""
    return _QUOTERS[kind](a, b)


def _coauthors(a: Record, b: Record) -> str:
    if not (a.coauthors and b.coauthors):
        return ""
    theirs = [person_written(written) for written in b.coauthors]
    spelt, initialled = {one.spelt_out for one in theirs}, {one.initialled for one in theirs}
    vague = {one.initialled for one in theirs if not one.spelt_out}
    shared = {
        written: one.surname_rarity + one.given_rarity
        for written in a.coauthors
        if (one := person_written(written)).initialled in vague
        or (one.spelt_out in spelt if one.spelt_out else one.initialled in initialled)
    }
    return _listed(sorted(shared, key=lambda written: -shared[written]))


def _words(a: Record, b: Record) -> str:
    ours, theirs = a.terms["wording"], b.terms["wording"]
    if not (ours and theirs):
        return ""
    spelt = {stem(fold(word)): word for word in reversed(_WORD.findall(a.text))}
    shared = sorted(ours.keys() & theirs.keys() & spelt.keys(), key=lambda one: (-ours[one], one))
    return _listed((spelt[one] for one in shared), ", ")


def _meaning(a: Record, b: Record) -> str:
    both = MEANING in a.vectors and MEANING in b.vectors
    return f"cosine {float(a.vectors[MEANING] @ b.vectors[MEANING]):.2f}" if both else ""


def _own_fields(a: Record, b: Record) -> str:
    quotes = {key: _in_common(values, b.own_values[key]) for key, values in a.own_values.items()}
    return "; ".join(f"{key}: {quote}" for key, quote in quotes.items() if quote)


def _written(record: Record) -> str:
    return record.written if record.terms["written name"] else ""


def _life(record: Record) -> str:
    return ", ".join(record.terms["life"])


def _affiliation(record: Record) -> str:
    return ", ".join(filter(None, (record.said.affiliation, record.said.place)))


def _side_by_side(value: Callable[[Record], object]) -> Callable[[Record, Record], str]:
    def both(a: Record, b: Record) -> str:
        ours, theirs = (str(value(one) or "")[:_LONGEST_QUOTE] for one in (a, b))
        if not (ours and theirs):
            return ""
        return f"both {ours}" if fold(ours) == fold(theirs) else f"{ours} / {theirs}"

    return both


def _in_common(ours: list[str], theirs: list[str]) -> str:
    known = set(map(fold, theirs))
    return _listed(one for one in ours if fold(one) in known) if ours and theirs else ""


def _listed(shared: Iterable[str], between: str = "; ") -> str:
    return between.join(list(shared)[:_MOST_SHOWN]) or NOTHING_SHARED


_QUOTERS: dict[str, Callable[[Record, Record], str]] = {
    "co-authors": _coauthors,
    "written name": _side_by_side(_written),
    "life dates": _side_by_side(_life),
    "affiliation": _side_by_side(_affiliation),
    "e-mail": _side_by_side(lambda record: record.said.email),
    "ORCID": _side_by_side(lambda record: record.said.orcid),
    "venue": _side_by_side(lambda record: record.said.venue),
    "years": _side_by_side(lambda record: record.said.year),
    "keywords": lambda a, b: _in_common(subjects_of(a.said), subjects_of(b.said)),
    "words": _words,
    "meaning": _meaning,
    "your own fields": _own_fields,
}
