"""Ids need only differ within a name when they are read, but an archive holds all names in one run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..document import Document


def distinct(documents: Sequence[Document]) -> list[Document]:
    """An id that several rows have gets each row's name before it."""
    uses = Counter(document.id for document in documents)
    return [replace(one, id=f"{one.name}/{one.id}") if uses[one.id] > 1 else one for one in documents]
