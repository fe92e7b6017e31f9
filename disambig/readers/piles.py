"""Groups documents by name, by way of a temporary database."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import starmap
from typing import Any

from ...graph.errors import InputError
from ...graph.support.progress import Advance, task
from ...graph.text.folding import fold
from ..document import EMPTY, Document
from ..names.parsing import name_key
from .ids import SHOWN, duplicates, scratch_database
from .limits import hold

UNNAMED = "(no name)"
"""The pile of documents so damaged that not even their name could be read."""

_FIELDS = [field.name for field in fields(Document) if field.name != "fields"]
_READING = "Reading documents"


def iter_piles(
    documents: Iterable[Document], name: str | None, aliases: Sequence[str] = ()
) -> Iterator[tuple[str, list[Document]]]:
    """Each name with its documents, in the order and spelling first seen. `name` makes them all one pile.

    Only one pile is in memory at a time. All the input is read, and checked, before the first pile comes.
    """
    if name is None:
        yield from _by_name(documents, aliases)
        return
    if not fold(name):
        raise InputError(f"The name {name!r} has no letter or digit.")
    with task(_READING) as advance:
        pile = _pile(_counted(documents, advance), name, aliases)
    if pile:
        yield " ".join(name.split()), pile


def named_by_folder(documents: Iterable[Document]) -> Iterator[Document]:
    """A file takes the first folder of its id as its name: `Michael_Jordan/1.html` is about Michael Jordan."""
    for document in documents:
        folder, inside, _ = document.id.partition("/")
        if not inside:
            raise InputError(f"{document.id!r} is in no folder to take a name from. Give the folder above.")
        yield replace(document, name=folder.replace("_", " "))


def with_margins_that_name(documents: Iterable[Document], name: str, aliases: Sequence[str] = ()) -> Iterator[Document]:
    """A menu or a footer is no evidence, except for its blocks that bear the name. Those go to the end of the text."""
    finder = None
    for document in documents:
        if not document.margins:
            yield document
            continue
        from ...graph.text.tokens import tokenise
        from ..names.finding import BearerFinder

        finder = finder or BearerFinder(name, aliases)
        spans = finder.whole(document.margins, tokenise(document.margins)).spans
        named = list(dict.fromkeys(_block_at(document.margins, start) for start, _ in spans))
        problem = None if named and document.problem == EMPTY else document.problem
        yield replace(document, text="\n\n".join(filter(None, [document.text, *named])), margins="", problem=problem)


def _block_at(text: str, at: int) -> str:
    before, end = text.rfind("\n\n", 0, at), text.find("\n\n", at)
    return text[max(before, 0) : end if end >= 0 else None].strip()


def _by_name(documents: Iterable[Document], aliases: Sequence[str]) -> Iterator[tuple[str, list[Document]]]:
    piles: dict[str, tuple[int, str]] = {}
    insert = f"INSERT INTO documents VALUES (?, ?{', ?' * len(_FIELDS)})"
    with scratch_database() as scratch:
        scratch.execute(f"CREATE TABLE documents (pile, fields, {', '.join(_FIELDS)})")
        with task(_READING) as advance:
            for document in _counted(documents, advance):
                name = " ".join((document.name or "").split())
                if not name and not document.problem:
                    raise _nameless(document.id)
                pile, _ = piles.setdefault(name_key(name), (len(piles), name or UNNAMED))
                values = [getattr(document, field) for field in _FIELDS]
                scratch.execute(insert, (pile, json.dumps(document.fields, default=str), *values))
        if list(piles) == [""]:
            raise _nameless(document.id)
        scratch.execute("CREATE INDEX by_pile ON documents (pile)")
        select = f"SELECT fields, {', '.join(_FIELDS)} FROM documents WHERE pile = ? ORDER BY rowid"
        for pile, name in piles.values():
            yield name, _pile(starmap(_restored, scratch.execute(select, (pile,))), name, aliases)


def _restored(own_fields: str, *values: Any) -> Document:
    return Document(fields=json.loads(own_fields), **dict(zip(_FIELDS, values, strict=True)))


def _pile(documents: Iterable[Document], name: str, aliases: Sequence[str]) -> list[Document]:
    pile = hold(with_margins_that_name(documents, name, aliases))
    if repeated := [id for id, count in Counter(document.id for document in pile).items() if count > 1]:
        raise duplicates(list(map(repr, repeated[:SHOWN])), len(repeated))
    return pile


def _counted(documents: Iterable[Document], advance: Advance) -> Iterator[Document]:
    for document in documents:
        advance(1)
        yield document


def _nameless(id: str) -> InputError:
    return InputError(
        f'Document {id!r} has no name to disambiguate. Give one for all with --name "Michael Jordan", '
        "or give each document a `name` (--column name=HEADING)."
    )
