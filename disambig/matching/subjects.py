"""Those whom a user is looking for, and what is known of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...graph.errors import InputError
from .. import readers
from ..document import Document
from ..names.parsing import name_key
from ..readers import Columns, Source


@dataclass
class Subject:
    name: str
    known: list[Document] = field(default_factory=list)
    """Descriptions, rows of facts, and documents that are surely about it."""
    id: str | None = None
    aliases: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not any(map(str.isalnum, self.name)):
            raise InputError(f"A subject needs a name, and {self.name!r} is none.")

    @classmethod
    def of(
        cls,
        name: str,
        about: str | None = None,
        like: Source | None = None,
        facts: Mapping[str, Any] | None = None,
        id: str | None = None,
    ) -> Subject:
        """`like` is read as documents are. `facts` go under the headings of a record, such as `born`."""
        known = [] if like is None else readers.read_documents(like)
        if unusable := [document for document in known if document.is_empty]:
            raise InputError(f"{unusable[0].id} says nothing of {name}: {unusable[0].problem or 'it is empty'}.")
        if about or facts:
            known.append(Document("description", about or "", fields=dict(facts or {})))
        return cls(name, known, id)


def read_subjects(source: Source, *, columns: Columns | None = None) -> list[Subject]:
    """Rows with one `subject` are about one subject, whose other names are its aliases."""
    rows: dict[tuple[str | None, int], list[Document]] = {}
    for at, (row, id) in enumerate(readers.read_subjects(source, columns=columns)):
        rows.setdefault((id, 0 if id else at), []).append(row)
    return [_subject(id, known) for (id, _), known in rows.items()]


def _subject(id: str | None, known: list[Document]) -> Subject:
    names = {name_key(row.name): row.name for row in reversed(known) if row.name}
    first = next((row.name for row in known if row.name), None)
    if first is None:
        cause = known[0].problem if known[0].is_empty and not known[0].fields else None
        raise InputError(
            f"The subject {id or known[0].id} has no name{f' ({cause})' if cause else ''}. "
            "A subjects file is a table with a column `name`."
        )
    return Subject(first, known, id or known[0].id, [name for key, name in names.items() if key != name_key(first)])
