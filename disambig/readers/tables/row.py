"""One row or record as a document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...document import Document
from ..cells import cell_text, is_bulk, json_value
from ..headings import DOCUMENT_HEADINGS, EVIDENCE_HEADINGS, SURELY_GOLD, heading_key
from .columns import Columns, SubjectColumns, find_columns

Labelled = tuple[Document, list[str]]

_JOINTS = {"text": "\n\n", "snippet": "\n\n", "id": "-", "url": ""}
_EMPHASIS = re.compile(r"</?(?:jats:[\w-]+[^<>]*|i|b|em|scp|sub|inf)>")
"""The tags that publishers leave in titles and abstracts."""
_NO_ABSTRACT = "[No abstract available]"
"""What Scopus writes. Taken for a text, it would make such records look alike."""


def to_document(headings: tuple[str, ...], cells: Sequence[Any], columns: Columns, id: str) -> Labelled:
    """`id` is for a row that has none."""
    places = find_columns(headings, columns)
    values = {field: [cells[at] for at in found if at < len(cells)] for field, found in places.items()}
    golds = [one for gold in values.get("entity", []) for one in (gold if isinstance(gold, list | tuple) else [gold])]
    entities = list(filter(None, (cell_text(one).strip() for one in golds)))
    own = {
        field: _JOINTS.get(field, " ").join(filter(None, map(cell_text, values[field])))
        for field in DOCUMENT_HEADINGS
        if field in values and field != "entity"
    }
    if "authors" in places:
        own |= {field: _EMPHASIS.sub("", own[field]) for field in ("title", "text") if field in own}
    text, margins = own.pop("text", ""), ""
    text = "" if text.strip() == _NO_ABSTRACT else text
    short = {field: value.strip() or None for field, value in own.items()}
    id = short.pop("id", None) or (f"#{id}" if "id" in places and "#" not in id else id)
    if "text" in places and heading_key(headings[places["text"][0]]) == "html":
        from ..prose.html import parse_html

        page = parse_html(text, id)
        text = page.text
        short |= {"title": short.get("title") or page.title, "problem": page.problem}
        margins = page.margins
    kept = _kept(headings, columns)
    fields = {key: json_value(cells[at] if at < len(cells) else None) for at, key in kept if not _bulk(cells, at)}
    fields = {key: value for key, value in fields.items() if value is not None or not key.startswith("(column ")}
    # A named column is copied under its field's own name, so that a saved run still knows what it is.
    for field in columns.asked().keys() & EVIDENCE_HEADINGS.keys():
        found = json_value(values.get(field, []))
        fields[field] = found[0] if len(found) == 1 else list(filter(None, found))
    return Document(id, text, fields=fields, margins=margins, **short), entities


def without_gold(document: Document) -> Document:
    """A column such as `label` or `cluster` is the user's own, except in a labelled corpus."""
    gold = DOCUMENT_HEADINGS["entity"].split()
    fields = {heading: value for heading, value in document.fields.items() if heading_key(heading) not in gold}
    return document if len(fields) == len(document.fields) else replace(document, fields=fields)


@lru_cache(maxsize=256)
def _kept(headings: tuple[str, ...], columns: Columns) -> list[tuple[int, str]]:
    """The place of each column that goes into `fields`, and a key that no other has."""
    places, asked = find_columns(headings, columns), columns.asked()
    is_key = "entity" in asked or isinstance(columns, SubjectColumns)
    taken = {at for field in DOCUMENT_HEADINGS if field != "entity" or is_key for at in places.get(field, ())}
    used = {field for field in EVIDENCE_HEADINGS if asked.get(field, (field,)) != (field,)}
    kept = []
    for at, heading in enumerate(headings):
        if at not in taken and (heading_key(heading) not in SURELY_GOLD or columns.entity == ""):
            key = heading if heading and heading not in used else f"{heading} (column {at + 1})".strip()
            used.add(key)
            kept.append((at, json_value(key) or key))
    return kept


def _bulk(cells: Sequence[Any], at: int) -> bool:
    return at < len(cells) and is_bulk(cells[at])
