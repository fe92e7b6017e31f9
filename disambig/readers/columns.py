"""Which column of a table, or key of a record, holds each field of a document."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import lru_cache
from typing import Any

from ...graph.errors import InputError
from ..document import Document

Labelled = tuple[Document, list[str]]

# The likeliest heading comes first. Letter case, spaces and punctuation do not count.
_HEADINGS = {
    "id": "id docid documentid uid uuid identifier articleid pageid recordid",
    "text": "text fulltext plaintext bodytext content contents body document doc articletext html "
    "abstract context message article",
    "name": "name personname fullname ambiguousname query person",
    "title": "title headline subject pagetitle",
    "url": "url link uri href",
    "snippet": "snippet summary description excerpt",
    "entity": "entity entities entityid gold personid cluster clusterid label",
}
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class NoTextColumnError(InputError):
    def __init__(self, headings: Iterable[str]) -> None:
        super().__init__(
            f"no column holds the text (found: {_listed(headings)}). "
            "Head it `text`, or name it with --column text=HEADING"
        )


@dataclass(frozen=True)
class Columns:
    """The headings of the columns that are not recognised by themselves. `""` leaves a field empty."""

    id: str | None = None
    text: str | None = None
    name: str | None = None
    title: str | None = None
    url: str | None = None
    snippet: str | None = None
    entity: str | None = None


@lru_cache(maxsize=256)
def find_columns(headings: tuple[str, ...], columns: Columns) -> dict[str, int]:
    """The place of each field that has one."""
    keys = [_key(heading) for heading in headings]
    asked = {field: heading for field, heading in vars(columns).items() if heading is not None}
    places = {
        field: headings.index(heading) if heading in headings else keys.index(_key(heading))
        for field, heading in asked.items()
        if heading and _key(heading) in keys
    }
    free = {key: at for at, key in reversed(list(enumerate(keys))) if at not in places.values()}
    for field, usual in _HEADINGS.items():
        if field not in asked and (key := next((key for key in usual.split() if key in free), None)):
            places[field] = free[key]
    return places


def has_text(places: Mapping[str, int]) -> bool:
    """Search results have no more than a snippet."""
    return "text" in places or "snippet" in places


def check_columns(headings: Sequence[str], columns: Columns) -> None:
    places = find_columns(tuple(headings), columns)
    for field, heading in vars(columns).items():
        if heading and field not in places:
            raise InputError(f"there is no column {heading!r} (found: {_listed(headings)})")
    if not has_text(places):
        raise NoTextColumnError(headings)
    for field, place in places.items():
        if headings.count(headings[place]) > 1:
            raise InputError(f"two columns are headed {headings[place]!r}. Rename the one that is no {field}")


def to_document(headings: tuple[str, ...], cells: Sequence[Any], columns: Columns, id: str) -> Labelled:
    """`id` is for a row that has none."""
    places = find_columns(headings, columns)
    values = {field: cells[place] for field, place in places.items() if place < len(cells)}
    gold = values.pop("entity", None)
    entities = [cell_text(one).strip() for one in (gold if isinstance(gold, list | tuple) else [gold])]
    text = cell_text(values.pop("text", None))
    short = {field: cell_text(value).strip() or None for field, value in values.items()}
    id = short.pop("id", None) or (f"#{id}" if "id" in places and "#" not in id else id)
    if "text" in places and _key(headings[places["text"]]) == "html":
        from .html import parse_html

        page = parse_html(text, id)
        text = page.text
        short |= {"title": short.get("title") or page.title, "problem": page.problem}
    return Document(id, text, **short), list(filter(None, entities))  # type: ignore[arg-type]


def cell_text(value: Any) -> str:
    """As a person would have typed it: a spreadsheet's 7.0 is 7, and a missing value is nothing."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bytes):
        from .decoding import decode

        return decode(value)
    if isinstance(value, list | tuple | dict):
        return "\n\n".join(map(cell_text, value.values() if isinstance(value, dict) else value))
    return str(value)


def _key(heading: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", heading[:200]).casefold()


def _listed(headings: Iterable[str]) -> str:
    return ", ".join([repr(heading[:40]) for heading in headings if heading][:20]) or "none"
