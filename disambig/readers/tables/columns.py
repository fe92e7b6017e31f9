"""Which column of a table, or key of a record, holds each field of a document."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ....graph.errors import InputError
from ....graph.support.progress import log
from ..headings import (
    DOCUMENT_HEADINGS,
    EVIDENCE_HEADINGS,
    PUBLICATION_HEADINGS,
    PUBLICATION_MARKS,
    SUBJECT_HEADINGS,
    heading_key,
    heading_keys,
)

type Heading = str | Sequence[str] | None
Places = Mapping[str, tuple[int, ...]]

_WORDS_OF_PROSE = 8


class NoTextColumnError(InputError):
    def __init__(self, headings: Iterable[str]) -> None:
        super().__init__(
            f"no column holds the text (found: {_listed(headings)}). "
            "Head one `text`. Or name it with --column text=HEADING"
        )


@dataclass(frozen=True)
class Columns:
    """The headings of the columns that are not recognised by themselves.

    `""` leaves a field empty, and the columns of several headings are joined.
    """

    id: Heading = None
    text: Heading = None
    name: Heading = None
    title: Heading = None
    url: Heading = None
    snippet: Heading = None
    entity: Heading = None
    authors: Heading = None
    venue: Heading = None
    year: Heading = None
    affiliation: Heading = None
    keywords: Heading = None
    orcid: Heading = None
    email: Heading = None
    born: Heading = None
    died: Heading = None
    occupation: Heading = None
    place: Heading = None

    def __post_init__(self) -> None:
        for field, heading in vars(self).items():
            if not isinstance(heading, str | None):
                object.__setattr__(self, field, tuple(heading))

    def asked(self) -> dict[str, tuple[str, ...]]:
        """The headings of each field that is not left to be recognised."""
        return _asked(self)


class SubjectColumns(Columns):
    """Those of a subjects file, whose `subject` is no title: it says, as `entity` does, which rows are about one."""


@lru_cache(maxsize=16)
def _asked(columns: Columns) -> dict[str, tuple[str, ...]]:
    given = {field: heading for field, heading in vars(columns).items() if heading is not None}
    return {field: tuple(filter(None, [one] if isinstance(one, str) else one)) for field, one in given.items()}


@lru_cache(maxsize=256)
def find_columns(headings: tuple[str, ...], columns: Columns) -> Places:
    """The places of each field that has any."""
    keys = heading_keys(headings)
    asked = columns.asked()
    places = {
        field: found
        for field, wanted in asked.items()
        if (found := tuple(at for heading in wanted if (at := _place(heading, headings)) is not None))
    }
    taken = {at for found in places.values() for at in found}
    free = {key: at for at, key in reversed(list(enumerate(keys))) if at not in taken}
    own = SUBJECT_HEADINGS if isinstance(columns, SubjectColumns) else DOCUMENT_HEADINGS
    for field, usual in (own | EVIDENCE_HEADINGS).items():
        if field not in asked and (key := next((key for key in usual.split() if key in free), None)):
            places[field] = (free.pop(key),)
    for field, usual in PUBLICATION_HEADINGS.items() if "authors" in places else ():
        if field not in asked and field not in places:
            places |= next(({field: (free[key],)} for key in usual.split() if key in free), {})
    return places


def has_text(places: Places) -> bool:
    """Search results have no more than a snippet."""
    return "text" in places or "snippet" in places


def has_content(places: Places) -> bool:
    """A record needs no text, if it says something of a name or a title."""
    facts = places.keys() & EVIDENCE_HEADINGS.keys() - {"year"}
    of_something = "name" in places or "title" in places or {"authors"} < facts
    return has_text(places) or (bool(facts) and of_something) or {"name", "title"} <= places.keys()


def check_columns(headings: Sequence[str], columns: Columns) -> None:
    places = find_columns(tuple(headings), columns)
    for wanted in columns.asked().values():
        if missing := [heading for heading in wanted if _place(heading, headings) is None]:
            raise InputError(f"there is no column {missing[0]!r} (found: {_listed(headings)})")
    needs_no_text = columns.text == "" or isinstance(columns, SubjectColumns)
    if not has_content(places) and not (needs_no_text and places.keys() & {"name", "title", "authors"}):
        raise NoTextColumnError(headings)
    for field in places.keys() & DOCUMENT_HEADINGS.keys():
        if headings.count(heading := headings[places[field][0]]) > 1:
            raise InputError(f"two columns are headed {heading!r}. Rename the one that is no {field}")


def checked_columns(headings: Sequence[str], sample: Sequence[Sequence[Any]], columns: Columns) -> Columns:
    """The columns by which to read a table that starts with these rows."""
    completed = with_prose(headings, sample, columns)
    check_columns(headings, completed)
    if completed != columns:
        log.info("Took the column %r as the text.", completed.text)
    return completed


def with_prose(headings: Sequence[str], sample: Sequence[Sequence[Any]], columns: Columns) -> Columns:
    """Rows that pass for records may yet have a text, under a heading that we do not know."""
    places = find_columns(tuple(headings), columns)
    if has_text(places) or columns.text is not None or len(places) < 2:
        return columns
    if not set(heading_keys(headings)).isdisjoint(PUBLICATION_MARKS):
        return columns
    taken = {at for found in places.values() for at in found}
    words = {
        heading: sum(len(row[at].split()) for row in sample if at < len(row) and isinstance(row[at], str))
        for at, heading in enumerate(headings)
        if heading and at not in taken
    }
    longest = max(words, key=words.__getitem__, default=None)
    if longest is None or words[longest] < _WORDS_OF_PROSE * max(len(sample), 1):
        return columns
    return replace(columns, text=longest)


def _place(heading: str, headings: Sequence[str]) -> int | None:
    if heading in headings:
        return headings.index(heading)
    return next((at for at, other in enumerate(headings) if heading_key(other) == heading_key(heading)), None)


def _listed(headings: Iterable[str]) -> str:
    return ", ".join([repr(heading[:40]) for heading in headings if heading][:20]) or "none"
