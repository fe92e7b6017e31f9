"""Groups documents by name, and keeps ids unique within a name. Both spill to a temporary database."""

import json
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields, replace
from functools import lru_cache

from ...graph.errors import InputError
from ...graph.support.progress import Advance, task
from ...graph.text.folding import fold
from ..document import Document
from .columns import Labelled
from .limits import hold

UNNAMED = "(no name)"
"""The pile of documents so damaged that not even their name could be read."""

_FIELDS = [field.name for field in fields(Document) if field.name != "fields"]
_SHOWN = 10
_READING = "Reading documents"


def iter_piles(documents: Iterable[Document], name: str | None) -> Iterator[tuple[str, list[Document]]]:
    """Each name with its documents, in the order and spelling first seen. `name` makes them all one pile.

    Only one pile is in memory at a time. All the input is read, and checked, before the first pile comes.
    """
    if name is None:
        yield from _by_name(documents)
        return
    if not fold(name):
        raise InputError(f"The name {name!r} has no letter or digit.")
    with task(_READING) as advance:
        pile = _pile(_counted(documents, advance))
    if pile:
        yield " ".join(name.split()), pile


def named_by_folder(documents: Iterable[Document]) -> Iterator[Document]:
    """A file takes the first folder of its id as its name: `Michael_Jordan/1.html` is about Michael Jordan."""
    for document in documents:
        folder, inside, _ = document.id.partition("/")
        if not inside:
            raise InputError(f"{document.id!r} is in no folder to take a name from. Give the folder above.")
        yield replace(document, name=folder.replace("_", " "))


def unique(items: Iterable[Labelled]) -> Iterator[Labelled]:
    """Holds back repeated ids, and names them in an error at the end."""
    shown: dict[str, None] = {}
    count = 0
    with _scratch() as scratch:
        scratch.execute("CREATE TABLE seen (name, id, PRIMARY KEY (name, id)) WITHOUT ROWID")
        for item in items:
            name, id = item[0].name, item[0].id
            if scratch.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", (name_key(name or ""), id)).rowcount:
                yield item
                continue
            count += 1
            if len(shown) < _SHOWN:
                shown[f"{id!r} of {name}" if name else repr(id)] = None
    if count:
        raise _duplicates(list(shown), count)


def _by_name(documents: Iterable[Document]) -> Iterator[tuple[str, list[Document]]]:
    piles: dict[str, tuple[int, str]] = {}
    insert = f"INSERT INTO documents VALUES (?, ?{', ?' * len(_FIELDS)})"
    with _scratch() as scratch:
        scratch.execute(f"CREATE TABLE documents (pile, fields, {', '.join(_FIELDS)})")
        with task(_READING) as advance:
            for document in _counted(documents, advance):
                name = " ".join((document.name or "").split())
                if not name and not document.problem:
                    raise _nameless(document.id)
                pile, _ = piles.setdefault(name_key(name), (len(piles), name or UNNAMED))
                scratch.execute(
                    insert,
                    (pile, json.dumps(document.fields, default=str), *(getattr(document, field) for field in _FIELDS)),
                )
        if list(piles) == [""]:
            raise _nameless(document.id)
        scratch.execute("CREATE INDEX by_pile ON documents (pile)")
        select = f"SELECT fields, {', '.join(_FIELDS)} FROM documents WHERE pile = ? ORDER BY rowid"
        for pile, name in piles.values():
            rows = scratch.execute(select, (pile,))
            yield name, _pile(replace(Document(*row[1:]), fields=json.loads(row[0])) for row in rows)


def _pile(documents: Iterable[Document]) -> list[Document]:
    pile = hold(documents)
    if repeated := [id for id, count in Counter(document.id for document in pile).items() if count > 1]:
        raise _duplicates(list(map(repr, repeated[:_SHOWN])), len(repeated))
    return pile


def _counted(documents: Iterable[Document], advance: Advance) -> Iterator[Document]:
    for document in documents:
        advance(1)
        yield document


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Symbols count, since C, C# and C++ are different names."""
    symbols = "".join(mark for mark in name if mark in "#&@" or unicodedata.category(mark)[0] == "S")
    return fold(name.casefold()) + symbols or name.strip()


@contextmanager
def _scratch() -> Iterator[sqlite3.Connection]:
    """A nameless database stays in memory while it is small, and its file goes even if we are killed."""
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as scratch:
            yield scratch
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot keep the documents in the temporary folder: {error}.") from error


def _nameless(id: str) -> InputError:
    return InputError(
        f'Document {id!r} has no name to disambiguate. Give one for all with --name "Michael Jordan", '
        "or give each document a `name` (--column name=HEADING)."
    )


def _duplicates(shown: Sequence[str], count: int) -> InputError:
    more = f" ({count:,} repeats in all)" if count > len(shown) else ""
    return InputError(
        f"Duplicate document ids: {', '.join(shown)}{more}. Ids must differ within a name. "
        "Mend them, or number the rows instead with --column id="
    )
