"""Keeps ids unique within a name."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from ...graph.errors import InputError
from ...graph.support.progress import log
from ..document import Document
from ..names.parsing import name_key

SHOWN = 10


class Sourced(NamedTuple):
    document: Document
    entities: Sequence[str] = ()
    source: str = ""
    """The table that gave it its id. Only there is a repeated id a mistake."""


def unique(items: Iterable[Sourced]) -> Iterator[Sourced]:
    """Holds back repeated ids, and names them in an error at the end.

    Tables may number their rows alike, and exports overlap: such a row gets a longer id, or is read once.
    """
    shown: dict[str, None] = {}
    count = copies = 0
    with scratch_database() as scratch:
        scratch.execute("CREATE TABLE seen (name, id, source, content, PRIMARY KEY (name, id)) WITHOUT ROWID")

        def earlier(item: Sourced) -> tuple[str, int] | None:
            key = (name_key(item.document.name) if item.document.name else "", item.document.id)
            row = (*key, item.source, _content(item.document))
            if scratch.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?, ?)", row).rowcount:
                return None
            source, content = scratch.execute(
                "SELECT source, content FROM seen WHERE name = ? AND id = ?", key
            ).fetchone()
            return source, content

        for item in items:
            name, id = item.document.name, item.document.id
            if (first := earlier(item)) and item.source and first[0] != item.source:
                if first[1] == _content(item.document):
                    copies += 1
                    continue
                item = item._replace(document=replace(item.document, id=f"{item.source}#{id}"))
                first = earlier(item)
            if not first:
                yield item
                continue
            count += 1
            if len(shown) < SHOWN:
                shown[f"{id!r} of {name}" if name else repr(id)] = None
    if count:
        raise duplicates(list(shown), count)
    if copies:
        log.info("Records passed over as copies, with the same id and content: %s.", f"{copies:,}")


def distinct_names(paths: Iterable[str]) -> list[str]:
    """`a.txt`, `a (2).txt` and so on, whatever their letter case."""
    taken: dict[str, int] = {}
    names = []
    for path in paths:
        name, ending = path, PurePosixPath(path).suffix
        while name.casefold() in taken:
            taken[path.casefold()] += 1
            name = f"{path.removesuffix(ending)} ({taken[path.casefold()]}){ending}"
        taken[name.casefold()] = 1
        names.append(name)
    return names


def duplicates(shown: Sequence[str], count: int) -> InputError:
    more = f" ({count:,} repeats in all)" if count > len(shown) else ""
    return InputError(
        f"Duplicate document ids: {', '.join(shown)}{more}. Ids must differ within a name. "
        "Mend them. Or number the rows instead with --column id="
    )


@contextmanager
def scratch_database() -> Iterator[sqlite3.Connection]:
    """A nameless database stays in memory while it is small, and its file goes even if we are killed."""
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as scratch:
            yield scratch
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot keep the documents in the temporary folder: {error}.") from error


def _content(document: Document) -> int:
    return hash((document.title, document.text or document.snippet or document.title or str(document.fields)))
